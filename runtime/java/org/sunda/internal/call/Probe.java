package org.sunda.internal.call;

import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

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

  /** Linux's {@code process_vm_readv}, which fails where a load would fault. */
  private static final class Kernel {
    static final long READ = Libc.findOrZero("process_vm_readv");
    static final long PROCESS = ProcessHandle.current().pid();
    // A sandbox may forbid it, which shows in that not even code can be read.
    static final boolean IS_USABLE = READ != 0 && canRead(READ);

    static boolean canRead(long address) {
      try (Scratch scratch = Scratch.open()) {
        // Two ranges, each an address and a length, and then the byte that is read.
        long ranges = scratch.allocate(5L * Long.BYTES);
        Memory.putLong(ranges, ranges + 4L * Long.BYTES);
        Memory.putLong(ranges + Long.BYTES, 1);
        Memory.putLong(ranges + 2L * Long.BYTES, address);
        Memory.putLong(ranges + 3L * Long.BYTES, 1);
        return Native.call(READ, PROCESS, ranges, 1, ranges + 2L * Long.BYTES, 1, 0) == 1;
      }
    }
  }

  private Probe() {}

  /** Returns the word or {@link #GONE}. {@code blockBytes} is the size of what it is in. */
  static long word(long address, long blockBytes) {
    if (!NodeWalk.isPlausible(address)) {
      return GONE;
    }
    long page = address >>> PAGE_BITS;
    long entry = System.nanoTime() >>> TICK_BITS << (ADDRESS_BITS - PAGE_BITS) | page;
    int index = (int) (page % PAGES.length);
    // A large block may go back to the system the moment that it is freed.
    if (PAGES[index] != entry || blockBytes > PAGE_BYTES) {
      if (Kernel.IS_USABLE && !Kernel.canRead(address)) {
        return GONE;
      }
      PAGES[index] = entry;
    }
    return Memory.getLong(address);
  }
}
