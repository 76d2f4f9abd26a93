package org.sunda.internal.call;

import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Memory;
import org.sunda.internal.Wrappers;

/** Reads {@code sunda::Text}, and the strings in typed pointers. */
final class Texts {
  static final long BYTES = 3 * Long.BYTES;

  private Texts() {}

  static void write(long text, long data, long length) {
    Memory.putLong(text, data);
    Memory.putLong(text + Long.BYTES, length);
    Memory.putLong(text + 2 * Long.BYTES, 0);
  }

  static long data(long text) {
    return Memory.getLong(text);
  }

  static long length(long text) {
    return Memory.getLong(text + Long.BYTES);
  }

  static long change(long text) {
    return Memory.getLong(text + 2 * Long.BYTES);
  }

  static String decode(long address, long length) {
    byte[] bytes = Memory.segment(address, length).toArray(ValueLayout.JAVA_BYTE);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Returns the elements from {@code address}, the pointer's position, to its limit or a zero. */
  static long lengthOf(Pointer text, long address) {
    if (address == 0) {
      return 0;
    }
    long limit = Wrappers.limit(text);
    if (limit > 0) {
      return Math.max(0, limit - Wrappers.position(text));
    }
    int unit = text.sizeof();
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
