package org.sunda.internal.call;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the constant of a generated enum by its {@code value}. */
public final class Enums {
  /** Beyond this many values that no enumerator has, each use makes a new object. */
  private static final int MOST_UNNAMED = 4096;

  private static final ClassValue<Table> TABLES =
      new ClassValue<>() {
        @Override
        protected Table computeValue(Class<?> type) {
          try {
            return new Table(type);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(type + " is not a generated enum", e);
          }
        }
      };

  private Enums() {}

  public static <E> E of(Class<E> type, boolean value) {
    return of(type, Words.of(value));
  }

  /**
   * Returns the first constant with this value. For any other value it returns an object that is
   * none of the constants, whose name is the number.
   */
  public static <E> E of(Class<E> type, long value) {
    return type.cast(TABLES.get(type).find(value));
  }

  private static final class Table {
    private final Map<Long, Object> byValue = new ConcurrentHashMap<>();
    private final Class<?> type;
    private final Class<?> valueType;
    private final int count;

    Table(Class<?> type) throws ReflectiveOperationException {
      this.type = type;
      Field value = type.getField("value");
      // A hand-written enum need not be public.
      value.trySetAccessible();
      valueType = value.getType();
      Object[] constants = type.getEnumConstants();
      count = constants.length;
      for (Object constant : constants) {
        long word =
            valueType == boolean.class
                ? Words.of(value.getBoolean(constant))
                : value.getLong(constant);
        byValue.putIfAbsent(word, constant);
      }
    }

    Object find(long value) {
      Object known = byValue.get(value);
      if (known != null) {
        return known;
      }
      Object made = unnamed(value);
      known = byValue.size() < count + MOST_UNNAMED ? byValue.putIfAbsent(value, made) : null;
      return known == null ? made : known;
    }

    /** Reflection refuses to construct an enum, but a method handle does not. */
    private Object unnamed(long value) {
      try {
        Enums.class.getModule().addReads(type.getModule());
        MethodHandle constructor =
            MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                .findConstructor(
                    type, MethodType.methodType(void.class, String.class, int.class, valueType));
        MethodType fromWord =
            MethodType.methodType(Object.class, String.class, int.class, long.class);
        return MethodHandles.explicitCastArguments(constructor, fromWord)
            .invokeExact(Long.toString(value), count, value);
      } catch (Error e) {
        throw e;
      } catch (Throwable e) {
        throw new IllegalStateException("Cannot make the " + type.getName() + " " + value, e);
      }
    }
  }
}
