package org.bytedeco.javacpp;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Makes wrappers of a class that is known only at run time. */
final class Casts {
  private static final ClassValue<Constructor<?>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          try {
            Constructor<?> constructor = type.getDeclaredConstructor(Pointer.class);
            constructor.trySetAccessible();
            return constructor;
          } catch (NoSuchMethodException e) {
            throw cannotCast(type, e);
          }
        }
      };

  private Casts() {}

  /** Returns {@code new P(source)}. */
  static <P extends Pointer> P cast(Class<P> type, Pointer source) {
    if (type == Pointer.class) {
      return type.cast(new Pointer(source));
    }
    try {
      return type.cast(CONSTRUCTORS.get(type).newInstance(source));
    } catch (InvocationTargetException e) {
      throw unwrap(e);
    } catch (ReflectiveOperationException e) {
      throw cannotCast(type, e);
    }
  }

  /** Returns what a reflective call threw, if that is unchecked. */
  static RuntimeException unwrap(InvocationTargetException e) {
    if (e.getCause() instanceof Error error) {
      throw error;
    }
    return e.getCause() instanceof RuntimeException cause
        ? cause
        : new RuntimeException(e.getCause());
  }

  private static IllegalArgumentException cannotCast(Class<?> type, Exception cause) {
    return new IllegalArgumentException(
        type.getName() + " must be concrete, with a public constructor that takes a Pointer",
        cause);
  }
}
