package org.sunda.internal.ownership;

/**
 * The {@link Cleanup}s on the Java heap. A dropped object's stays until the object is freed, so the
 * JVM's own collection of a full heap would come too late. Nor does a young one find those that it
 * has moved to the old generation.
 */
final class RecordBudget extends Budget {
  // So many take about a fifth of the heap.
  private static final long USUAL_ROOM = Runtime.getRuntime().maxMemory() / 1024;

  // Since the last collection began. Threads make more as soon as some are freed, so this is what
  // tells how many survived. A race only loses one reading.
  private volatile long fewest;

  RecordBudget() {
    restart(0);
  }

  @Override
  long measure() {
    long count = Ledger.roughTracked();
    if (count < fewest) {
      fewest = count;
    }
    return count;
  }

  @Override
  void beforeCollection() {
    fewest = Ledger.roughTracked();
  }

  /** Each collection would otherwise add room for what was made during it. */
  @Override
  void settle(boolean wasThorough, boolean hasFreed) {
    restart(Math.min(measure(), fewest));
  }

  @Override
  long roomAbove(long used) {
    return USUAL_ROOM;
  }
}
