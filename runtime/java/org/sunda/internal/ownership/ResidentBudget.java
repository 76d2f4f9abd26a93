package org.sunda.internal.ownership;

import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.JavaHeap;
import org.sunda.internal.platform.MemoryQuota;

/** Resident memory, without the Java heap: no free makes that smaller. */
final class ResidentBudget extends Budget {
  private static final long USUAL_ROOM = 256L << 20;
  private static final long LEAST_ROOM = 8L << 20;
  private static final long PROBING_ROOM = 32L << 20;

  private final PoolBudget pool;
  private JavaHeap heap;
  private volatile long heapBytes;
  private volatile long resident;
  // The least in use since malloc last gave memory back.
  private volatile long floor = Long.MAX_VALUE;
  private volatile long idleBefore;

  ResidentBudget(PoolBudget pool) {
    this.pool = pool;
  }

  @Override
  synchronized long measure() {
    resident = Host.SYSTEM.residentBytes();
    if (heap == null) {
      heap = new JavaHeap(resident);
    }
    heapBytes = heap.partOf(resident);
    floor = Math.min(floor, resident - heapBytes);
    return resident - heapBytes;
  }

  /** Whether all resident memory, the heap too, was over its limit when last measured. */
  boolean isOverLimit() {
    return MemoryLimits.exceedsPhysicalLimit(resident);
  }

  @Override
  long roomAbove(long used) {
    return pool.isProbing() ? Math.min(PROBING_ROOM, usualRoomAbove(used)) : usualRoomAbove(used);
  }

  /**
   * Half of what is in use, but at most half of the way to a limit. A larger heap gets more, since
   * each collection of it costs more.
   */
  private long usualRoomAbove(long used) {
    long room = Math.max(USUAL_ROOM, Math.max(used / 2, heapBytes / 8));
    return Math.max(LEAST_ROOM, Math.min(room, distanceToLimit(used) / 2));
  }

  private long distanceToLimit(long used) {
    long distance = Long.MAX_VALUE;
    for (long limit : new long[] {MemoryLimits.maxPhysicalBytes(), MemoryQuota.usableBytes()}) {
      if (limit > used + heapBytes) {
        distance = Math.min(distance, limit - used - heapBytes);
      }
    }
    return distance;
  }

  @Override
  boolean isTight(long used) {
    return distanceToLimit(used) < Math.max(2 * USUAL_ROOM, used / 2);
  }

  /** The heap's part is an estimate, whose error is no reason to look through all of it. */
  @Override
  long uncertainty() {
    return pool.isProbing() ? 0 : heapBytes / 4;
  }

  @Override
  void beforeCollection() {
    idleBefore = Host.SYSTEM.idleMallocBytes();
  }

  /**
   * What malloc keeps of the freed memory is still resident but counts as room: giving it back each
   * time would make the program fault it all in again.
   */
  @Override
  long afterFrees(boolean mustBeExact) {
    long used = measure();
    long reusable =
        mustBeExact
            ? 0
            : Math.max(0, Math.min(Host.SYSTEM.idleMallocBytes() - idleBefore, resident));
    // Malloc is locked while it gives memory back, so that is done before there is a lot.
    boolean isMuch = reusable > Math.max(2 * USUAL_ROOM, used - reusable);
    if (mustBeExact || isMuch || used > floor + usualRoomAbove(floor) * 3 / 2 || isOverLimit()) {
      Host.SYSTEM.trimMalloc();
      floor = measure();
      idleBefore = Host.SYSTEM.idleMallocBytes();
      return 0;
    }
    return reusable;
  }
}
