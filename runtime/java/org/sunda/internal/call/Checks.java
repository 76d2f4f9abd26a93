package org.sunda.internal.call;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;

/**
 * Refuses the arguments that a function's contract rules out. A value is a wrapper, a buffer, an
 * array or a string, and {@code name} is what an exception calls it.
 */
public final class Checks {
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
    refuseConversions(format, "%m", name);
  }

  /** The same for {@code scanf}, where a star drops what is read. */
  public static void scanFormat(Object format, String name) {
    refuseConversions(format, "%*", name);
  }

  /**
   * @param harmless the characters after a percent sign with which it takes no argument
   */
  private static void refuseConversions(Object format, String harmless, String name) {
    terminated(format, name);
    String text =
        format instanceof String string
            ? string
            : Memory.getCString(Args.addressOrNull(format, name));
    int percent = text == null ? -1 : text.indexOf('%');
    for (; percent >= 0 && percent + 1 < text.length(); percent = text.indexOf('%', percent + 2)) {
      if (harmless.indexOf(text.charAt(percent + 1)) < 0) {
        throw new IllegalArgumentException(
            (name + " has a conversion at index " + percent + ", but Java cannot pass C's variable")
                + " arguments. Format the text in Java, and write each percent sign as %%.");
      }
    }
  }
}
