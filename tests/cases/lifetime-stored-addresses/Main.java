import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.lang.ref.WeakReference;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    Mast mast = new Mast();
    for (int i = 0; i < 3; i++) {
      mast.watch(new Lamp());
      mast.look(new Lamp());
      mast.set(new Lamp());
      mast.set(new Flag());
      mast.setSpare(new Lamp());
      link(mast, new Lamp());
      light(new Lamp());
    }
    refused("adding", () -> mast.add(new Lamp()));
    collect();
    show("kept", alive() + " giving " + mast.total() + " and " + beacon().watts_());
    mast.close();
    light(null);
    collect();
    show("released", alive());

    refused("giving what C++ owns", () -> ensign(ensign()));

    BytePointer rest = new BytePointer();
    long number = parse("12 lanterns", rest);
    parse("00000000000000000000", new BytePointer());
    collect();
    show("parsed", number + rest.getString());

    Lamp blown =
        new Lamp() {
          @Override
          public int watts() {
            throw new IllegalStateException();
          }
        };
    refused("no reference to give", () -> wattsOf(blown));

    WeakReference<Object> captured = visit(new int[] {5});
    collect();
    show("transient lambda collected", captured.get() == null);
  }

  static WeakReference<Object> visit(int[] step) {
    each(value -> value + step[0]);
    return new WeakReference<>(step);
  }
}
