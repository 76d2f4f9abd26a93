package org.sunda.internal.call;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;

/**
 * Refuses the variable arguments that a format of {@code printf} or {@code scanf} would misread. As
 * in C, there may be more than it reads.
 */
public final class Formats {
  private final String name;
  private final Object[] arguments;
  private final boolean isScan;
  private final List<FormatConversion> conversions;
  private int next;

  private Formats(String format, Object[] arguments, boolean isScan, String name) {
    this.name = name;
    this.arguments = VariableArguments.of(arguments);
    this.isScan = isScan;
    conversions = FormatConversion.allIn(format, isScan);
  }

  public static void print(Object format, Object[] arguments, String name) {
    check(format, arguments, false, name);
  }

  public static void scan(Object format, Object[] arguments, String name) {
    check(format, arguments, true, name);
  }

  private static void check(Object format, Object[] arguments, boolean isScan, String name) {
    Checks.terminated(format, name);
    String text =
        format instanceof String string
            ? string
            : Memory.getCString(Args.addressOrNull(format, name));
    if (text != null && text.indexOf('%') >= 0) {
      new Formats(text, arguments, isScan, name).checkFrom(0);
    }
  }

  private void checkFrom(int first) {
    for (int i = first; i < conversions.size(); i++) {
      FormatConversion conversion = conversions.get(i);
      long precision = conversion.precision;
      for (int star : conversion.stars) {
        Object value = take(conversion, star);
        require(isInt(value), conversion, value, "an int for its star");
        precision = conversion.hasStarPrecision ? VariableArguments.integerOf(value) : precision;
      }
      Object value = take(conversion, conversion.position);
      if (conversion.letter != FormatConversion.OWN) {
        checkArgument(conversion, value, precision);
      } else if (conversion.size.equals("z") && isJavasMemory(value)) {
        throw refusal(
            conversion, "may free its argument. Use %s, or pass text that the library allocated");
      } else if (mayBeDataAndLength(value)) {
        checkEitherWay(i + 1);
        return;
      }
    }
  }

  /** With no letter after it, {@code %z} is SQLite's {@code %s} that then frees the text. */
  private static boolean isJavasMemory(Object value) {
    return value instanceof Pointer ? Wrappers.isOwning(value) : value != null && isAddress(value);
  }

  /** A library's own conversion may read both, as {@code %b} does in hiredis. */
  private boolean mayBeDataAndLength(Object value) {
    int spare = arguments.length - conversions.size();
    return spare > 0
        && isAddress(value)
        && next < arguments.length
        && VariableArguments.isInteger(arguments[next]);
  }

  private void checkEitherWay(int first) {
    int length = next;
    try {
      checkFrom(first);
    } catch (IllegalArgumentException e) {
      next = length + 1;
      checkFrom(first);
    }
  }

  private Object take(FormatConversion conversion, int position) {
    int index = position == FormatConversion.NEXT ? next++ : position - 1;
    if (index >= arguments.length) {
      throw refusal(conversion, "has no argument. Pass one, or write a percent sign as %%");
    }
    return arguments[index];
  }

  private void checkArgument(FormatConversion conversion, Object value, long precision) {
    if (conversion.isFraction() && conversion.size.equals("L")) {
      throw refusal(conversion, "needs a long double, which Java does not have. Leave out the L");
    } else if (isScan) {
      checkDestination(conversion, value);
    } else if (conversion.letter == 'n') {
      throw refusal(conversion, "would write to memory. Use the function's result");
    } else if (conversion.isFraction()) {
      require(VariableArguments.isFloating(value), conversion, value, "a double or a float");
    } else if (conversion.letter == 'p') {
      require(isAddress(value) || value instanceof Long, conversion, value, "a pointer");
    } else if (conversion.letter == 's') {
      checkText(conversion, value, precision);
    } else if (bytesOfInteger(conversion) < Long.BYTES) {
      require(isInt(value), conversion, value, "an integer that fits in 32 bits");
    } else {
      require(VariableArguments.isInteger(value), conversion, value, "an integer");
    }
  }

