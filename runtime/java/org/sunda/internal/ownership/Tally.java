package org.sunda.internal.ownership;

/** A count of objects and their bytes, which one thread at a time may change. */
final class Tally {
  private static final int OBJECTS_BETWEEN_CHECKS = 256;

  long count;
  long bytes;
  long everAdded;
  private long bytesUntilCheck = MemoryLimits.BYTES_BETWEEN_CHECKS;

  // Keeps another thread's tally off this one's cache line.
  long padding0;
  long padding1;
  long padding2;
  long padding3;
  long padding4;
  long padding5;
  long padding6;

  /** Returns whether the limits are due to be checked. */
  boolean add(long size) {
    count++;
    everAdded++;
    bytes += size;
    bytesUntilCheck -= size;
    if (bytesUntilCheck > 0) {
      return false;
    }
    bytesUntilCheck = MemoryLimits.BYTES_BETWEEN_CHECKS;
    return true;
  }

  void subtract(long objects, long size) {
    count -= objects;
    bytes -= size;
  }

  /** Whether so many objects have been added that the collector's backlog should be looked at. */
  boolean isRound() {
    return (everAdded & (OBJECTS_BETWEEN_CHECKS - 1)) == 0;
  }
}
