package atlas;

import atlas.geom.Measures;
import atlas.geom.Point;
import atlas.global.geom;
import atlas.global.route;

public class Main {
  public static void main(String[] args) {
    Point home = Point.at(1, 2);
    Point shop = Point.at(4, 6);
    System.out.println(
        geom.distance(home, shop)
            + " "
            + route.roundTrip(home, shop)
            + " "
            + Measures.blocks(shop, home));
  }
}
