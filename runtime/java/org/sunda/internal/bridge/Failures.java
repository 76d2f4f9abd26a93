package org.sunda.internal.bridge;

import java.util.NoSuchElementException;
import org.sunda.NativeException;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.FailureStruct;
import org.sunda.internal.protocol.Fault;

/** Turns a {@link FailureStruct} into the Java exception that it stands for. */
final class Failures {
  private Failures() {}

  static void throwIfAny(long failure) {
    if (failure == 0) {
      return;
    }
    Throwable thrown;
    try {
      thrown = read(failure);
    } finally {
      Native.call(FailureStruct.destroy(failure), failure);
    }
    throw Deferred.throwFirst(thrown);
  }

  private static Throwable read(long failure) {
    String message = Memory.getCString(FailureStruct.message(failure));
    String type = Memory.getCString(FailureStruct.typeName(failure));
    int fault = (int) FailureStruct.fault(failure);
    return switch (fault) {
      case Fault.NATIVE ->
          new NativeException(message == null ? "C++ threw " + type : message, type);
      case Fault.JAVA -> (Throwable) JavaRefs.get(FailureStruct.javaId(failure)).target();
      case Fault.INDEX -> new IndexOutOfBoundsException(message);
      case Fault.NULL -> new NullPointerException(message);
      case Fault.UNSUPPORTED -> new UnsupportedOperationException(message);
      case Fault.STACK_OVERFLOW -> new StackOverflowError(message);
      case Fault.ILLEGAL_STATE -> new IllegalStateException(message);
      case Fault.ILLEGAL_ARGUMENT -> new IllegalArgumentException(message);
      case Fault.NO_SUCH_ELEMENT -> new NoSuchElementException(message);
      case Fault.ARITHMETIC -> new ArithmeticException(message);
      default -> new AssertionError("Fault " + fault + " has no exception: " + message);
    };
  }
}
