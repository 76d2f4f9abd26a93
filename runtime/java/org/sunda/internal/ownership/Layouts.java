package org.sunda.internal.ownership;

/** The {@link Layout} of each generated class, which registers it in its static initialiser. */
public final class Layouts {
  /** Filled in later than it is made, when a lookup comes before the class's initialiser. */
  private static final class Entry {
    final Entry parent;
    volatile Layout layout;

    Entry(Entry parent) {
      this.parent = parent;
    }
  }

  private static final ClassValue<Entry> ENTRIES =
      new ClassValue<>() {
        @Override
        protected Entry computeValue(Class<?> type) {
          // An entry on Object would keep this class's loader alive.
          Class<?> parent = type.getSuperclass();
          return new Entry(parent == null || parent == Object.class ? null : get(parent));
        }
      };

  private Layouts() {}

  public static void register(Class<?> type, Layout layout) {
    ENTRIES.get(type).layout = layout;
  }

  /** Returns the layout of {@code type} or of its nearest superclass that has one, or null. */
  public static Layout find(Class<?> type) {
    for (Entry entry = ENTRIES.get(type); entry != null; entry = entry.parent) {
      Layout layout = entry.layout;
      if (layout != null) {
        return layout;
      }
    }
    return null;
  }
}
