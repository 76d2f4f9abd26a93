package org.sunda.internal.bridge;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.sunda.internal.platform.Host;

/** Exceptions from callbacks that C++ cannot unwind through, until the call around them returns. */
public final class Deferred {
  // Across all threads, so that calls need not look at their own thread while there are none.
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final ThreadLocal<Throwable> OF_THREAD = new ThreadLocal<>();
  // The system's threads that had too little stack for a callback, and so for making an exception.
  private static final Set<Long> OVERFLOWED = ConcurrentHashMap.newKeySet();

  private Deferred() {}

  static void throwIfAny() {
    if (COUNT.getPlain() != 0) {
      Throwable deferred = setAside();
      if (deferred != null) {
        throw rethrow(deferred);
      }
    }
  }

  /** Throws the deferred exception if there is one, as it came first, and else {@code later}. */
  static RuntimeException throwFirst(Throwable later) {
    throw rethrow(combine(setAside(), later));
  }

  /** Throws any exception as it is, checked or not. */
  public static RuntimeException rethrow(Throwable thrown) {
    return Deferred.<RuntimeException>throwUnchecked(thrown);
  }

  @SuppressWarnings("unchecked")
  private static <E extends Throwable> RuntimeException throwUnchecked(Throwable thrown) throws E {
    throw (E) thrown;
  }

  /** With no call to come back to, the exception goes to the thread's handler. */
  public static void add(Throwable thrown) {
    try {
      if (isInsideCall()) {
        restore(combine(setAside(), thrown));
      } else {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
      }
    } catch (Throwable fromHandler) {
      // As in the JVM itself; the caller is C++, which must not see it.
      return;
    }
  }

  /** Makes the call that one of the system's threads is in end with an overflow. */
  static void addOverflow(long thread) {
    // Looked up here, where there is stack to spare.
    Host.SYSTEM.currentThread();
    if (OVERFLOWED.add(thread)) {
      COUNT.incrementAndGet();
    }
  }

  static StackOverflowError overflow() {
    return new StackOverflowError("Calls between Java and C++ are nested too deeply.");
  }

  private static boolean isInsideCall() {
    return StackWalker.getInstance()
        .walk(
            frames -> frames.anyMatch(frame -> frame.getClassName().equals(Calls.class.getName())));
  }

  private static Throwable combine(Throwable first, Throwable later) {
    if (first != null && first != later && first.getSuppressed().length == 0) {
      first.addSuppressed(later);
    }
    return first == null ? later : first;
  }

  /** Takes this thread's exception, so that calls made by another callback do not throw it. */
  public static Throwable setAside() {
    return COUNT.getPlain() == 0 ? null : take();
  }

  private static Throwable take() {
    Throwable deferred = OF_THREAD.get();
    if (deferred != null) {
      OF_THREAD.remove();
      COUNT.decrementAndGet();
    }
    if (!OVERFLOWED.isEmpty() && OVERFLOWED.remove(Host.SYSTEM.currentThread())) {
      COUNT.decrementAndGet();
      return combine(deferred, overflow());
    }
    return deferred;
  }

  public static void restore(Throwable deferred) {
    if (deferred != null) {
      Throwable later = OF_THREAD.get();
      if (later == null) {
        COUNT.incrementAndGet();
      }
      OF_THREAD.set(later == null ? deferred : combine(deferred, later));
    }
  }
}
