import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.util.Arrays;

public class Main {

  public static void main(String[] args) {
    Shape square = new SquareImpl();
    CloneableSquareImpl base = square.asSquare();
    show("each class", base.corners() + " " + square.asTriangle());
    IntIndexItem item = index().first();
    show("moved out of its class", item.key());
    Kind.Ref ref = new Kind().ref();
    show("moved into its class", ref.id());
    show("in a subpackage", new demo.net.Socket().number());
    show("one name", new demo.Backend().port() + " " + demo.global.api.Backend.Cpu.value);
    show("named, so bound", new Counts(3).size());
    show("callbacks", twice(new IntMapper(n -> n * 3)) + " " + once(new PlainMapper(n -> n + 1)));
    show("another folder", dozens(2));
    show("the preset's own", demo.presets.api.version() + " " + version());
    show("hand-written base", square.draw());
    show(
        "hidden",
        Arrays.stream(Shape.class.getMethods()).noneMatch(m -> m.getName().equals("secret")));
    show("left out", exists("Square") + " " + exists("IntTrait") + " " + exists("SquareImpl"));
    show("overrides", cornersOf(new Round()) + " " + cornersOf(new Blunt()));
  }

  static class Round extends SquareImpl {
    @Override
    public int corners() {
      return 0;
    }
  }

  static class Blunt extends TriangleImpl {
    @Override
    public int corners() {
      return 0;
    }
  }

  static boolean exists(String name) {
    return Main.class.getResource("/demo/" + name + ".class") != null;
  }
}
