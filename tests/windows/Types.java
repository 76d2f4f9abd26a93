import demo.global.api;
import java.util.Arrays;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.CharPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;

/** Uses the types whose sizes are not those of Linux. */
public final class Types {
  public static void main(String[] args) {
    CLongPointer longs = new CLongPointer(5, -7, 40);
    System.out.println(longs.sizeof() + " " + longs.get(1) + " " + api.sumOf(longs, 3));
    refuse(() -> longs.put(1, 1L << 32, 3));
    long[] copy = new long[3];
    longs.put(2, 0xFFFF_FFFFL).get(copy);
    System.out.println(Arrays.toString(copy));

    System.out.println(api.formatted("%ld %lld %ls", -3L, 1L << 40, new CharPointer("wide")));
    refuse(() -> api.formatted("%ld", 1L << 40));
    refuse(() -> api.formatted("%ls", new IntPointer("wide")));

    int cores = Loader.totalCores();
    System.out.println(Loader.totalChips() <= cores && cores <= Loader.totalProcessors());
    System.out.println(Loader.accessGlobalRef(Loader.newGlobalRef("kept")));
  }

  private static void refuse(Runnable mistake) {
    try {
      mistake.run();
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}
