package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;

/** Measures the strings in typed pointers. */
final class Texts {
  private Texts() {}

  /** Returns the elements from {@code address}, the pointer's position, to its limit or a zero. */
  static long lengthOf(Pointer text, long address) {
    if (address == 0) {
      return 0;
    }
    if (Wrappers.limit(text) > 0) {
      return Lengths.toLimit(text, "the string");
    }
    if (Args.BOUNDS.bytesLeft(text) == 0) {
      return 0;
    }
    Checks.terminated(text, "the string");
    return unitsBeforeZero(address, text.sizeof());
  }

  static long unitsBeforeZero(long address, long unit) {
    if (unit == 1) {
      return Memory.strlen(address);
    }
    long length = 0;
    while (unit == 2
        ? Memory.getShort(address + 2 * length) != 0
        : Memory.getInt(address + 4 * length) != 0) {
      length++;
    }
    return length;
  }
}
