import static demo.global.api.*;

import demo.*;
import java.util.function.Supplier;

public class Main {
  static class Wide extends Shelf {
    Wide(int slots) {
      super(slots);
    }

    @Override
    public int width() {
      return 20;
    }
  }

  public static void main(String[] args) {
    Shelf shelf = new Shelf(2);
    print(() -> new Shelf(-1));
    print(() -> new Wide(-1));
    print(() -> new Wide(3).total());
    print(() -> shelf.label(1).getString() + ", " + shelf.label(0, "#"));
    print(() -> shelf.label(2));
    print(() -> shelf.label(2, "#"));
    print(() -> shelf.stow(new Rope()));
    print(() -> shelf.stow(null));
    print(shelf::slots);
    print(() -> new Shelf(0).slots());
    print(() -> share(6, 3));
    print(() -> share(6, 0));
  }

  private static void print(Supplier<Object> value) {
    try {
      System.out.println(value.get());
    } catch (org.sunda.NativeException e) {
      System.out.println("refused: " + e.getMessage());
    }
  }
}
