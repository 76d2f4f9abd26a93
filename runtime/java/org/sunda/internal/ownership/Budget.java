package org.sunda.internal.ownership;

import org.sunda.internal.memory.Malloc;
import org.sunda.internal.platform.MemoryQuota;
import org.sunda.internal.platform.PhysicalMemory;

/**
 * How far resident memory may grow before the next collection. The room is in proportion to what
 * survived the last one, so a program that holds all it makes sees few of them.
 */
final class Budget implements Runnable {
  private static final long USUAL_ROOM = 256L << 20;
  private static final long LEAST_ROOM = 8L << 20;

  private volatile long trigger;
  private volatile long room;
  // Resident memory when it was last known to hold no garbage.
  private volatile long floor;

  Budget(long resident) {
    floor = resident;
    room = roomAbove(resident);
    trigger = resident + room;
  }

  /** Half of what is in use, but at most half of the way to a limit. */
  private static long roomAbove(long used) {
    long room = Math.max(USUAL_ROOM, used / 2);
    for (long limit : new long[] {MemoryLimits.maxPhysicalBytes(), MemoryQuota.usableBytes()}) {
      if (limit > used) {
        room = Math.min(room, (limit - used) / 2);
      }
    }
    return Math.max(room, LEAST_ROOM);
  }

  /** Whether a collection is due. Not for use during one. */
  boolean isSpent(long resident) {
    floor = Math.min(floor, resident);
    if (resident + room < trigger) {
      room = roomAbove(resident);
      trigger = Math.min(trigger, resident + room);
    }
    return resident > trigger;
  }

  /** Whether memory has gone on growing during a collection, too fast to let it. */
  boolean isOverdrawn(long resident) {
    return resident > trigger + room / 8;
  }

  /**
   * Collects, and sets the next budget. What malloc keeps of the freed memory is still resident but
   * counts as room: giving it back each time would make the program fault it all in again.
   */
  @Override
  public void run() {
    long idleBefore = Malloc.idleBytes();
    Collector.collect();
    long used = PhysicalMemory.resident();
    long reusable = Math.clamp(Malloc.idleBytes() - idleBefore, 0, used);
    if (used > floor + roomAbove(floor) * 3 / 2 || MemoryLimits.exceedsPhysicalLimit(used)) {
      Malloc.trim();
      used = PhysicalMemory.resident();
      floor = used;
      reusable = 0;
    }
    room = roomAbove(used - reusable);
    trigger = used + Math.max(room - reusable, room / 16);
  }
}