  private void checkText(FormatConversion conversion, Object value, long precision) {
    if (value == null) {
      return;
    }
    boolean isWide = !conversion.size.isEmpty();
    boolean isText =
        isAddress(value)
            && (value.getClass() == Pointer.class || (isWide ? isWideText(value) : isBytes(value)));
    require(
        isText,
        conversion,
        value,
        isWide
            ? "wide characters of " + Host.SYSTEM.wideCharBytes() + " bytes"
            : "a String or bytes");
    String what = "the argument for " + conversion;
    try {
      Checks.terminated(value, what);
    } catch (IndexOutOfBoundsException e) {
      if (precision < 0) {
        throw e;
      }
      Lengths.require(value, precision, what);
    }
  }

  private void checkDestination(FormatConversion conversion, Object value) {
    boolean isMemory = value instanceof Pointer || VariableArguments.isElements(value);
    require(isMemory, conversion, value, "a pointer, a buffer or an array to write to");
    long count = 1;
    int unit;
    if (conversion.allocates || conversion.letter == 'p') {
      unit = Long.BYTES;
    } else if (conversion.isInteger()) {
      unit = bytesOfInteger(conversion);
    } else if (conversion.isFraction()) {
      unit = conversion.size.isEmpty() ? Float.BYTES : Double.BYTES;
    } else {
      unit = conversion.size.isEmpty() ? 1 : Host.SYSTEM.wideCharBytes();
      if (conversion.letter != 'c' && conversion.width == FormatConversion.NONE) {
        throw refusal(conversion, "could write any number of characters. Give it a width");
      }
      count = conversion.letter == 'c' ? Math.max(1, conversion.width) : conversion.width + 1L;
    }
    boolean fits = Lengths.unitOf(value) == unit && hasFractions(value) == conversion.isFraction();
    require(
        fits || value.getClass() == Pointer.class,
        conversion,
        value,
        (conversion.isFraction() ? "floating-point numbers of " : "elements of ")
            + unit
            + " bytes");
    Lengths.requireBytes(value, count * unit, "the argument for " + conversion);
  }

  private static int bytesOfInteger(FormatConversion conversion) {
    return switch (conversion.size) {
      case "hh" -> Byte.BYTES;
      case "h" -> Short.BYTES;
      case "" -> Integer.BYTES;
      case "l" -> Host.SYSTEM.longBytes();
      default -> Long.BYTES;
    };
  }

  /** Whether C reads it back unchanged as an {@code int} or an {@code unsigned}. */
  private static boolean isInt(Object value) {
    if (!VariableArguments.isInteger(value)) {
      return false;
    }
    long number = VariableArguments.integerOf(value);
    return number == (int) number || number >>> Integer.SIZE == 0;
  }

  private static boolean isAddress(Object value) {
    return value == null
        || value instanceof String
        || value instanceof Pointer
        || VariableArguments.isElements(value);
  }

  private static boolean isBytes(Object value) {
    return value instanceof Pointer ? value instanceof BytePointer : Lengths.unitOf(value) == 1;
  }

  private static boolean isWideText(Object value) {
    return Lengths.unitOf(value) == Host.SYSTEM.wideCharBytes() && !hasFractions(value);
  }

  private static boolean hasFractions(Object value) {
    return value instanceof float[]
        || value instanceof double[]
        || value instanceof FloatBuffer
        || value instanceof DoubleBuffer
        || value instanceof FloatPointer
        || value instanceof DoublePointer;
  }

  private void require(boolean holds, FormatConversion conversion, Object value, String needed) {
    if (!holds) {
      String given = value == null ? "null" : value.getClass().getSimpleName();
      throw refusal(conversion, "needs " + needed + ", but was given " + given);
    }
  }

  private IllegalArgumentException refusal(FormatConversion conversion, String problem) {
    return new IllegalArgumentException(
        name + " has " + conversion + " at index " + conversion.start + ", which " + problem + ".");
  }
}
