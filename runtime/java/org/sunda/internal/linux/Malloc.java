package org.sunda.internal.linux;

import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** The memory that the process's allocator has been given back, and keeps for reuse. */
final class Malloc {
  private static final int MALLINFO_FIELDS = 10;
  private static final int FORDBLKS = 8;
  // The number stands for every arena.
  private static final String JEMALLOC_PURGE = "arena.4096.purge";

  /** How allocators that replace glibc's are told to give memory back. */
  private enum Release {
    TCMALLOC("MallocExtension_ReleaseFreeMemory", 0),
    MIMALLOC("mi_collect", 1);

    private final String symbol;
    private final long argument;

    Release(String symbol, long argument) {
      this.symbol = symbol;
      this.argument = argument;
    }
  }

  private Malloc() {}

  /** Gives free memory back to the system, and returns whether there may have been any. */
  static boolean trim() {
    boolean hasReleased = purgeJemalloc();
    for (Release release : Release.values()) {
      long function = Libc.findOrZero(release.symbol);
      if (function != 0) {
        Native.call(function, release.argument);
        hasReleased = true;
      }
    }
    long function = Libc.findOrZero("malloc_trim");
    return (function != 0 && (int) Native.call(function, 0) != 0) || hasReleased;
  }

  private static boolean purgeJemalloc() {
    long mallctl = Libc.findOrZero("mallctl");
    if (mallctl == 0) {
      return false;
    }
    long name = Libc.newString(JEMALLOC_PURGE);
    try {
      return (int) Native.call(mallctl, name, 0, 0, 0, 0) == 0;
    } finally {
      Memory.free(name);
    }
  }

  /**
   * Returns the size of all free blocks, trimmed or not, if the allocator tells. It walks them, so
   * it is not quick.
   */
  static long idleBytes() {
    long function = Libc.findOrZero("mallinfo2");
    return function == 0 ? 0 : Native.BACKEND.callForStruct(function, MALLINFO_FIELDS)[FORDBLKS];
  }
}
