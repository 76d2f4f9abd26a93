import static demo.global.api.*;

import demo.StdErrorCode;

void main() {
  StdErrorCode refused = moor(7);
  IO.println(refused.asBoolean() + " " + refused.value() + " " + refused.message().getString());
  IO.println(moor(1).asBoolean() + " " + refused.equals(moor(7)) + " " + refused.equals(moor(1)));

  StdErrorCode error = new StdErrorCode();
  IO.println(unload(-5, error) + " " + error.value());
  IO.println(error.put(refused).value());
  error.clear();
  IO.println(error.asBoolean() + " " + refused.value());

  IO.println(
      whenMoored(
          (code, berths) -> {
            berths.push_back(100);
            return code.value();
          }));
}
