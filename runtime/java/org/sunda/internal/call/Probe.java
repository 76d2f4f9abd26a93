package org.sunda.internal.call;

import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;

/**
 * Reads a word of a block that may have been freed, to learn whether it has. The kernel first says
 * whether the page is still there. That takes a microsecond, so its answer serves for a
 * millisecond.
 */
final class Probe {
  static final long PAGE_BYTES = 4096;

  /** What stands for a word that is no longer in memory. No pointer has this value. */
  static final long GONE = -1;

  private static final int PAGE_BITS = 12;
  private static final int TICK_BITS = 20;
  private static final int ADDRESS_BITS = 48;
  // Each has the number of a page that was there, and above that the tick when it was.
  private static final long[] PAGES = new long[1024];

  private Probe() {}

  /** Returns the word or {@link #GONE}. {@code blockBytes} is the size of what it is in. */
  static long word(long address, long blockBytes) {
    if (!NodeWalk.isPlausible(address)) {
      return GONE;
    }
    long page = address >>> PAGE_BITS;
    long entry = System.nanoTime() >>> TICK_BITS << (ADDRESS_BITS - PAGE_BITS) | page;
    int index = (int) (page % PAGES.length);
    // A large block may go back to the system the moment that it is freed. On Windows any may.
    if (PAGES[index] != entry || blockBytes > PAGE_BYTES || !Host.SYSTEM.marksFreedBlocks()) {
      if (!Host.SYSTEM.canRead(address)) {
        return GONE;
      }
      PAGES[index] = entry;
    }
    return Memory.getLong(address);
  }
}
