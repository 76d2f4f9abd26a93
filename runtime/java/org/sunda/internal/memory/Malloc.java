package org.sunda.internal.memory;

/** The memory that glibc's allocator has been given back, and keeps for reuse. */
public final class Malloc {
  private static final int MALLINFO_FIELDS = 10;
  private static final int FORDBLKS = 8;

  private Malloc() {}

  /** Gives free memory back to the system, and returns whether there was any. */
  public static boolean trim() {
    long function = Libc.findOrZero("malloc_trim");
    return function != 0 && (int) Native.call(function, 0) != 0;
  }

  /** Returns the size of all free blocks, trimmed or not. It walks them, so it is not quick. */
  public static long idleBytes() {
    long function = Libc.findOrZero("mallinfo2");
    return function == 0 ? 0 : Native.BACKEND.callForStruct(function, MALLINFO_FIELDS)[FORDBLKS];
  }
}
