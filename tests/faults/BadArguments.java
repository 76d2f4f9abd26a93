import demo.Crate;
import demo.Grid;
import demo.Part;
import demo.global.api;
import java.nio.IntBuffer;
import org.bytedeco.javacpp.IntPointer;

/** Prints what each bad argument throws. */
final class BadArguments {
  public static void main(String[] args) {
    Part closed = new Part();
    closed.close();
    Part moved = new Part();
    new Crate().own(moved);
    Grid grid = new Grid().spares(0, new Part()).spares(1, new Part());
    Part replaced = grid.part();
    Part replacedSpare = grid.spares(0);
    Part spare = grid.spares(1);
    grid.part(new Part()).spares(0, null);
    Expect.equal(0, api.readPart(grid.part()) + api.readPart(spare), "views that are still good");

    show(() -> api.readPart(null));
    show(() -> api.lengthOf((String) null));
    show(() -> api.readPart(closed));
    show(() -> api.readPart(moved));
    show(() -> closed.core());
    show(() -> api.readPart(replaced));
    show(() -> api.readPart(replacedSpare));
    show(() -> api.sumOfFour((int[]) null));
    show(() -> api.sumOfFour(new int[3]));
    show(() -> api.sumOfFour(IntBuffer.allocate(4).position(2)));
    show(() -> api.sumOfFour(new IntPointer(1)));
    show(() -> grid.cells(4));
    show(() -> grid.cells(-1, 0));
    show(() -> grid.values().get(0));
    show(() -> grid.values().get(-1));
    show(() -> new IntPointer(2).get(2));
    show(() -> grid.values().resize(-1));
    show(() -> grid.values().resize(Long.MAX_VALUE));
    show(() -> new Grid(-1));
    show(() -> new Grid(Long.MAX_VALUE));
    show(() -> new Grid(1L << 50));
    show(() -> new IntPointer(-1L));
    show(() -> new IntPointer(Long.MAX_VALUE));
  }

  private static void show(Runnable action) {
    Throwable thrown = Expect.thrown(Throwable.class, action);
    String type = thrown instanceof NullPointerException ? "NullPointerException" : null;
    System.out.println(
        (type == null ? thrown.getClass().getSimpleName() : type) + ": " + thrown.getMessage());
  }
}
