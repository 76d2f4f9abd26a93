package org.sunda.internal.ownership;

import org.sunda.internal.memory.Threads;

/**
 * Chooses the home of a new object: see {@link Occupancy}. A thread whose objects are closed by
 * others, as a producer's are, gives them none for a while, so that each close needs no fence.
 */
final class Homes {
  private static final int THREAD_GROUPS = 64;
  // One count to a cache line.
  private static final int SPACING = 16;
  private static final int HOMELESS_OBJECTS = 1024;
  private static final int[] HOMELESS_TO_COME = new int[THREAD_GROUPS * SPACING];

  private Homes() {}

  /**
   * Returns a thread id, or zero for no home. Either answer is safe, so threads may race on the
   * counts.
   */
  static long ofNewObject() {
    long current = Threads.currentId();
    int index = indexOf(current);
    if (HOMELESS_TO_COME[index] <= 0) {
      return current;
    }
    HOMELESS_TO_COME[index]--;
    return 0;
  }

  static void noteContention(long home) {
    // It takes a run of them: one server object that is shared says nothing of the next.
    int index = indexOf(home);
    if (++HOMELESS_TO_COME[index + 1] % SPACING == 0) {
      HOMELESS_TO_COME[index] = HOMELESS_OBJECTS;
    }
  }

  private static int indexOf(long thread) {
    return ((int) thread & (THREAD_GROUPS - 1)) * SPACING;
  }
}
