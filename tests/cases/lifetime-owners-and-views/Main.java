import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.indexer.FloatIndexer;

public class Main {
  public static void main(String[] args) throws Exception {
    owned();
    views();
    memory();
    polymorphic();
    collect();
    System.out.println("made " + made() + " freed " + freed());
  }

  static void alive(String when) throws InterruptedException {
    collect();
    System.out.println(when + ": " + (made() - freed()));
  }

  static void owned() throws InterruptedException {
    Boat closed = new Boat();
    closed.copy();
    System.out.println("same wrapper " + (closed.self() == closed));
    closed.close();
    closed.close();
    Boat kept;
    try (PointerScope scope = new PointerScope()) {
      kept = new Boat().copy().retainReference();
      new Boat(2);
    }
    alive("retained past the scope");
    kept.close();
    alive("closed");
  }

  static void views() throws InterruptedException {
    Sail[] views = {new Boat().sail(), new Boat().spare(), sailOf(new Boat())};
    BytePointer name = new Boat().name();
    alive("three views and a string");
    views[0].close();
    System.out.println(
        views[0].area() + views[1].area() + views[2].area() + " " + name.getString());
    java.util.Arrays.fill(views, null);
    alive("views dropped");

    Boat boat = new Boat();
    Sail field = boat.sail();
    Sail spare = boat.spare();
    Sail other = new Sail().area(99);
    Sail own = boat.larger(new Sail().area(1));
    System.out.println("argument returned " + (boat.larger(other) == other));
    new Boat((Pointer) boat).close();
    System.out.println(
        "dead "
            + isDead(field::area)
            + " "
            + isDead(spare::area)
            + " "
            + isDead(own::area)
            + " "
            + isDead(boat::name));
  }

  static void memory() throws InterruptedException {
    Object[] held = {
      new Boat().depths(),
      new Boat().depths().capacity(2).asBuffer(),
      FloatIndexer.create(new Boat().depths().capacity(2))
    };
    alive("pointer, buffer and indexer");
    System.out.println(
        ((FloatPointer) held[0]).get(1)
            + ((FloatBuffer) held[1]).get(0)
            + ((FloatIndexer) held[2]).get(1));
    java.util.Arrays.fill(held, null);
    alive("memory dropped");
  }

  static void polymorphic() throws InterruptedException {
    Craft launched = launch();
    Craft mine = new Junk() {};
    alive("crafts");
    System.out.println(
        "derived "
            + ((Junk) launched).battens()
            + " "
            + (same(new Craft((Pointer) mine), 0).address() == mine.address()));
    // A function with no receiver had its address, so it lives until it is closed.
    mine.close();
  }
}
