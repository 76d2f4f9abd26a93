package org.sunda.internal.platform;

import java.lang.reflect.Field;

/** Knows the classes that came with {@code native} methods, and that Sunda has given bodies. */
public final class Rewritten {
  /** Each has this constant: the name of the class that loads its library. */
  public static final String FIELD = "sunda$anchor";

  private Rewritten() {}

  public static boolean is(Class<?> type) {
    return fieldOf(type) != null;
  }

  /** Loads the library of such a class, and returns the class that has it. Returns any other. */
  static Class<?> anchorOf(Class<?> type) {
    Field field = fieldOf(type);
    try {
      return field != null && field.trySetAccessible()
          ? Class.forName((String) field.get(null), true, type.getClassLoader())
          : type;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(type + " is apart from the rest of its binding's jar", e);
    }
  }

  private static Field fieldOf(Class<?> type) {
    try {
      return type.getDeclaredField(FIELD);
    } catch (NoSuchFieldException e) {
      return null;
    }
  }
}
