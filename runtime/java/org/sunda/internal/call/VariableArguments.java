package org.sunda.internal.call;

import java.lang.reflect.Field;
import java.nio.Buffer;
import org.bytedeco.javacpp.FunctionPointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Keeping;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.VariableArgumentListStruct;

/**
 * Turns Java's varargs into the word for C's {@code ...}, as a {@link VariableArgumentListStruct}.
 *
 * <p>Every integer is widened to 64 bits, so it is right whether C reads an {@code int} or a {@code
 * long}. The thunk then puts each where the platform's {@code va_arg} looks for it.
 */
public final class VariableArguments {
  private record Store(Library library, Object keeper, long place) {}

  // What looks like an option may be a count or an id, so the places must not grow with its values.
  private static final int MOST_OPTIONS = 1021;

  private static final Object[] ONE_NULL = {null};

  /** The {@code value} of a generated enum, or null for any other. */
  private static final ClassValue<Field> VALUES =
      new ClassValue<>() {
        @Override
        protected Field computeValue(Class<?> type) {
          try {
            Field value = type.getField("value");
            return value.getType().isPrimitive() ? value : null;
          } catch (NoSuchFieldException e) {
            return null;
          }
        }
      };

  private final Scratch scratch;
  private final Object[] values;
  private final Object[] marks;
  // Null if C++ stores nothing.
  private final Store store;
  // Apart from the call's own, whose other copies are not for this keeper.
  private Scratch lastingCopies;
  private boolean isPassed;

  private VariableArguments(Scratch scratch, Object[] arguments, Store store) {
    this.scratch = scratch;
    this.store = store;
    values = of(arguments);
    marks = new Object[values.length];
  }

  /** javac passes a lone {@code null} as the array itself. */
  static Object[] of(Object[] arguments) {
    return arguments == null ? ONE_NULL : arguments;
  }

  /** For arguments that C++ uses only during the call. */
  public static long lent(Scratch scratch, Object[] arguments, String name) {
    return new VariableArguments(scratch, arguments, null).list(name);
  }

  /**
   * For arguments whose addresses C++ may store in {@code keeper}, or in the library if that is
   * null. They are kept as a parameter of their type would be by a guess.
   */
  public static long kept(
      Scratch scratch,
      Object[] arguments,
      String name,
      Library library,
      Object keeper,
      long place) {
    return new VariableArguments(scratch, arguments, new Store(library, keeper, place)).list(name);
  }

  /** Returns the place for one option of the function that has the place {@code function}. */
  public static long place(long function, long option) {
    return Keepers.place(function, Math.floorMod(option, MOST_OPTIONS));
  }

  private long list(String name) {
    if (values.length > Protocol.MOST_VARIABLE_ARGUMENTS) {
      throw new IllegalArgumentException(
          (name + " has " + values.length + " values, but a call can pass at most ")
              + Protocol.MOST_VARIABLE_ARGUMENTS);
    }
    scratch.after(this::finish);
    long head = VariableArgumentListStruct.BYTES;
    long list = scratch.allocate(head + (long) values.length * Long.BYTES);
    long doubles = 0;
    for (int i = 0; i < values.length; i++) {
      doubles |= isFloating(values[i]) ? 1L << i : 0;
      Memory.putLong(list + head + (long) i * Long.BYTES, wordOf(i, name));
    }
    VariableArgumentListStruct.setCount(list, values.length);
    VariableArgumentListStruct.setDoubles(list, doubles);
    isPassed = true;
    return list;
  }

  private long wordOf(int index, String name) {
    Object value = values[index];
    if (value == null) {
      return 0;
    } else if (isFloating(value)) {
      return Words.of(((Number) value).doubleValue());
    } else if (isInteger(value)) {
      return integerOf(value);
    } else if (value instanceof String text) {
      return copies().cString(text);
    }
    String element = name + "[" + index + "]";
    if (value instanceof Pointer) {
      marks[index] = Marks.enter(value);
      return Args.addressOrNull(value, element);
    } else if (isElements(value)) {
      return copies().inOut(value, 0, element);
    }
    throw new IllegalArgumentException(
        (element + " is a " + value.getClass().getTypeName() + ", which C cannot take. Pass a")
            + " number, an enum of the binding, a String, a Pointer, a buffer or an array of"
            + " numbers. Wrap a lambda in its callback's class.");
  }

  private Scratch copies() {
    if (store != null && lastingCopies == null) {
      lastingCopies = Scratch.lasting();
    }
    return store == null ? scratch : lastingCopies;
  }

  /** Runs after the call, even if that threw: it may have stored an address first. */
  private void finish() {
    try (Scratch copies = lastingCopies) {
      if (store != null && isPassed) {
        keep(copies);
      }
    } finally {
      for (Object mark : marks) {
        Marks.exit(mark);
      }
    }
  }

  private void keep(Scratch copies) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Pointer value) {
        boolean isObject =
            value instanceof FunctionPointer
                || Layouts.find(value.getClass()) instanceof NativeClass;
        Keeping keeping = isObject ? Keeping.GUESSED : Keeping.RECENT;
        // The copies have the places from zero up.
        long place = Keepers.place(Keepers.place(store.place(), -1 - i), keeping.ordinal());
        Keepers.store(store.library(), store.keeper(), keeping, place, value);
      }
    }
    if (copies != null) {
      copies.writeBack();
      Keepers.storeCopies(store.library(), store.keeper(), Keeping.RECENT, store.place(), copies);
    }
  }

  static boolean isFloating(Object value) {
    return value instanceof Double || value instanceof Float;
  }

  static boolean isInteger(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte
        || value instanceof Character
        || value instanceof Boolean
        || (value instanceof Enum<?> constant && VALUES.get(constant.getDeclaringClass()) != null);
  }

  /** Whether it is a buffer, or an array of primitives. */
  static boolean isElements(Object value) {
    return value instanceof Buffer
        || (value != null && value.getClass().isArray() && !(value instanceof Object[]));
  }

  static long integerOf(Object value) {
    if (value instanceof Enum<?> constant) {
      try {
        return integerOf(VALUES.get(constant.getDeclaringClass()).get(constant));
      } catch (IllegalAccessException e) {
        throw new IllegalArgumentException(constant + " is not of a generated enum", e);
      }
    } else if (value instanceof Boolean flag) {
      return Words.of(flag);
    }
    return value instanceof Character character ? character : ((Number) value).longValue();
  }
}
