package org.sunda.internal.ownership;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.HotSpot;
import org.sunda.internal.platform.JavaHeap;

/**
 * The three kinds of garbage collection that Sunda can cause. Each returns once the objects that it
 * found are freed.
 *
 * <p>A full one stops the program for seconds on a heap of gigabytes. A young one takes
 * milliseconds, but finds only what was made lately. A concurrent one finds the rest, in its own
 * time.
 */
final class GarbageCollections {
  // Even if it is all tiny objects, this much is collected in under 200 ms.
  private static final long SMALL_HEAP = 64L << 20;
  // Small enough for no collector to put it straight into the old generation.
  private static final int FILLER_BYTES = 128 << 10;
  private static final int FILLERS_BETWEEN_CHECKS = 32;
  private static final long USUAL_FILLING = 2L << 30;
  private static final int MOST_PASSES = 4;
  private static final int QUIET_NAPS = 4;

  private static final AtomicLong COUNT = new AtomicLong();
  private static volatile boolean isFullIgnored;
  // Keeps the JIT from leaving the filler out.
  private static volatile byte[] filler;

  private GarbageCollections() {}

  static long count() {
    return COUNT.get();
  }

  /** Whether a full collection would hold the program up only briefly, and so is the best kind. */
  static boolean isFullQuick() {
    return !isFullIgnored && JavaHeap.usedBytes() <= SMALL_HEAP;
  }

  static void requestFull() {
    COUNT.incrementAndGet();
    System.gc();
  }

  /** Goes on while each collection lets go of more. */
  static void full() {
    Collector.takeExpectation();
    int passes = 0;
    do {
      ReferenceQueue<Object> probes = new ReferenceQueue<>();
      WeakReference<Object> probe = new WeakReference<>(new Object(), probes);
      requestFull();
      isFullIgnored = !probe.refersTo(null);
      awaitFrees(probe, probes);
    } while (Collector.takeExpectation() && ++passes < MOST_PASSES);
  }

  /** Runs young collections until {@code isEnough}, while they let go of more. Returns that. */
  static boolean youngUntil(BooleanSupplier isEnough) {
    Collector.takeExpectation();
    int passes = 0;
    while (young()) {
      if (isEnough.getAsBoolean()) {
        return true;
      }
      if (!Collector.takeExpectation() || ++passes == MOST_PASSES) {
        break;
      }
    }
    return false;
  }

  /**
   * Java cannot ask for a young collection, so this fills the young generation with garbage. It
   * returns false if that is too large to be worth it, or would take memory past its limit.
   */
  static boolean young() {
    if (HotSpot.isAlwaysConcurrent()) {
      return false;
    }
    ReferenceQueue<Object> probes = new ReferenceQueue<>();
    WeakReference<Object> probe = new WeakReference<>(new Object(), probes);
    long used = JavaHeap.usedBytes();
    long left = Math.max(USUAL_FILLING, 2 * used);
    try {
      for (int i = 1; !probe.refersTo(null); i++, left -= FILLER_BYTES) {
        filler = new byte[FILLER_BYTES];
        if (i % FILLERS_BETWEEN_CHECKS == 0) {
          long before = used;
          used = JavaHeap.usedBytes();
          // The probe stays if there was so much to keep that it went to the old generation.
          if (used < before) {
            break;
          }
          if (left < 0 || MemoryLimits.exceedsPhysicalLimit(Host.SYSTEM.residentBytes())) {
            return false;
          }
        }
      }
    } finally {
      filler = null;
    }
    COUNT.incrementAndGet();
    awaitFrees(probe, probes);
    return true;
  }

  static boolean canBeConcurrent() {
    return HotSpot.canMarkConcurrently();
  }

  /**
   * Returns false if the JVM has no such cycle, or if the wait for it was given up.
   *
   * @param meanwhile passes a little time, and returns whether to go on waiting
   */
  static boolean concurrent(BooleanSupplier meanwhile) {
    if (!HotSpot.markConcurrently(meanwhile)) {
      return false;
    }
    COUNT.incrementAndGet();
    Collector.flush();
    return true;
  }

  /** The JVM queues what it has found on a thread of its own, and does not say when it is done. */
  private static void awaitFrees(WeakReference<Object> probe, ReferenceQueue<Object> probes) {
    while (probe.refersTo(null) && probes.poll() == null) {
      Brake.nap();
    }
    // What later collections find must not keep this going.
    long end = Shift.freed() + Ledger.roughCount();
    for (int quiet = 0; quiet < QUIET_NAPS && Shift.freed() < end; ) {
      long before = Shift.freed();
      Brake.nap();
      Collector.flush();
      quiet = Shift.freed() == before ? quiet + 1 : 0;
    }
  }
}
