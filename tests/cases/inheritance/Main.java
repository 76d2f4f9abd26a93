import static demo.global.api.*;

import demo.*;

public class Main {
  public static void main(String[] args) {
    Indiaman ship = new Indiaman();
    ship.tons(800);
    System.out.println("tons " + tonsOf(ship) + " " + ship.asWarship().tons() + " " + tonsOf(ship.asVessel()) + " " + tonsOf(null));
    System.out.println("ship " + ship.holds() + " " + Indiaman.asWarship(ship).guns() + " " + ship.asWarship().masts());
    System.out.println("down " + new Indiaman(ship.asVessel()).holds() + " across " + new Trader(ship.asWarship()).holds());
    System.out.println("dynamic " + flagship().getClass().getSimpleName() + " " + ((Indiaman) flagship()).holds() + " " + flagship().tons());
    refused(() -> new Warship(new Trader()));
    refused(() -> new Atlas(new Chart(1, 1)));

    Atlas atlas = new Atlas(3, 7);
    System.out.println("atlas " + atlas.area() + " " + atlas.scale() + " " + atlas.zoom(2) + " " + atlas.zoom(2.0));
    System.out.println("hidden " + atlas.edition() + " " + atlas._edition().getString() + " " + Chart.count() + " " + atlas._count());
    System.out.println("nested " + (atlas.page().side() == Atlas.Page.Side.Verso) + " private base " + new Sketch().area());
    System.out.println("opaque " + noHarbour() + " " + new Harbour().isNull());
  }

  static void refused(Runnable cast) {
    try {
      cast.run();
    } catch (ClassCastException e) {
      System.out.println(e.getMessage());
    }
  }
}
