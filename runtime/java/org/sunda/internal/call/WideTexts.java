package org.sunda.internal.call;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.protocol.TextBlockStruct;

/**
 * Text of {@code wchar_t} as a String, for a jar on whose targets no one typed pointer fits it. A
 * {@code unit} is its size here: UTF-16 has 2, and UTF-32 has 4.
 */
public final class WideTexts {
  private WideTexts() {}

  /** Returns a copy that ends with a zero. */
  public static long cString(Scratch scratch, String value, long unit) {
    if (value == null) {
      return 0;
    }
    // A length that goes with a String is checked against its UTF-8, so there is room for that.
    int room = value.getBytes(StandardCharsets.UTF_8).length + 1;
    Object units =
        unit == Character.BYTES
            ? Arrays.copyOf(value.toCharArray(), room)
            : Arrays.copyOf(value.codePoints().toArray(), room);
    return scratch.in(units, 0, "the string");
  }

  public static long text(Scratch scratch, String value, long unit) {
    if (value == null) {
      return 0;
    }
    int length = unit == Character.BYTES ? value.length() : value.codePointCount(0, value.length());
    return scratch.textAt(cString(scratch, value, unit), length);
  }

  /** Reads up to a zero. */
  public static String read(long address, long unit) {
    return address == 0 ? null : decode(address, Texts.unitsBeforeZero(address, unit), unit);
  }

  /** Reads a {@link TextBlockStruct}, and frees it. */
  public static String take(Library library, long block, long unit) {
    try {
      return block == 0
          ? null
          : decode(block + TextBlockStruct.BYTES, TextBlockStruct.length(block), unit);
    } finally {
      library.free(block);
    }
  }

  private static String decode(long address, long length, long unit) {
    StringBuilder text = new StringBuilder();
    for (long at = address; at < address + length * unit; at += unit) {
      int point = unit == Character.BYTES ? (char) Memory.getShort(at) : Memory.getInt(at);
      text.appendCodePoint(Character.isValidCodePoint(point) ? point : 0xFFFD);
    }
    return text.toString();
  }
}
