package org.sunda.internal.call;

import java.lang.reflect.Array;
import org.sunda.internal.memory.Native;

/**
 * The arguments of a critical call that is given Java's own arrays, which cannot move during it.
 * Only the back end knows what their objects are.
 */
public final class InPlace {
  private InPlace() {}

  /** For an array that C++ uses at least {@code count} elements of. */
  public static Object array(Object array, long count, String name) {
    if (array == null) {
      return word(0);
    }
    Args.requireRoom(Array.getLength(array), count, name);
    return Native.BACKEND.inPlaceArray(array);
  }

  /** For any other argument of such a call. */
  public static Object word(long word) {
    return Native.BACKEND.inPlaceWord(word);
  }
}
