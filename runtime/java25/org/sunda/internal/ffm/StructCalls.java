package org.sunda.internal.ffm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Calls functions that return a struct of words. */
final class StructCalls {
  private static final Map<Integer, MethodHandle> BY_WORDS = new ConcurrentHashMap<>();

  private StructCalls() {}

  static long[] call(long function, int words) {
    MethodHandle handle = BY_WORDS.computeIfAbsent(words, StructCalls::link);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment target = MemorySegment.ofAddress(function);
      MemorySegment result = (MemorySegment) handle.invokeExact(target, (SegmentAllocator) arena);
      return result.toArray(JAVA_LONG);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(int words) {
    MemoryLayout result = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(words, JAVA_LONG));
    return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(result));
  }
}
