package org.sunda.internal.call;

import java.lang.foreign.MemorySegment;
import org.sunda.internal.Memory;

/** Copies between native memory and an array of any primitive. */
final class PrimitiveArrays {
  private PrimitiveArrays() {}

  static long bytes(Object array) {
    return array instanceof boolean[] flags ? flags.length : segmentOf(array).byteSize();
  }

  static void copyOut(Object array, long address) {
    if (array instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        Memory.putBoolean(address + i, flags[i]);
      }
    } else {
      MemorySegment source = segmentOf(array);
      Memory.segment(address, source.byteSize()).copyFrom(source);
    }
  }

  static void copyIn(long address, Object array) {
    if (array instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        flags[i] = Memory.getBoolean(address + i);
      }
    } else {
      MemorySegment target = segmentOf(array);
      target.copyFrom(Memory.segment(address, target.byteSize()));
    }
  }

  /** A segment cannot cover a {@code boolean[]}. A pattern switch would be slow to start. */
  static MemorySegment segmentOf(Object array) {
    if (array instanceof byte[] values) {
      return MemorySegment.ofArray(values);
    } else if (array instanceof int[] values) {
      return MemorySegment.ofArray(values);
    } else if (array instanceof long[] values) {
      return MemorySegment.ofArray(values);
    } else if (array instanceof float[] values) {
      return MemorySegment.ofArray(values);
    } else if (array instanceof double[] values) {
      return MemorySegment.ofArray(values);
    } else if (array instanceof short[] values) {
      return MemorySegment.ofArray(values);
    }
    return MemorySegment.ofArray((char[]) array);
  }
}
