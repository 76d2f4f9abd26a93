import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    Garden garden = new Garden();
    try (Tree tree = new Tree()) {
      System.out.println("born held " + tree.references());
      garden.plant(tree);
      System.out.println("retained " + tree.references());
    }
    try (Plant plant = garden.plant()) {
      System.out.println("returned " + plant.getClass().getSimpleName() + " " + plant.references());
    }
    System.out.println("released " + garden.plant(null).plant() + " " + alive());
    try (Plant out = new Plant((Pointer) null)) {
      grow(out);
      System.out.println("filled " + out.height() + " " + out.references());
    }
    garden.plant(
        new Plant() {
          @Override
          public int height() {
            return 5;
          }
        });
    System.out.println("subclass lives " + settled(() -> alive(), 1) + " " + garden.height());
    garden.plant(null);
    System.out.println("subclass collected " + settled(() -> alive(), 0));

    Seed picked = pick();
    Seed made = new Seed().size(4);
    garden.sown(picked).sown(made);
    System.out.println(
        "unique " + thrown(picked::size) + " " + thrown(made::size) + " " + garden.sown().size());
    try (Seed seed = new Seed().size(6)) {
      garden.saved(seed);
    }
    try (Seed saved = garden.saved()) {
      garden.saved(saved).close();
      System.out.println("shared " + saved.size() + " " + alive());
    }
    Seed behind = handle().access();
    System.out.println("no rule " + settled(() -> alive(), 1) + " " + behind.size());
    behind = null;

    IntOptional ripe = ripe(1);
    System.out.println(
        "optional " + thrown(ripe::get) + " " + ripe.put(4).get() + " " + ripe(10).has_value());
    System.out.println(
        "string view " + tail("spine") + " " + tail(new BytePointer("cash")).getString());
    System.out.println("left " + settled(() -> alive(), 0));
  }
}
