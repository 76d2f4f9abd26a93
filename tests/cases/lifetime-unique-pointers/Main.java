import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    forge(1);
    System.out.println("collected " + settled(Key::alive, 0));
    Key key = forge(5);
    Teeth teeth = key.teeth();
    System.out.println(
        "lent " + inspect(key) + " " + inspect(null) + " " + key.cut() + " " + Key.alive());
    System.out.println(
        "moved "
            + melt(key)
            + " "
            + thrown(key::cut)
            + " "
            + thrown(teeth::count)
            + " "
            + Key.alive());
    System.out.println("null " + melt(null) + " " + meltOrForge(null));

    Key kept = forge(3);
    Key shared = forge(4);
    share(shared);
    System.out.println("all or nothing " + thrown(() -> meltBoth(kept, shared)) + " " + kept.cut());
    shared.close();
    meltIfBlunt(kept);
    System.out.println("not taken " + kept.cut());
    meltIfBlunt(kept.cut(0));
    System.out.println("taken " + thrown(kept::cut) + " " + Key.alive());

    Key out = new Key((Pointer) null);
    System.out.println("filled " + open(6, out) + " " + out.cut() + " " + open(6, null));
    teeth = out.teeth();
    recut(out);
    System.out.println("replaced " + out.cut() + " " + thrown(teeth::count) + " " + Key.alive());
    System.out.println("too derived " + thrown(() -> recut(new MasterKey())) + " " + Key.alive());
    try (Ring ring = new Ring().key(out)) {
      System.out.println("field " + inspect(ring.key()) + " " + thrown(() -> melt(ring.key())));
    }

    rent().close();
    Key rented = rent();
    System.out.println("wrong deleter " + thrown(() -> melt(rented)) + " " + inspect(rented));
    handIn(rented);
    block().close();
    System.out.println("own deleter " + recycled() + " " + thrown(rented::cut));
    try (Key plain = new Key()) {
      System.out.println("no deleter " + thrown(() -> handIn(plain)) + " " + plain.cut());
    }

    Key bunch = bunch(3);
    System.out.println("array " + bunch.getPointer(2).cut() + " " + Key.alive());
    meltAll(bunch);
    meltAll(new Key(2));
    IntPointer digits = digits();
    System.out.println(
        "numbers " + digits.get(1) + " " + third(digits) + " " + thrown(digits::get));
    DoublePointer answer = new DoublePointer();
    answer(answer);
    System.out.println("copied " + third(new IntPointer(1, 2, 3)) + " " + answer.get());
    System.out.println("strings " + shout("hey") + " " + shout((String) null));
    System.out.println("left " + settled(Key::alive, 0));
  }
}
