package org.sunda.internal.call;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;

/**
 * Refuses the arguments that a function's contract rules out. A value is a wrapper, a buffer, an
 * array or a string, and {@code name} is what an exception calls it.
 */
public final class Checks {
  private static final Object[] NO_ARGUMENTS = {};

  private Checks() {}

  /** Refuses null, a null address, and a wrapper that is past the last of its objects. */
  public static void notNull(Object value, String name) {
    if (Args.present(value, name) instanceof Pointer) {
      Args.address(value, name);
    }
  }

  /** Refuses text that is known to have no zero at its end. */
  public static void terminated(Object text, String name) {
    boolean isTerminated =
        text instanceof Pointer
            ? Wrappers.baseOrNull(text, name) == 0 || Args.BOUNDS.isTerminated(text)
            : !(text instanceof ByteBuffer bytes && bytes.isDirect()) || hasZero(bytes);
    if (!isTerminated) {
      throw new IndexOutOfBoundsException(name + " has no terminating zero");
    }
  }

  /** C++ reads on past the limit, so a zero there will do. */
  private static boolean hasZero(ByteBuffer buffer) {
    ByteBuffer rest = buffer.duplicate().limit(buffer.capacity());
    while (rest.hasRemaining()) {
      if (rest.get() == 0) {
        return true;
      }
    }
    return false;
  }

  /** Refuses a format of {@code printf} that would read a variable argument. */
  public static void printFormat(Object format, String name) {
    Formats.print(format, NO_ARGUMENTS, name);
  }

  /** The same for {@code scanf}. */
  public static void scanFormat(Object format, String name) {
    Formats.scan(format, NO_ARGUMENTS, name);
  }
}
