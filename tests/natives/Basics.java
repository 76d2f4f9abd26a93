import org.bytedeco.javacpp.*;

/** The first things that a user of JavaCPP writes, all in the unnamed package. */
public class Basics {
  public static void main(String[] args) {
    try (Stationery.Label label = new Stationery.Label()) {
      label.set_text("first class");
      System.out.println(label.text());
      label.text("air mail");
      System.out.println(label.get_text());
    }

    Grids.Grid grid = new Grids.Grid(13);
    grid.resize(0, 42);
    IntPointer cell = new IntPointer(1).put(7);
    grid.put(0, 3, cell);
    Grids.Grid copy = new Grids.Grid().put(grid);
    PointerPointer<?> row = copy.get(0);
    System.out.println(copy.size() + " " + copy.size(0) + " " + copy.empty(1) + " " + row.limit());
    System.out.println(
        new IntPointer(copy.get(0, 3)).get() + " " + new IntPointer(row.get(3)).get());
    try {
      copy.at(42);
    } catch (RuntimeException e) {
      System.out.println("no such row");
    }

    IntPointer numbers = new IntPointer(2, 9, 4);
    Sorting.stable_sort(numbers, numbers.getPointer(3), new Sorting.Descending());
    System.out.println(numbers.get(0) + " " + numbers.get(1) + " " + numbers.get(2));
    numbers.put(5, 8, 6);
    Sorting.sort(numbers, numbers.getPointer(3), new Sorting.Descending());
    System.out.println(numbers.get(0) + " " + numbers.get(1) + " " + numbers.get(2));

    Bells.Bell plain = new Bells.Bell(440);
    Bells.Bell louder =
        new Bells.Bell(880) {
          @Override
          public String ring() {
            return "Java rings, and " + super.ring();
          }
        };
    System.out.println(Bells.pull(plain.pitch(220)));
    System.out.println(Bells.pull(louder));
  }
}
