package org.bytedeco.javacpp;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.ownership.Layout;
import org.sunda.internal.ownership.Layouts;

/** Sizes and field offsets: from a generated class's layout, or else from a table. */
final class Sizes {
  private static final String SIZE = "sizeof";

  private static final ClassValue<Map<String, Integer>> TABLES =
      new ClassValue<>() {
        @Override
        protected Map<String, Integer> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Sizes() {}

  static void put(Class<?> type, String member, int offset) {
    TABLES.get(type).put(member, offset);
  }

  /** Runs the static initialiser, which is where a class makes its sizes known. */
  static Class<?> initialized(Class<?> type) {
    try {
      return Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException hiddenClass) {
      return type;
    }
  }

  /** Returns the size of a C++ pointer for a class of unknown size, as JavaCPP does. */
  static int sizeOf(Class<?> type) {
    Layout layout = Layouts.find(type);
    if (layout != null) {
      return Math.toIntExact(layout.size());
    }
    int size = lookUp(type, SIZE);
    return size >= 0 ? size : Long.BYTES;
  }

  static int offsetOf(Class<?> type, String member) {
    if (member.equals(SIZE)) {
      return sizeOf(type);
    }
    Layout layout = Layouts.find(type);
    return layout != null ? Math.toIntExact(layout.offsetOf(member)) : lookUp(type, member);
  }

  private static int lookUp(Class<?> type, String member) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Integer offset = TABLES.get(each).get(member);
      if (offset != null) {
        return offset;
      }
    }
    return -1;
  }
}
