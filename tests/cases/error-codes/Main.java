import static demo.global.api.*;

import demo.StdErrorCode;

public class Main {
  public static void main(String[] args) {
    StdErrorCode refused = moor(7);
    System.out.println(
        refused.asBoolean() + " " + refused.value() + " " + refused.message().getString());
    System.out.println(
        moor(1).asBoolean() + " " + refused.equals(moor(7)) + " " + refused.equals(moor(1)));

    StdErrorCode error = new StdErrorCode();
    System.out.println(unload(-5, error) + " " + error.value());
    System.out.println(error.put(refused).value());
    error.clear();
    System.out.println(error.asBoolean() + " " + refused.value());

    System.out.println(
        whenMoored(
            (code, berths) -> {
              berths.push_back(100);
              return code.value();
            }));
  }
}
