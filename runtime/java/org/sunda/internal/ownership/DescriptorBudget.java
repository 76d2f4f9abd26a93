package org.sunda.internal.ownership;

import org.sunda.internal.platform.OpenFiles;

/** Descriptors or handles, which dropped objects can use up long before their memory shows. */
final class DescriptorBudget extends Budget {
  private static final long USUAL_ROOM = 2048;
  private static final long LEAST_ROOM = 4;

  final OpenFiles files;
  private volatile long limit = -1;

  DescriptorBudget(OpenFiles files) {
    this.files = files;
  }

  @Override
  long measure() {
    long count = files.count();
    if (limit != files.limit()) {
      limit = files.limit();
      restart(count);
    }
    return count;
  }

  /** Half of what is open, but at most half of the way to the limit. */
  @Override
  long roomAbove(long used) {
    long room = Math.min(Math.max(USUAL_ROOM, used / 2), (files.limit() - used) / 2);
    return Math.max(room, LEAST_ROOM);
  }

  @Override
  boolean isRunningOut(long used) {
    return files.limit() - used < USUAL_ROOM / 4;
  }

  @Override
  long afterFrees(boolean mustBeExact) {
    files.recount();
    return 0;
  }
}
