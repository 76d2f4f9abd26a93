package org.sunda.internal.call;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/**
 * Checks the lengths of arguments, and gives results theirs. {@code data} is a wrapper, a buffer,
 * an array or a string, and {@code name} is what an exception calls it.
 */
public final class Lengths {
  /** More than any memory has, and small enough that a sum of a few cannot overflow. */
  private static final long HUGE = 1L << 56;

  private static final String GUESSED =
      ", going by the parameters' names. If they mislead, add length = [\"%s: unknown\"] to a rule"
          + " for this function in sunda.toml.";

  private Lengths() {}

  public static long unsigned(byte value) {
    return Byte.toUnsignedLong(value);
  }

  public static long unsigned(short value) {
    return Short.toUnsignedLong(value);
  }

  public static long unsigned(int value) {
    return Integer.toUnsignedLong(value);
  }

  public static long unsigned(long value) {
    return value < 0 || value > HUGE ? HUGE : value;
  }

  public static long times(long a, long b) {
    double product = (double) a * b;
    return product > HUGE ? HUGE : product < -HUGE ? -HUGE : a * b;
  }

  /** Returns 0 if C++ would get a null pointer, and else 1. */
  public static int presence(Object data) {
    return data == null || (data instanceof Pointer pointer && pointer.isNull()) ? 0 : 1;
  }

  /** Returns the integer that a parameter points at, or -1 if there is none. */
  public static long firstOf(Object data) {
    if (presence(data) == 0 || elementsIn(data) < 1) {
      return -1;
    }
    if (data instanceof Pointer pointer) {
      return integerAt(Args.address(pointer, "the length"), pointer.sizeof());
    }
    return data instanceof Buffer buffer ? firstIn(buffer) : Array.getLong(data, 0);
  }

  private static long firstIn(Buffer buffer) {
    int i = buffer.position();
    if (buffer.isDirect()) {
      // C++ uses its own byte order, whatever the buffer's is.
      return integerAt(Native.BACKEND.addressOf(buffer), Memory.elementSize(buffer));
    }
    if (buffer instanceof IntBuffer ints) {
      return ints.get(i);
    } else if (buffer instanceof LongBuffer longs) {
      return longs.get(i);
    }
    return buffer instanceof ShortBuffer shorts ? shorts.get(i) : ((ByteBuffer) buffer).get(i);
  }

  private static long integerAt(long address, int bytes) {
    return switch (bytes) {
      case 1 -> Memory.getByte(address);
      case 2 -> Memory.getShort(address);
      case 4 -> Memory.getInt(address);
      default -> Memory.getLong(address);
    };
  }

  /** Like {@link #firstOf}, for an argument that C++ has written a copy of. */
  public static long written(Scratch scratch, Object data) {
    scratch.writeBack();
    return firstOf(data);
  }

  /** Refuses fewer than {@code count} elements, and null unless no elements are needed. */
  public static void require(Object data, long count, String name) {
    if (count > 0) {
      refuseNull(data, name);
      if (!has(data, count)) {
        throw tooShort(name, elementsIn(data), "elements", count, "");
      }
    }
  }

  public static void requireBytes(Object data, long bytes, String name) {
    if (bytes > 0) {
      refuseNull(data, name);
      if (bytesIn(data) < bytes) {
        throw tooShort(name, bytesIn(data), "bytes", bytes, "");
      }
    }
  }

  /** Refuses what is known to have fewer than {@code count} elements before its position. */
  public static void requireBefore(Object data, long count, String name) {
    if (count > 0 && presence(data) != 0) {
      requireBytesBefore(data, times(count, unitOf(data)), name);
    }
  }

  public static void requireBytesBefore(Object data, long bytes, String name) {
    if (bytes > 0 && presence(data) != 0 && bytesBefore(data) < bytes) {
      throw new IndexOutOfBoundsException(
          "C++ would use element "
              + Math.floorDiv(-bytes, unitOf(data))
              + " of "
              + name
              + ", which is before its start");
    }
  }

  private static long bytesBefore(Object data) {
    if (data instanceof Pointer) {
      return Args.BOUNDS.bytesBefore(data);
    }
    return data instanceof Buffer buffer && buffer.isDirect()
        ? (long) buffer.position() * unitOf(data)
        : 0;
  }

