import java.lang.management.ManagementFactory;
import javax.management.ObjectName;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.tools.NativeAllocationTracer;
import org.bytedeco.opencv.opencv_core.Point;

/** Reads what the properties {@code mxbean} and {@code nativeAllocationTracer} turn on. */
public class Watched {
  static IntPointer numbers() {
    return new IntPointer(10);
  }

  static Point point() {
    return new Point(1, 2);
  }

  public static void main(String[] args) throws Exception {
    IntPointer kept = numbers();
    numbers().close();
    ObjectName pool = new ObjectName("java.nio:type=BufferPool,name=javacpp");
    for (String figure : new String[] {"Count", "MemoryUsed"}) {
      System.out.println(ManagementFactory.getPlatformMBeanServer().getAttribute(pool, figure));
    }

    try (PointerScope scope = new PointerScope()) {
      point();
    }
    point();
    for (NativeAllocationTracer.Site site : NativeAllocationTracer.getSites()) {
      while (site.getPointerType() == Point.class && site.getLiveCounts() > 0) System.gc();
      if (site.getLocation().getClassName().equals("Watched")) {
        System.out.println(site.toString().replaceAll(":\\d+", ""));
      }
    }
    kept.close();
  }
}
