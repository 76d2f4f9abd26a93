package org.sunda.internal.ownership;

import org.sunda.internal.memory.OpenFiles;

/** File descriptors, which dropped objects can use up long before their memory shows. */
final class DescriptorBudget extends Budget {
  private static final long USUAL_ROOM = 2048;
  private static final long LEAST_ROOM = 4;

  private volatile long limit = -1;

  @Override
  long measure() {
    long count = OpenFiles.count();
    if (limit != OpenFiles.limit()) {
      limit = OpenFiles.limit();
      restart(count);
    }
    return count;
  }

  /** Half of what is open, but at most half of the way to the limit. */
  @Override
  long roomAbove(long used) {
    long room = Math.min(Math.max(USUAL_ROOM, used / 2), (OpenFiles.limit() - used) / 2);
    return Math.max(room, LEAST_ROOM);
  }

  @Override
  long afterFrees(boolean mustBeExact) {
    OpenFiles.recount();
    return 0;
  }
}