  /** Like {@link #require}, where only names say that this is the count. Null is let through. */
  public static void expect(Object data, long count, String name) {
    if (presence(data) != 0 && !has(data, count)) {
      throw tooShort(name, elementsIn(data), "elements", count, GUESSED);
    }
  }

  public static void expectBytes(Object data, long bytes, String name) {
    if (presence(data) != 0 && bytesIn(data) < bytes) {
      throw tooShort(name, bytesIn(data), "bytes", bytes, GUESSED);
    }
  }

  /** For a size that may count elements, or their bytes. */
  public static void expectEither(Object data, long size, String name) {
    if (presence(data) != 0 && (size % unitOf(data) != 0 || bytesIn(data) < size)) {
      expect(data, size, name);
    }
  }

  /** Returns the elements from a wrapper's position to its limit, if its memory has so many. */
  static long toLimit(Object wrapper, String name) {
    long count = Math.max(0, Wrappers.limit(wrapper) - Wrappers.position(wrapper));
    require(wrapper, count, name);
    return count;
  }

  private static void refuseNull(Object data, String name) {
    if (Args.present(data, name) instanceof Pointer) {
      Wrappers.base(data, name);
    }
  }

  private static boolean has(Object data, long count) {
    if (data instanceof Pointer) {
      return times(count, unitOf(data)) <= Args.BOUNDS.bytesLeft(data);
    }
    // No character takes less than a byte, so most strings need no encoding.
    return (data instanceof String string && count <= string.length() + 1L)
        || count <= elementsIn(data);
  }

  private static long elementsIn(Object data) {
    if (data instanceof Pointer) {
      return Args.BOUNDS.bytesLeft(data) / unitOf(data);
    }
    if (data instanceof String string) {
      return string.getBytes(StandardCharsets.UTF_8).length + 1L;
    }
    return data instanceof Buffer buffer ? roomIn(buffer) : Array.getLength(data);
  }

  /** C++ is given a direct buffer itself, and so all that is in it, but only a copy of another. */
  private static long roomIn(Buffer buffer) {
    return buffer.isDirect() ? buffer.capacity() - buffer.position() : buffer.remaining();
  }

  private static long bytesIn(Object data) {
    return data instanceof Pointer ? Args.BOUNDS.bytesLeft(data) : elementsIn(data) * unitOf(data);
  }

  static int unitOf(Object data) {
    if (data instanceof Pointer pointer) {
      return Math.max(1, pointer.sizeof());
    } else if (data instanceof Buffer buffer) {
      return Memory.elementSize(buffer);
    }
    return data instanceof String ? 1 : PrimitiveArrays.elementSize(data);
  }

  private static IndexOutOfBoundsException tooShort(
      String name, long available, String unit, long needed, String advice) {
    return new IndexOutOfBoundsException(
        (name + " has " + Math.max(0, available) + " " + unit + ", but C++ needs ")
            + (needed >= HUGE / 2 ? "a length that is negative or huge" : needed)
            + advice.formatted(name));
  }

  /** Gives a result its number of elements, unless that is negative and so unknown. */
  public static <P extends Pointer> P bounded(P result, long count) {
    if (result != null && count >= 0 && count < HUGE / 2) {
      Args.BOUNDS.bound(result, count);
    }
    return result;
  }

  public static <P extends Pointer> P boundedInBytes(P result, long bytes) {
    return result == null || bytes < 0 ? result : bounded(result, bytes / unitOf(result));
  }

  /** Leaves a result only its capacity, since a limit would hide the zero that ends a text. */
  public static <P extends Pointer> P asText(P result) {
    if (result != null) {
      result.limit(0);
    }
    return result;
  }

  /** Whether a result's length is known, though it may be zero. */
  static boolean isKnown(Pointer result) {
    return Args.BOUNDS.bytesLeft(result) <= HUGE;
  }

  /** Returns the length of an array for all of a result. */
  static int ofResult(Pointer result) {
    if (!isKnown(result)) {
      throw new UnsupportedOperationException(
          "C++ does not say how many elements its result has, so they cannot be copied to an array."
              + " Call the overload that takes and returns a pointer, or add"
              + " length = [\"result: ...\"] to a rule for this function in sunda.toml.");
    }
    return Math.toIntExact(result.limit());
  }

  public static String string(BytePointer result) {
    if (result == null) {
      return null;
    }
    return isKnown(result) && result.limit() == 0 ? "" : result.getString();
  }
}
