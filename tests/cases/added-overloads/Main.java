import static demo.global.api.*;
import static support.Checks.*;

import demo.*;

public class Main {

  public static void main(String[] args) {
    show("null", rig(null) + " " + rig(new Oar(), 0));
    show("a narrower number", load(3) + " " + load(3, 4));
    show("a wider number", moor(3) + " " + moor(3.5));
    show(
        "accepted",
        new Ship(2.5).speed() + " " + new Ship(3).atMost(2) + " " + new Ship(3).atMost(0.5));
    Junk junk = new Junk(4).slowed(1);
    show("in a subclass too", junk.speed() + " " + new Ship(4).slowed(1).speed());
    show("not where it is taken", hail(1) + " " + hail(1.5));
    show("a string with an enum", hoist("c", Flag.Blue));
  }
}
