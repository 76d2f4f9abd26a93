import demo.global.api;
import java.util.function.ToIntFunction;
import org.bytedeco.javacpp.IntPointer;

/**
 * Throws from callbacks, through compiled functions that must not pass it, catch it, or pass it.
 */
final class Edges {
  private static int fail() {
    throw new ArithmeticException();
  }

  public static void main(String[] args) {
    check(
        () -> api.plainNoexcept(Edges::fail),
        api.plainCatchesAll(Edges::fail),
        ends -> api.plainCleansUp(Edges::fail, ends));
    check(
        () -> api.optimisedNoexcept(Edges::fail),
        api.optimisedCatchesAll(Edges::fail),
        ends -> api.optimisedCleansUp(Edges::fail, ends));
    check(
        () -> api.framedNoexcept(Edges::fail),
        api.framedCatchesAll(Edges::fail),
        ends -> api.framedCleansUp(Edges::fail, ends));
    check(
        () -> api.hardenedNoexcept(Edges::fail),
        api.hardenedCatchesAll(Edges::fail),
        ends -> api.hardenedCleansUp(Edges::fail, ends));
  }

  private static void check(Runnable promising, int caught, ToIntFunction<IntPointer> cleaning) {
    IntPointer ends = new IntPointer(1L).put(0);
    boolean haveThrown = hasThrown(promising) && hasThrown(() -> cleaning.applyAsInt(ends));
    System.out.println(haveThrown + " " + caught + " " + ends.get());
  }

  private static boolean hasThrown(Runnable call) {
    try {
      call.run();
      return false;
    } catch (ArithmeticException expected) {
      return true;
    }
  }
}
