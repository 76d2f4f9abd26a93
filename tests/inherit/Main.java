import static fare.global.fare.*;
import static geom.global.geom.*;
import static route.global.route.*;
import static trip.global.trip.*;

import fare.Ferry;
import geom.*;
import org.sunda.NativeException;
import route.*;
import trip.Drawbridge;

/** Uses four bindings as one. It throws at the first wrong result. */
public class Main {
  public static void main(String[] args) throws Exception {
    types();
    subclasses();
    downcasts();
    variables();
    exceptions();
    callbacks();
    contracts();
    conversions();
    diamond();
    System.out.print("done");
  }

  static void types() {
    Place a = place(0, 0);
    Place b = place(6, 8);
    expect(10.0, distance(a, b, Unit.Km));
    expect(3.0, middle(a, b).x());
    expect(2.0, tolls(ports()));
    expect(5, made());
    expect(kRight, opposite(kLeft));
    expect(4, lengthOf("four"));
    expect(3, own());
    expect(true, isRoad(new route.Road()));
  }

  static void subclasses() {
    Place dear =
        new Place(1, 1) {
          @Override
          public double toll() {
            return super.toll() + 8;
          }
        };
    expect(9.0, tollAt(dear));
    expect(3.0, tollOf(new Bridge(3)));

    Bridge high =
        new Bridge(3) {
          @Override
          public double toll() {
            return super.toll() + 1;
          }

          @Override
          public int altitude() {
            return super.altitude() + 50;
          }
        };
    expect(4.0, tollOf(high));
    expect(50, heightOf(high));
    expect(50, high.altitude());

    Label sign = new Sign();
    expect(14, sign.twice());
    expect(7, codeOf(sign));

    try (Gate gate = new Turnstile()) {
      expect(11, gate.pass());
      expect(1, Gate.count());
    }
    expect(0, Gate.count());
  }

  static void downcasts() {
    rememberBridge(6);
    expect(6.0, ((Bridge) remembered()).fee());
    expect(6.0, new Bridge(new Place(remembered())).fee());
    expect(Bridge.class, same(new Bridge(1)).getClass());
    expect(ClassCastException.class, thrownBy(() -> new Bridge(place(0, 0))).getClass());

    Bridge own = new Bridge(1) {};
    remember(own);
    expect(true, same(remembered()) == own);
    remember(null);
  }

  static void variables() throws InterruptedException {
    expect(101, nextTicket());
    expect(102, takeTicket());
    expect(103, nextTicket());
    note(" and on");
    expect("start and on", log().getString());
    expect(true, hasOneTypeInfo());

    descend();
    Thread other = new Thread(() -> descend());
    other.start();
    other.join();
    expect(1, depth());
    expect("unnamed!", threadName().getString());
  }

  static void exceptions() {
    expect(5, ((Lost) ((NativeException) thrownBy(() -> getLost())).thrown()).miles());
    NativeException closed = (NativeException) thrownBy(() -> tollOf(new Bridge(-1)));
    expect(Closed.class, closed.thrown().getClass());

    RuntimeException own = new IllegalStateException();
    Place broken =
        new Place(0, 0) {
          @Override
          public double toll() {
            throw own;
          }
        };
    expect(own, thrownBy(() -> tollAt(broken)));
    expect(1, whileUnwinding(unwinding()));
    expect(true, isGeneric(denied()));
  }

  static void callbacks() {
    Pricer pricer = new Pricer(place -> place.y());
    expect(2.0, price(pricer));
    expect(7.0, priceAt(place(0, 7), pricer));
    expect(3.0, priceAt(place(3, 7), place -> place.x()));
    expect(2, rounded(2.4, new Rounder(value -> (int) value)));
  }

  static void contracts() {
    try (Atlas atlas = newAtlas()) {
      expect(3, atlas.pages());
    }
    expect(1, atlasesDestroyed());
  }

  static void conversions() {
    expect(-2.0, westOf(place(2, 0)));
    expect(-1.5, westOf(1.5));
    expect(-42.0, westOf(new Milestone()));
    expect(42.0, eastOf(new Milestone()));
    expect(9.0, northOf(place(0, 9)));
  }

  static void diamond() {
    int before = made();
    port();
    expect(28.0, total(new Drawbridge(), new Ferry()));
    expect(before + 2, made());
    rememberDrawbridge();
    expect(Drawbridge.class, remembered().getClass());
    expect(Ferry.class, same(new Ferry()).getClass());
    expect(ClassCastException.class, thrownBy(() -> new Bridge(new Ferry())).getClass());

    // Only Linux can join a variable that neither has from the other.
    expect(1, takeRouteSecret());
    expect(System.getProperty("os.name").equals("Linux") ? 2 : 1, takeFareSecret());
  }

  static Throwable thrownBy(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      return e;
    }
    throw new AssertionError("nothing was thrown");
  }

  static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("expected " + expected + ", but got " + actual);
    }
  }
}
