import static kiln.Kiln.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import kiln.Raws;
import org.bytedeco.javacpp.*;

/** Every annotation, with the values that JavaCPP's own build of the same classes gives. */
public class Pottery {
  static void show(Object... values) {
    System.out.println(Arrays.deepToString(values));
  }

  static void variables() {
    fired(fired() + 1);
    Pot.patterns(Pot.patterns() * 2);
    show(MOST, KILN_MAKER(), KILN_TWICE(4), fired(), schedule(2), Pot.patterns());
  }

  static void fields() {
    Pot pot = new Pot(400).mark("LEACH").cracks(5).layers(1, 2, 0.5f).depth((short) 9);
    pot.size(square(3)).size().height(6);
    BytePointer note = new BytePointer("ash glaze");
    pot.glaze(Glaze.Celadon).note(note).firings(new int[] {900, 1280});
    show(
        pot.mark(), pot.grams(), pot.weight(), pot.cracks(), pot.layers(1, 2), pot.layers().get(5));
    show(pot.size().area(), pot.glaze().value, pot.depth(), pot.note().getString(), pot.firings());
    show(Loader.sizeof(Size.class), Loader.offsetof(Size.class, "height"), new Size().sizeof());
    show(absorb(pot), pot.firings());
    pot.close();
  }

  static void objects() {
    Size sum = square(2).add(standard());
    show(sum.width(), sum.height(), sum.equals(square(1)), sum.asBoolean(), square(0).asBoolean());
    show(areaOr(null), areaOr(sum), areaOf(new IntPointer(3, 5)), sides(7).get(1));
    Size row = new Size(3);
    row.position(2).width(4).height(5);
    show(row.area(), row.capacity());
    show(new SizeRow(2).put(1, sum).get(1).area());

    int before = potsAlive();
    try (Pot plain = new Pot();
        Pot shared = new Pot("");
        Pot leaked = new Pot(1.5)) {
      show(potsAlive() - before, plain.grams(), sharers(shared), leaked.grams());
    }
    show(potsAlive() - before);
  }

  static void containers() {
    Pots pots = new Pots();
    pots.resize(2);
    pots.put(1, new Pot(70)).get(0).grams(60);
    show(pots.size(), pots.begin().get().grams(), pots.begin().increment().get().grams());
    Stock stock = new Stock().put("bowls", 12);
    show(stock.get("bowls"), stock.get("jugs"), stock.size());
  }

  static void numbers() {
    show(deepen(Glaze.Clear).value, deepen(Glaze.Tenmoku).value, degreesOf(10), widen(-1));
    show(isHot(500), isHot(500, true), larger(3, 2.5), nameOf(0), nameOf(1));
    int[] half = new int[1];
    IntBuffer rest = IntBuffer.allocate(1);
    split(9, half, rest);
    IntPointer both = new IntPointer(2);
    split(14, both, both.getPointer(1));
    show(half, rest.get(0), both.get(0), both.get(1), sum(new int[] {1, 2, 3}, 3));
    fill(both, 1, 6);
    ByteBuffer direct = ByteBuffer.allocateDirect(2);
    fill(direct, 7, 2);
    show(countZeros(both, 8), direct.get(1), lengthOfAll(new PointerPointer<>("ab", "cde"), 2));
  }

  static void handles() {
    Ticket opened = ticket_open(5);
    Ticket made = new Ticket();
    ticket_make(made, 6);
    Ticket moved = new Ticket();
    ticket_renumber(moved, 7);
    show(ticket_number(opened), ticket_number(made), ticket_number(moved));
    ticket_renumber(null, 8);
    show(ticket_number(moved), kind('a'));
    ticket_close(opened);
    ticket_close(made);
  }

  static void adapters() {
    show(shout("fire"), shout((String) null), shout(new BytePointer("hot")).getString());
    BytePointer text = new BytePointer("a jug");
    sign(text);
    show(shout(new byte[] {1, 0, 2}), text.getString());
    show(plural("bowl"), plural(new CharPointer("cup")).getString());
    show(widePlural(new IntPointer("vase")).getString());
    show(halves(new int[] {1, 4}), halves(new int[0]), halves(IntBuffer.wrap(new int[] {7})).get());
    IntPointer values = new IntPointer(3);
    countTo(2, values);
    show(values.limit(), values.get(1));
    countTo(5, values);
    show(values.limit(), values.get(4));
    Size sizes = squares(3);
    show(sizes.limit(), totalArea(sizes), totalArea(sizes.position(1)));
    show(next(new IntPointer(1).put(41)).get(), next(new IntPointer()).isNull());
    show(sharers(share(30)), smash(throwPot(20)));
    show(initials("Lucie Rie"), initials(new BytePointer("Hans Coper")).getString());
  }

  static void callbacks() {
    IntFunction successor =
        new IntFunction() {
          @Override
          public int call(int value) {
            return value + 1;
          }
        };
    show(apply(successor, 1), doubler().call(21), apply(doubler(), 4));
    Gauge gauge =
        new Gauge() {
          @Override
          public int call(String text, Size size) {
            return text.length() + size.area();
          }
        };
    Opened opened =
        new Opened() {
          @Override
          public String call(String part, Size gap) {
            return part + " " + gap.area();
          }
        };
    Shelf shelf = new Shelf();
    shelf.onOpened(opened);
    show(measure(gauge, "clay"), shelf.open());
    Size size = square(3);
    widthField().put(size, 5);
    show(widthField().get(size), areaMethod().call(size));
  }

  static void overrides() {
    BytePointer name = new BytePointer("wood kiln");
    Oven oven =
        new Oven() {
          @Override
          public int heat(Size load, String fuel) {
            return load.area() * fuel.length();
          }

          @Override
          public Size room() {
            return super.room().add(square(1));
          }

          @Override
          public BytePointer name() {
            return name;
          }

          @Override
          protected long cool(long degrees) {
            return super.cool(degrees) + degrees / 1_000_000_000;
          }
        };
    show(oven.run(2), oven.describe());
    Oven gas =
        new GasOven() {
          @Override
          public Size room() {
            return square(10);
          }
        };
    show(gas.run(1), makeGasOven().run(1));
    show(new IfGas(makeGasOven()).isNull(), new IfGas(oven).isNull());
  }

  static void failures() {
    try {
      refuse();
    } catch (IOException e) {
      show(e.getMessage());
    }
    try {
      onlyElsewhere();
    } catch (UnsatisfiedLinkError e) {
      show("not here");
    }
    show(Raws.lengthOf("slip"), Raws.second(1, "two"));
    try {
      Raws.lengthOf(null);
    } catch (IllegalStateException e) {
      show(e.getMessage());
    }
  }

  public static void main(String[] args) {
    variables();
    objects();
    fields();
    containers();
    numbers();
    handles();
    adapters();
    callbacks();
    overrides();
    failures();
  }
}
