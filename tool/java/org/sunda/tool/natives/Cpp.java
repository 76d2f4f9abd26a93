package org.sunda.tool.natives;

import java.util.ArrayList;
import java.util.List;
import org.sunda.tool.natives.Natives.Piece;

/** C++ text around holes. An annotation's text is only ever joined to more. */
record Cpp(List<Piece> pieces) {
  private static final int NO_HOLE = -3;

  static final Cpp EMPTY = new Cpp(List.of());

  /** What a conversion converts, or a call's receiver. */
  static final Cpp SUBJECT = argument(-1);

  /** What a method with {@code @Raw} needs to reach JNI. */
  static final Cpp RAW_CALL = argument(-2);

  static Cpp argument(int index) {
    return new Cpp(List.of(new Piece("", index)));
  }

  /** Each part is a String or a Cpp. */
  static Cpp of(Object... parts) {
    List<Piece> pieces = new ArrayList<>();
    for (Object part : parts) {
      if (part instanceof Cpp cpp) {
        pieces.addAll(cpp.pieces);
      } else {
        pieces.add(new Piece((String) part, NO_HOLE));
      }
    }
    return new Cpp(pieces);
  }

  /** The arguments from one index to before another, with commas between. */
  static Cpp arguments(int from, int to) {
    Cpp list = EMPTY;
    for (int i = from; i < to; i++) {
      list = of(list, i == from ? "" : ", ", argument(i));
    }
    return list;
  }

  /** An empty type leaves it as it is. */
  Cpp castTo(String type) {
    if (type.isEmpty()) {
      return this;
    }
    boolean isWhole = type.startsWith("(") && type.endsWith(")");
    return of("(", isWhole ? type : "(" + type + ")", this, ")");
  }

  Cpp in(String function) {
    return of(function, "(", this, ")");
  }

  Cpp dereferenced() {
    return of("(*", this, ")");
  }
}
