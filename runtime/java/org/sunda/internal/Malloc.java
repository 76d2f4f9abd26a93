package org.sunda.internal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;

/** The memory that glibc's allocator has been given back, and keeps for reuse. */
public final class Malloc {
  private static final int MALLINFO_FIELDS = 10;
  private static final int FORDBLKS = 8;

  /** Linked on first use, which most programs never reach. */
  private static final class Mallinfo {
    static final MethodHandle HANDLE = link();

    @SuppressWarnings("restricted")
    private static MethodHandle link() {
      long function = Libc.findOrZero("mallinfo2");
      MemoryLayout result =
          MemoryLayout.structLayout(MemoryLayout.sequenceLayout(MALLINFO_FIELDS, JAVA_LONG));
      return function == 0
          ? null
          : Linker.nativeLinker()
              .downcallHandle(MemorySegment.ofAddress(function), FunctionDescriptor.of(result));
    }
  }

  private Malloc() {}

  /** Gives free memory back to the system, and returns whether there was any. */
  public static boolean trim() {
    long function = Libc.findOrZero("malloc_trim");
    return function != 0 && (int) Downcalls.call(function, 0) != 0;
  }

  /** Returns the size of all free blocks, trimmed or not. It walks them, so it is not quick. */
  static long idleBytes() {
    if (Mallinfo.HANDLE == null) {
      return 0;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment info = (MemorySegment) Mallinfo.HANDLE.invokeExact((SegmentAllocator) arena);
      return info.getAtIndex(JAVA_LONG, FORDBLKS);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
