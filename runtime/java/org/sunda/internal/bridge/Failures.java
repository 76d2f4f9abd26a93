package org.sunda.internal.bridge;

import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicInteger;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.FailureStruct;
import org.sunda.internal.protocol.Fault;

/** Turns a {@link FailureStruct} into the Java exception that it stands for. */
public final class Failures {
  private static final AtomicInteger COUNT = new AtomicInteger();

  private Failures() {}

  /** Returns a number that each failed call changes. It is exact only for this thread's own. */
  public static int count() {
    return COUNT.getPlain();
  }

  static void throwIfAny(long failure, Calls calls) {
    if (failure == 0) {
      return;
    }
    // Reading may initialise a class, whose own calls must not throw a callback's exception.
    Throwable earlier = Deferred.setAside();
    Throwable thrown;
    try {
      thrown = read(failure, calls);
    } finally {
      COUNT.incrementAndGet();
      Deferred.restore(earlier);
      Native.call(FailureStruct.destroy(failure), failure);
    }
    throw Deferred.throwFirst(thrown);
  }

  /** Returns the exception, and leaves the failure as it is. */
  public static Throwable read(long failure, Calls calls) {
    int fault = (int) FailureStruct.fault(failure);
    if (fault == Fault.NATIVE) {
      return calls.nativeException(failure);
    }
    String message = Memory.getCString(FailureStruct.message(failure));
    return switch (fault) {
      case Fault.JAVA -> (Throwable) JavaRefs.get(FailureStruct.javaId(failure)).target();
      case Fault.INDEX -> new IndexOutOfBoundsException(message);
      case Fault.NULL -> new NullPointerException(message);
      case Fault.UNSUPPORTED -> new UnsupportedOperationException(message);
      case Fault.STACK_OVERFLOW -> new StackOverflowError(message);
      case Fault.ILLEGAL_STATE -> new IllegalStateException(message);
      case Fault.ILLEGAL_ARGUMENT -> new IllegalArgumentException(message);
      case Fault.NO_SUCH_ELEMENT -> new NoSuchElementException(message);
      case Fault.ARITHMETIC -> new ArithmeticException(message);
      case Fault.LINK -> new UnsatisfiedLinkError(message);
      default -> new AssertionError("Fault " + fault + " has no exception: " + message);
    };
  }
}
