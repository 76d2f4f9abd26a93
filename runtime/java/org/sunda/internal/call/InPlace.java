package org.sunda.internal.call;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;

/**
 * The arguments of a critical call that is given Java's own arrays, which cannot move during it.
 */
public final class InPlace {
  private InPlace() {}

  /** For an array that C++ uses at least {@code count} elements of. */
  public static MemorySegment array(Object array, long count, String name) {
    if (array == null) {
      return MemorySegment.NULL;
    }
    Args.requireRoom(Array.getLength(array), count, name);
    return PrimitiveArrays.segmentOf(array);
  }

  /** Every argument is a segment, so that one handle serves wherever the arrays are among them. */
  public static MemorySegment word(long word) {
    return MemorySegment.ofAddress(word);
  }
}
