import static demo.global.api.*;
import static support.Checks.*;

import demo.*;

public class Main {
  public static void main(String[] args) throws InterruptedException {
    Route built = new Route().via(1, 2, 3).called("built");
    Route assigned = new Route().stops(4, 5).name("assigned");
    Route set = new Route();
    set.divert(6, 7);
    set.rename("set");

    scribble(new int[64], "?".repeat(256));
    collect();
    for (Route route : new Route[] {built, assigned, set}) {
      System.out.println(route.describe().getString());
    }
  }
}
