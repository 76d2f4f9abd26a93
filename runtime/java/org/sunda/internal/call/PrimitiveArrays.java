package org.sunda.internal.call;

import java.lang.reflect.Array;
import org.sunda.internal.memory.Memory;

/**
 * Copies between native memory and an array of any primitive. A pattern switch would start slowly.
 */
final class PrimitiveArrays {
  private PrimitiveArrays() {}

  static long bytes(Object array) {
    return (long) Array.getLength(array) * elementSize(array);
  }

  static int elementSize(Object array) {
    if (array instanceof byte[] || array instanceof boolean[]) {
      return 1;
    } else if (array instanceof int[] || array instanceof float[]) {
      return Integer.BYTES;
    }
    return array instanceof long[] || array instanceof double[] ? Long.BYTES : Short.BYTES;
  }

  static void copyOut(Object array, long address) {
    if (array instanceof byte[] values) {
      Memory.write(address, values, 0, values.length);
    } else if (array instanceof int[] values) {
      Memory.write(address, values, 0, values.length);
    } else if (array instanceof long[] values) {
      Memory.write(address, values, 0, values.length);
    } else if (array instanceof float[] values) {
      Memory.write(address, values, 0, values.length);
    } else if (array instanceof double[] values) {
      Memory.write(address, values, 0, values.length);
    } else if (array instanceof short[] values) {
      Memory.write(address, values, 0, values.length);
    } else if (array instanceof char[] values) {
      Memory.write(address, values, 0, values.length);
    } else {
      Memory.write(address, (boolean[]) array, 0, Array.getLength(array));
    }
  }

  static void copyIn(long address, Object array) {
    if (array instanceof byte[] values) {
      Memory.read(address, values, 0, values.length);
    } else if (array instanceof int[] values) {
      Memory.read(address, values, 0, values.length);
    } else if (array instanceof long[] values) {
      Memory.read(address, values, 0, values.length);
    } else if (array instanceof float[] values) {
      Memory.read(address, values, 0, values.length);
    } else if (array instanceof double[] values) {
      Memory.read(address, values, 0, values.length);
    } else if (array instanceof short[] values) {
      Memory.read(address, values, 0, values.length);
    } else if (array instanceof char[] values) {
      Memory.read(address, values, 0, values.length);
    } else {
      Memory.read(address, (boolean[]) array, 0, Array.getLength(array));
    }
  }
}
