package org.sunda.internal.ownership;

/**
 * The number of live objects, for when frees do not show in resident memory. A pool keeps what it
 * is given back, as do some allocators. That looks like live memory, which would earn more room
 * with each collection, without end.
 *
 * <p>Say that 64 objects took 256 MB, and freeing them gave nothing back. The next cycle is a
 * probe, with little room. If memory really is in use, that is gone after a few objects. But if
 * about 64 fit again, they came from a pool, and collections then come after each 48 objects. Ever
 * more rarely, another probe checks that this is still needed.
 */
final class PoolBudget extends Budget {
  private static final int FIRST_CYCLES = 4;
  private static final int FEWEST_OBJECTS = 2;

  private volatile long objectsPerCycle;
  private volatile long cyclesLeft;
  private volatile boolean isProbing;

  // One collection at a time uses these.
  private long cycles = FIRST_CYCLES;
  private long aliveAfterLast;
  private long made;
  private long expected;
  private boolean wasSpent;

  @Override
  long measure() {
    return Ledger.roughCount();
  }

  @Override
  long roomAbove(long used) {
    return objectsPerCycle;
  }

  @Override
  boolean applies() {
    return cyclesLeft > 0;
  }

  boolean isProbing() {
    return isProbing;
  }

  @Override
  void beforeCollection() {
    long alive = measure();
    made = alive - aliveAfterLast;
    wasSpent = isSpent(alive);
  }

  /** Decides what the next cycle is. Call this after the frees, and before anything is settled. */
  void review(Budget resident) {
    long alive = measure();
    boolean wereMostFreed = made >= FEWEST_OBJECTS && alive - aliveAfterLast < made / 2;
    aliveAfterLast = alive;
    if (wasSpent) {
      isProbing = --cyclesLeft == 0;
      return;
    }
    boolean isKept = wereMostFreed && !resident.isRelieved();
    if (isKept && isProbing && made >= expected / 2) {
      objectsPerCycle = made * 3 / 4;
      cyclesLeft = cycles;
      cycles *= 2;
      restart(alive);
    } else {
      cyclesLeft = 0;
      cycles = FIRST_CYCLES;
    }
    isProbing = isKept && !isProbing;
    expected = made;
  }
}
