import static demo.global.api.*;

import demo.*;
import java.util.function.IntSupplier;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    buy(1);
    System.out.println("collected " + settled(Lamp::alive, 0));
    Room room = new Room();
    Lamp mine = new Lamp().watts(25);
    room.fit(mine);
    room.watch(mine);
    System.out.println("shared in place " + room.shares() + " " + mine.watts());
    mine.close();
    Lamp copy = room.lamp();
    room.fit(null);
    System.out.println("copied " + copy.watts() + " " + room.lamp() + " " + Lamp.alive());
    try (Lamp locked = room.watched()) {
      System.out.println("weak " + locked.watts());
    }
    copy.close();
    System.out.println("expired " + room.watched() + " " + Lamp.alive());
    System.out.println("default " + watts(null));
    try (Switch born = new Switch()) {
      System.out.println("born shared " + born.shares());
    }

    Lamp out = new Lamp((Pointer) null);
    order(out);
    System.out.println("filled " + out.watts());
    smash(out);
    System.out.println("emptied " + thrown(out::watts) + " " + settled(Lamp::alive, 0));
    try (Pointer erased = erased()) {
      System.out.println("void " + erased.isNull() + " " + Lamp.alive());
    }
    System.out.println("values " + doubled(new IntPointer(new int[] {4})).get() + " " + echo("hi"));

    room.fit(glowing(7));
    System.out.println("subclass lives " + settled(Lamp::alive, 1) + " " + room.glow());
    room.fit(null);
    System.out.println("subclass collected " + settled(Lamp::alive, 0));

    room.wallSwitch().setLamp(glowing(9));
    System.out.println(
        "stored through a temporary " + settled(Lamp::alive, 1) + " " + room.wallSwitch().press());
    room.close();
    System.out.println("left " + settled(Lamp::alive, 0) + " " + Switch.alive());
  }

  static Lamp glowing(int glow) {
    return new Lamp() {
      @Override
      public int glow() {
        return glow;
      }
    };
  }

  /** Collects until the count is as expected, or for long enough to be sure that it stays. */
  static int settled(IntSupplier count, int expected) throws InterruptedException {
    for (int i = 0; i < 5 || (i < 300 && count.getAsInt() != expected); i++) {
      System.gc();
      Thread.sleep(20);
    }
    return count.getAsInt();
  }

  static String thrown(Runnable action) {
    try {
      action.run();
      return "nothing";
    } catch (RuntimeException e) {
      return e instanceof NullPointerException ? "dead" : e.getClass().getSimpleName();
    }
  }
}
