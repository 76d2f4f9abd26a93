package org.sunda.internal.platform;

/**
 * Estimates how much of resident memory is the Java heap. The JVM says only what is in use and what
 * is committed, and a committed page is not resident until it is touched.
 *
 * <p>So each change of resident memory is put down to the heap as far as the heap can explain it.
 * If 30 MB more are resident and Java has allocated 10 MB, the other 20 MB are native. A garbage
 * collection explains any growth, since it copies objects to new pages.
 */
public final class JavaHeap {
  // A thread takes a block of the heap at once, and touches it later.
  private static final long MOST_UNTOUCHED = 16L << 20;
  // The collections of a smaller heap copy too little to start JMX's classes for.
  private static final long WORTH_COUNTING = 128L << 20;

  private long estimate;
  private long resident;
  private long used;
  private long mostUsed;
  private long untouched;
  private long collections;
  private boolean hadCollected;

  public JavaHeap(long resident) {
    this.resident = resident;
    used = usedBytes();
    mostUsed = used;
    estimate = Math.min(resident, ceiling());
  }

  /** Returns the size of all objects, of which some may be garbage. */
  public static long usedBytes() {
    Runtime runtime = Runtime.getRuntime();
    return Math.max(0, runtime.totalMemory() - runtime.freeMemory());
  }

  /** Returns the heap's part of {@code residentNow}. One thread at a time may call this. */
  public long partOf(long residentNow) {
    long usedNow = usedBytes();
    long growth = residentNow - resident;
    // One that has only just ended may have come after resident memory was read.
    boolean hasCollected = hadCollected;
    hadCollected = hasCollectedSinceLast(usedNow);
    hasCollected |= hadCollected;
    untouched = Math.min(untouched, MOST_UNTOUCHED) + Math.max(0, usedNow - used);
    resident = residentNow;
    used = usedNow;
    mostUsed = Math.max(mostUsed, usedNow);

    long gap = ceiling() - estimate;
    if (growth > 0 && gap > 0) {
      long explained = Math.min(gap, hasCollected ? growth : Math.min(growth, untouched));
      untouched = Math.max(0, untouched - explained);
      estimate += explained;
    } else if (growth < 0 && gap < 0) {
      estimate += Math.max(growth, gap);
    }
    estimate = Math.max(estimate, Math.min(usedNow, residentNow));
    return estimate;
  }

  private boolean hasCollectedSinceLast(long usedNow) {
    long before = collections;
    collections = mostUsed > WORTH_COUNTING ? HotSpot.collections() : 0;
    // The count is needed too, since the heap does not shrink when nearly all of it survives.
    return usedNow < used || collections != before;
  }

  private long ceiling() {
    long pages = Math.min(Runtime.getRuntime().totalMemory(), 2 * mostUsed);
    // The garbage collector's own tables grow with it.
    return pages + pages / 16;
  }
}
