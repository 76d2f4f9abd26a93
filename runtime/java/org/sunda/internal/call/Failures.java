package org.sunda.internal.call;

import java.util.NoSuchElementException;
import org.sunda.NativeException;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Memory;
import org.sunda.internal.upcall.Deferred;
import org.sunda.internal.upcall.Holds;

/** Turns a {@code sunda::Failure} into the Java exception that it stands for. */
final class Failures {
  /** In the order of {@code sunda::Fault}. */
  private enum Fault {
    NATIVE,
    JAVA,
    INDEX,
    NULL,
    UNSUPPORTED,
    STACK_OVERFLOW,
    ILLEGAL_STATE,
    ILLEGAL_ARGUMENT,
    NO_SUCH_ELEMENT
  }

  private Failures() {}

  static void throwIfAny(long failure, Services services) {
    if (failure == 0) {
      return;
    }
    Throwable thrown;
    try {
      thrown = read(failure);
    } finally {
      Downcalls.call(services.dropFailure(), failure);
    }
    throw Deferred.throwFirst(thrown);
  }

  private static Throwable read(long failure) {
    String message = Results.cString(Memory.getLong(failure + 2 * Long.BYTES));
    String type = Results.cString(Memory.getLong(failure + 3 * Long.BYTES));
    return switch (Fault.values()[(int) Memory.getLong(failure)]) {
      case NATIVE -> new NativeException(message == null ? "C++ threw " + type : message, type);
      case JAVA -> (Throwable) Holds.get(Memory.getLong(failure + Long.BYTES)).target();
      case INDEX -> new IndexOutOfBoundsException(message);
      case NULL -> new NullPointerException(message);
      case UNSUPPORTED -> new UnsupportedOperationException(message);
      case STACK_OVERFLOW -> new StackOverflowError(message);
      case ILLEGAL_STATE -> new IllegalStateException(message);
      case ILLEGAL_ARGUMENT -> new IllegalArgumentException(message);
      case NO_SUCH_ELEMENT -> new NoSuchElementException(message);
    };
  }
}
