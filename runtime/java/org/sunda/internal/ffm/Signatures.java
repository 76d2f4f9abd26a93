package org.sunda.internal.ffm;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads the signature of a C function pointer, as the back end takes it. */
final class Signatures {
  private Signatures() {}

  static FunctionDescriptor parse(String signature) {
    int colon = signature.indexOf(':');
    MemoryLayout[] parameters =
        list(CharBuffer.wrap(signature.substring(colon + 1))).toArray(MemoryLayout[]::new);
    return signature.charAt(0) == 'V'
        ? FunctionDescriptor.ofVoid(parameters)
        : FunctionDescriptor.of(layoutOf(CharBuffer.wrap(signature)), parameters);
  }

  private static List<MemoryLayout> list(CharBuffer letters) {
    List<MemoryLayout> layouts = new ArrayList<>();
    while (letters.hasRemaining() && letters.charAt(0) != ')') {
      layouts.add(layoutOf(letters));
    }
    return layouts;
  }

  private static MemoryLayout layoutOf(CharBuffer letters) {
    return switch (letters.get()) {
      case '(' -> struct(letters);
      case 'Z' -> ValueLayout.JAVA_BOOLEAN;
      case 'B' -> ValueLayout.JAVA_BYTE;
      case 'C' -> ValueLayout.JAVA_CHAR;
      case 'S' -> ValueLayout.JAVA_SHORT;
      case 'I' -> ValueLayout.JAVA_INT;
      case 'F' -> ValueLayout.JAVA_FLOAT;
      case 'D' -> ValueLayout.JAVA_DOUBLE;
      default -> ValueLayout.JAVA_LONG;
    };
  }

  private static MemoryLayout struct(CharBuffer letters) {
    List<MemoryLayout> padded = new ArrayList<>();
    long end = 0;
    long alignment = 1;
    for (MemoryLayout member : list(letters)) {
      end = pad(padded, end, member.byteAlignment()) + member.byteSize();
      padded.add(member);
      alignment = Math.max(alignment, member.byteAlignment());
    }
    pad(padded, end, alignment);
    letters.position(letters.position() + 1);
    return MemoryLayout.structLayout(padded.toArray(MemoryLayout[]::new));
  }

  private static long pad(List<MemoryLayout> members, long end, long alignment) {
    long padding = Math.floorMod(-end, alignment);
    if (padding != 0) {
      members.add(MemoryLayout.paddingLayout(padding));
    }
    return end + padding;
  }
}
