import static harbour.global.port.*;

import harbour.*;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) {
    Loader.load(harbour.presets.port.class);
    double tide = harbour.global.port.TIDE;
    System.out.println(BERTHS(2) + " " + tide + " " + (Yellow | Blue) + " " + forecast(Yellow));
    System.out.println(isOpen(false) + " " + isOpen(true));

    Box box = new Box(12);
    System.out.println(box + " " + emptyBox() + " " + box.weigh(2) + " " + box.weighIn("g"));
    System.out.println(box.builtFor().equals(Loader.getPlatform()) + " " + exactShare(box));
    System.out.println(pour(box, new Box(3)) + " " + box + " " + pour(new Sack(), null));
    System.out.println(kilosOf(lease(7)) + " " + kilosOf(new Box(9)));
    Hold hold = unload(2);
    System.out.println(hold.size() + " " + hold.get(1));
    System.out.println(total(new int[] {1, 2, 3}) + " " + total(new IntPointer(4, 5)));
    IntPointer berths = new IntPointer();
    listBerths(3, berths);
    System.out.println(berths.limit() + " " + berths.get(2));

    Clerk lenient =
        new Clerk() {
          @Override
          public int toll(int kilos) {
            return kilos / 2;
          }
        };
    System.out.println(charge(lenient, new Box(10)) + " " + Office.hours());

    Spot spots = new Spot(2);
    spots.getPointer(1).x(3).y(4);
    System.out.println(distance(spots.getPointer(1)) + " " + spots.get(3));
    System.out.println(
        distance(new int[] {5, 6}) + " " + Arrays.toString(mirrored(new int[] {1, 2})));
    try {
      distance(new int[] {5});
    } catch (IndexOutOfBoundsException e) {
      System.out.println(e.getMessage());
    }
    FloatPointer depths = sound(2);
    System.out.println(depths.limit() + " " + depths.get(1));
    System.out.println(firstByte(new Cargo(new BytePointer("A"))));
    IntPointer place = new IntPointer(1);
    Mooring mooring = moor(place);
    System.out.println(mooring.address() == place.address());

    System.out.println(
        has(harbour.global.port.class, "secret") + " " + has(Box.class, "debugDump"));
    System.out.println(Office.class.getConstructors().length);

    Pilot dear =
        new Pilot() {
          @Override
          public int fee() {
            return 50;
          }
        };
    boolean hasPirate =
        Arrays.stream(harbour.global.port.class.getFields())
            .anyMatch(f -> f.getName().equals("Pirate"));
    System.out.println(hire(dear) + " " + QUARANTINE + " " + hasPirate);
  }

  static boolean has(Class<?> type, String name) {
    return Arrays.stream(type.getMethods()).map(Method::getName).anyMatch(name::equals);
  }
}
