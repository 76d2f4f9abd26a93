package org.sunda.internal.ownership;

import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.sunda.internal.platform.ThreadStatus;

/**
 * The right to free unreachable objects. One thread has it at a time, since many libraries cannot
 * run two destructors at once.
 *
 * <p>Say that a client's destructor waits for its socket. The governor sees the same free on many
 * ticks, and {@linkplain #revokeIfStuck takes the shift away}. Another thread frees the rest, and
 * the first one learns of it when the destructor returns.
 */
final class Shift {
  // Ticks are counted instead of time, which also passes while the JVM has stopped every thread.
  private static final int TICKS_ASLEEP = 10;
  private static final int TICKS_ASLEEP_AGAIN = 2;
  private static final int TICKS_AT_WORK = 200;
  private static final int TICKS_IN_ALL = 600;
  private static final int MOST_STUCK = 256;
  private static final Object REVOKED = new Object();

  private static final Semaphore VACANCY = new Semaphore(1);
  private static final AtomicLong FREED = new AtomicLong();
  private static final AtomicInteger STUCK = new AtomicInteger();
  private static volatile Shift current;
  // The kind of object whose destructor was stuck last.
  private static volatile String stuckOrigin;

  // Only the governor's thread uses these.
  private static long watchedAt = -1;
  private static int ticks;
  private static int ticksAtWork;
  private static int ticksAsleep;

  private final Thread thread = Thread.currentThread();
  private final ThreadStatus status;
  // The cleanup that is being freed, or null between two, or REVOKED.
  private final AtomicReference<Object> inside = new AtomicReference<>();

  private Shift(ThreadStatus status) {
    this.status = status;
  }

  /** Waits for the shift. {@code status} is this thread's. */
  static Shift take(ThreadStatus status) {
    Shift shift = new Shift(status);
    VACANCY.acquireUninterruptibly();
    current = shift;
    return shift;
  }

  void end() {
    if (!isRevoked()) {
      current = null;
      VACANCY.release();
    }
  }

  boolean isRevoked() {
    return inside.get() == REVOKED;
  }

  /** Frees an object. The caller must stop if the shift is then {@linkplain #isRevoked revoked}. */
  void free(Cleanup cleanup) {
    inside.lazySet(cleanup);
    try {
      cleanup.free();
    } catch (Throwable failure) {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    } finally {
      if (inside.compareAndSet(cleanup, null)) {
        FREED.lazySet(FREED.get() + 1);
      } else {
        STUCK.decrementAndGet();
      }
    }
  }

  /** Returns how many unreachable objects have been dealt with. */
  static long freed() {
    return FREED.get();
  }

  static boolean isTaken() {
    return current != null;
  }

  static boolean isFreeing() {
    Shift shift = current;
    return shift != null && shift.inside.get() != null;
  }

  /** Whether a destructor is running, or waits only for a processor. */
  static boolean isAtWork() {
    Shift shift = current;
    return shift != null
        && shift.thread.getState() == Thread.State.RUNNABLE
        && !shift.status.isAsleep();
  }

  static boolean isTakenHere() {
    Shift shift = current;
    return shift != null && shift.thread == Thread.currentThread();
  }

  /** For each tick. Returns the thread that has lost the shift, or null. */
  static Thread revokeIfStuck() {
    Shift shift = current;
    if (shift == null || !(shift.inside.get() instanceof Cleanup cleanup) || watchedAt != freed()) {
      watchedAt = freed();
      ticks = 0;
      ticksAtWork = 0;
      ticksAsleep = 0;
      return null;
    }
    if (!shift.isStuckIn(cleanup)
        || STUCK.get() >= MOST_STUCK
        || !shift.inside.compareAndSet(cleanup, REVOKED)) {
      return null;
    }
    STUCK.incrementAndGet();
    stuckOrigin = cleanup.origin;
    FREED.incrementAndGet();
    current = null;
    VACANCY.release();
    return shift.thread;
  }

  /** Counts one more tick of the same free. */
  private boolean isStuckIn(Cleanup cleanup) {
    // A timed wait in Java ends by itself. It is also how a free waits for a call to return.
    if (thread.getState() == Thread.State.TIMED_WAITING) {
      ticksAtWork = 0;
      ticksAsleep = 0;
    } else if (status.isAsleep()) {
      ticksAsleep++;
    } else {
      ticksAtWork++;
    }
    // Many objects of one class may wait for the same thing.
    boolean isAgain = STUCK.get() > 0 && Objects.equals(cleanup.origin, stuckOrigin);
    return ++ticks >= TICKS_IN_ALL
        || ticksAtWork >= TICKS_AT_WORK
        || ticksAsleep >= (isAgain ? TICKS_ASLEEP_AGAIN : TICKS_ASLEEP);
  }
}
