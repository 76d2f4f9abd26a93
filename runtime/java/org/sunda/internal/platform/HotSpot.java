package org.sunda.internal.platform;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What the JVM's garbage collector can do besides {@code System.gc()}. It is slow to start. */
public final class HotSpot {
  private static final String INTERVAL = "G1PeriodicGCInterval";
  // G1 looks at the interval once in each interval, or once a second while it is zero.
  private static final long SLOWEST_INTERVAL_MILLIS = 1000;
  private static final String AT_ONCE = "1";
  private static final long PATIENCE_NANOS = 120_000_000_000L;

  private static volatile boolean isUnmanaged =
      ModuleLayer.boot().findModule("jdk.management").isEmpty();

  private HotSpot() {}

  /** A trimmed JDK may lack the module, and a process with no descriptors left cannot load it. */
  private static boolean isManaged() {
    try {
      return !isUnmanaged && Beans.FLAGS != null;
    } catch (LinkageError | IllegalArgumentException unavailable) {
      isUnmanaged = true;
      return false;
    }
  }

  /** Returns a number that changes with each garbage collection, or else zero. */
  static long collections() {
    return isManaged() ? Beans.countAll() : 0;
  }

  /** Whether {@code System.gc()} lets the program run, and no other cycle finds as much. */
  public static boolean isAlwaysConcurrent() {
    return isManaged() && (Beans.isOn("UseZGC") || Beans.isOn("UseShenandoahGC"));
  }

  public static boolean canMarkConcurrently() {
    return isManaged()
        && Beans.isOn("UseG1GC")
        && Beans.isOn("G1PeriodicGCInvokesConcurrent")
        && Long.parseLong(Beans.flag(INTERVAL)) <= SLOWEST_INTERVAL_MILLIS;
  }

  /**
   * Has G1 mark the whole heap while the program runs, and returns whether it did.
   *
   * @param meanwhile passes a little time, and returns whether to go on waiting
   */
  public static boolean markConcurrently(BooleanSupplier meanwhile) {
    if (!canMarkConcurrently()) {
      return false;
    }
    String chosen = Beans.flag(INTERVAL);
    long fullCollections = Beans.count("G1 Old Generation");
    long start = System.nanoTime();
    try (MarkingCycle cycle = new MarkingCycle(Beans.COLLECTORS)) {
      while (!cycle.hasEnded() && Beans.count("G1 Old Generation") == fullCollections) {
        // Each time, since another thread or runtime may have put it back.
        Beans.setFlag(INTERVAL, AT_ONCE);
        if (!meanwhile.getAsBoolean() || System.nanoTime() - start > PATIENCE_NANOS) {
          return false;
        }
      }
      return true;
    } finally {
      Beans.setFlag(INTERVAL, chosen.equals(AT_ONCE) ? "0" : chosen);
    }
  }

  /** Is loaded only where the management modules are. */
  private static final class Beans {
    static final HotSpotDiagnosticMXBean FLAGS =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    static final List<GarbageCollectorMXBean> COLLECTORS =
        ManagementFactory.getGarbageCollectorMXBeans();

    static String flag(String name) {
      return FLAGS.getVMOption(name).getValue();
    }

    static void setFlag(String name, String value) {
      FLAGS.setVMOption(name, value);
    }

    static boolean isOn(String name) {
      try {
        return flag(name).equals("true");
      } catch (IllegalArgumentException notInThisJvm) {
        return false;
      }
    }

    static long countAll() {
      long count = 0;
      for (GarbageCollectorMXBean bean : COLLECTORS) {
        count += bean.getCollectionCount();
      }
      return count;
    }

    static long count(String collector) {
      for (GarbageCollectorMXBean bean : COLLECTORS) {
        if (bean.getName().equals(collector)) {
          return bean.getCollectionCount();
        }
      }
      return 0;
    }
  }
}
