package org.sunda.internal.upcall;

import java.util.concurrent.atomic.AtomicInteger;
import org.sunda.internal.call.Library;

/** Exceptions from callbacks that C++ cannot unwind through, until the call around them returns. */
public final class Deferred {
  // Across all threads, so that calls need not look at their own thread while there are none.
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final ThreadLocal<Throwable> OF_THREAD = new ThreadLocal<>();

  private Deferred() {}

  public static void throwIfAny() {
    if (COUNT.getPlain() != 0) {
      Throwable deferred = setAside();
      if (deferred != null) {
        throw rethrow(deferred);
      }
    }
  }

  /** Throws the deferred exception if there is one, as it came first, and else {@code later}. */
  public static RuntimeException throwFirst(Throwable later) {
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
  static void add(Throwable thrown) {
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

  private static boolean isInsideCall() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(frame -> frame.getClassName().equals(Library.class.getName())));
  }

  private static Throwable combine(Throwable first, Throwable later) {
    if (first != null && first != later && first.getSuppressed().length == 0) {
      first.addSuppressed(later);
    }
    return first == null ? later : first;
  }

  /** Takes this thread's exception, so that calls made by another callback do not throw it. */
  static Throwable setAside() {
    Throwable deferred = COUNT.getPlain() == 0 ? null : OF_THREAD.get();
    if (deferred != null) {
      OF_THREAD.remove();
      COUNT.decrementAndGet();
    }
    return deferred;
  }

  static void restore(Throwable deferred) {
    if (deferred != null) {
      if (OF_THREAD.get() == null) {
        COUNT.incrementAndGet();
      }
      OF_THREAD.set(deferred);
    }
  }
}
