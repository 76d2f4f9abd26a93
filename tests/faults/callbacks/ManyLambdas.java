import demo.global.api;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Gives C++ a new lambda as a function pointer for each call: more than a small heap could keep.
 */
final class ManyLambdas {
  public static void main(String[] args) {
    long sum = 0;
    for (int i = 0; i < 1_200_000; i++) {
      int offset = i;
      sum += api.applyTo(1, value -> value + offset);
    }
    System.out.println("sum " + sum);
    for (GarbageCollectorMXBean each : ManagementFactory.getGarbageCollectorMXBeans()) {
      if (each.getName().equals("G1 Old Generation")) {
        System.out.println("full " + each.getCollectionCount());
      }
    }
  }
}
