package org.sunda.internal.ownership;

import org.sunda.internal.platform.Host;

/**
 * Holds back the threads that make objects, while frees catch up. Short of a limit it only slows
 * them down: a collection can take seconds, and no thread should stand still for so long.
 */
final class Brake {
  enum Force {
    NONE,
    /** After each wait, threads run for a moment. */
    LIGHT,
    /** Each object waits, but not for long. */
    FIRM,
    /** Each object waits for as long as others are being freed. */
    FULL
  }

  static final long LONGEST_WAIT_NANOS = 50_000_000;
  private static final long BREAK_NANOS = 2_000_000;
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final long NAP_MICROS = 500;
  // The records of so many objects take about a twentieth of the heap.
  private static final long MANY_OBJECTS = Runtime.getRuntime().maxMemory() / 2048;

  private static volatile long breakEndsAt = System.nanoTime();

  private Brake() {}

  static void apply() {
    Force force = force();
    if (force == Force.NONE || Shift.isTakenHere()) {
      return;
    }
    long start = System.nanoTime();
    long freed = Shift.freed();
    long freedAt = start;
    for (long now = start; force != Force.NONE; now = System.nanoTime(), force = force()) {
      if (freed != Shift.freed()) {
        freed = Shift.freed();
        freedAt = now;
      }
      if (force == Force.LIGHT && now - breakEndsAt < 0) {
        return;
      }
      if (force == Force.FULL ? now - freedAt > SECOND_NANOS : now - start > LONGEST_WAIT_NANOS) {
        breakEndsAt = now + BREAK_NANOS;
        return;
      }
      nap();
    }
  }

  private static Force force() {
    Force force = Governor.force();
    // The records of unfreed objects could fill the Java heap before resident memory shows it.
    boolean isBacklog = Collector.isBehind() && Ledger.roughCount() > MANY_OBJECTS;
    return isBacklog && force != Force.FULL ? Force.FIRM : force;
  }

  static void nap() {
    Host.SYSTEM.sleep(NAP_MICROS);
  }
}
