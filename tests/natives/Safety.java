import static kiln.Kiln.*;

import java.lang.ref.WeakReference;
import kiln.Kiln;
import org.bytedeco.javacpp.*;
import org.sunda.NativeException;

/** What would crash or give a wrong value on JavaCPP's build of the same classes. */
public class Safety {
  static void refused(String what, Runnable mistake) {
    try {
      mistake.run();
      System.out.println(what + ": not refused");
    } catch (RuntimeException e) {
      System.out.println(what + ": " + e.getClass().getSimpleName());
    }
  }

  static void collect() {
    WeakReference<Object> sentinel = new WeakReference<>(new Object());
    while (sentinel.get() != null) {
      System.gc();
    }
    Pointer.deallocateReferences();
  }

  static Shelf loadedShelf() {
    Shelf shelf = new Shelf();
    shelf.hold(new Pot(250));
    shelf.onFired(
        new IntFunction() {
          @Override
          public int call(int degrees) {
            if (degrees < 0) {
              throw new ArithmeticException();
            }
            return degrees + 1;
          }
        });
    shelf.onOpened(
        new Opened() {
          @Override
          public String call(String part, Size gap) {
            return part;
          }
        });
    return shelf;
  }

  static void lifetimes() {
    Pot pot = new Pot(1);
    Size size = pot.size();
    pot.close();
    refused("closed object", pot::grams);
    refused("view of one", size::area);
    refused("closed argument", () -> sharers(pot));
    Pot given = throwPot(2);
    smash(given);
    refused("object that C++ took", given::grams);

    Pots pots = new Pots();
    pots.resize(1);
    Pot first = pots.get(0);
    pots.resize(1000);
    refused("element that moved", first::grams);

    Shelf shelf = loadedShelf();
    Size kept = new Pot(3).size().width(6);
    Pot noted = new Pot().note(new BytePointer("kept"));
    collect();
    System.out.println(shelf.heldGrams() + " " + shelf.fire(9) + " " + shelf.open());
    System.out.println(kept.width() + " " + noted.note().getString());
    refused("callback's exception", () -> shelf.fire(-1));
  }

  static void arguments() {
    refused("index of a field", () -> new Pot().layers(2, 0));
    refused("index of a variable", () -> schedule(3));
    refused("index of a vector", () -> new Pots().get(0));
    refused("long text", () -> new Pot().mark("Shoji Hamada"));
    refused("short array", () -> sum(new int[2], 3));
    refused("short memory after a cast", () -> countZeros(new IntPointer(2), 9));
    refused("short struct", () -> areaOf(new IntPointer(1)));
    refused("null reference", () -> square(1).add(null));
    refused("write to a constant", () -> standard().width(1));
    refused("pure virtual", () -> new Oven().run(1));
  }

  static void types() {
    System.out.println(makeGasOven().getClass().getSimpleName());
    System.out.println(deepen(Glaze.Clear) == Glaze.Tenmoku);
    System.out.println(next(null) + " " + new GasOven() {}.describe());
    try {
      crack();
    } catch (NativeException e) {
      System.out.println(e.getMessage() + " " + ((Crack) e.thrown()).length());
    }
    System.out.println(Loader.load(Kiln.class).equals(Loader.load(Stationery.class)));
  }

  public static void main(String[] args) {
    lifetimes();
    arguments();
    types();
  }
}
