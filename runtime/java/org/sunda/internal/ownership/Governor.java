package org.sunda.internal.ownership;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.ownership.Brake.Force;
import org.sunda.internal.platform.Daemons;

/**
 * Watches what native objects hold, since the garbage collector cannot see it. It starts a
 * collection as that grows, and holds allocation back while frees catch up.
 *
 * <p>A loop that drops a 100 MB image on each turn makes almost no garbage in Java. Within a tick
 * of 5 ms this sees that a {@link Budget} is spent, and starts a {@link Reclaim}. If memory goes on
 * growing meanwhile, the loop waits at the {@link Brake} until the dropped images are freed.
 *
 * <p>Its thread ticks slowly while nothing changes. It ends, with the collector's, when no object
 * is left to collect, so that neither keeps a class loader alive. The next object starts it again.
 */
public final class Governor implements Runnable {
  private static final long TICK_NANOS = 5_000_000;
  private static final long SLOW_TICK_NANOS = 50_000_000;
  private static final long QUIET_NANOS = 200_000_000;
  private static final long LONGEST_START_NANOS = 20_000_000_000L;
  private static final long NOTABLE_GROWTH = 1 << 20;

  private static final int ASLEEP = 1;
  private static final int COLLECTING = 2;
  private static final int OVER_LIMIT = 4;
  private static final int QUEUEING = 8;

  private static final AtomicReference<Thread> THREAD = new AtomicReference<>();
  private static final AtomicInteger STATE = new AtomicInteger(ASLEEP);
  private static volatile boolean isStopped;
  private static volatile long wantedAt;

  // Only the governor's thread writes these.
  private static volatile Force force = Force.NONE;
  private static volatile Reclaim reclaim;
  private static volatile long ticks;

  private final long startedAt = System.nanoTime();
  private long activeAt = startedAt;
  private long activity;
  // Of all budgets together. Only its changes mean anything.
  private long used;

  private Governor() {}

  /** Whether a thread that has made an object must call {@link MemoryLimits#enforce}. */
  static boolean isAlert() {
    return STATE.get() != 0;
  }

  /** Whether memory was over its limit when last measured, even after a collection. */
  static boolean isOverLimit() {
    return (STATE.get() & OVER_LIMIT) != 0;
  }

  static boolean isStopped() {
    return isStopped;
  }

  static Force force() {
    Reclaim running = reclaim;
    if (running == null || running.isDone() || isStopped) {
      return Force.NONE;
    }
    return force == Force.NONE && running.isSettling() ? Force.LIGHT : force;
  }

  public static void wakeIfAsleep() {
    if ((STATE.get() & ASLEEP) != 0) {
      // At once, or the JIT would take this way for the usual one while the thread starts.
      STATE.compareAndSet(ASLEEP, 0);
      wake();
    }
  }

  /** Makes the next tick come now. */
  static void wake() {
    Thread thread = THREAD.get();
    if (thread != null) {
      LockSupport.unpark(thread);
    } else if (!isStopped) {
      start();
    }
  }

  private static void start() {
    Thread thread = null;
    wantedAt = System.nanoTime();
    try {
      thread = Daemons.of("Sunda governor", new Governor());
      if (THREAD.compareAndSet(null, thread)) {
        thread.start();
      }
    } catch (VirtualMachineError noStackOrThreadLeft) {
      THREAD.compareAndSet(thread, null);
      STATE.set(ASLEEP);
    }
  }

  /**
   * Returns whether its thread has yet to tick for the first time. If that is late, as on a busy
   * machine, this waits for it: all that is made before would be taken for survivors.
   */
  static boolean awaitStartIfLate() {
    while (ticks == 0 && THREAD.get() != null) {
      long delay = System.nanoTime() - wantedAt;
      if (delay < QUIET_NANOS || delay > LONGEST_START_NANOS) {
        return true;
      }
      Brake.nap();
    }
    return false;
  }

  /** For a thread that has seen a budget overdrawn. Waits until the governor has seen it too. */
  static void consult() {
    long start = System.nanoTime();
    // The tick under way may have measured already.
    long enough = ticks + 2;
    while (ticks < enough
        && force().compareTo(Force.FIRM) < 0
        && !isStopped
        && System.nanoTime() - start < Brake.LONGEST_WAIT_NANOS) {
      wake();
      Brake.nap();
    }
  }

  /** Ends the runtime's threads for good. Only {@link Collector#drain} then frees anything. */
  public static void stop() {
    isStopped = true;
    if (THREAD.get() == null) {
      STATE.set(0);
    }
    wake();
    Management.withdraw();
  }

  @Override
  public void run() {
    try {
      // Nothing was left to collect while no thread watched.
      Budgets.RESIDENT.restart(Budgets.RESIDENT.measure());
    } catch (OutOfMemoryError | LinkageError ignored) {
      // The first tick sets a budget that has none.
    }
    while (!isStopped) {
      try {
        STATE.set(tick(System.nanoTime()));
      } catch (OutOfMemoryError heapIsFull) {
        // The program is told by its own allocations, and may recover.
        STATE.set(0);
        force = Force.NONE;
      } catch (LinkageError loaderIsClosed) {
        STATE.set(ASLEEP);
        activity = Ledger.activity();
      }
      ticks++;
      if (STATE.get() == ASLEEP && retire()) {
        return;
      }
      LockSupport.parkNanos(STATE.get() == ASLEEP ? SLOW_TICK_NANOS : TICK_NANOS);
      // An interrupt is no reason to stop, and would keep this from parking.
      Thread.interrupted();
    }
    Collector.dismiss();
    STATE.set(0);
  }

  /** Gives up the thread if there is nothing to watch, and returns whether it did. */
  private boolean retire() {
    if (isNeeded()) {
      return false;
    }
    Collector.dismiss();
    THREAD.set(null);
    // Whoever made an object just now has found this thread, and started no other.
    boolean isWanted = STATE.get() != ASLEEP || isNeeded() || isStopped;
    return !isWanted || !THREAD.compareAndSet(null, Thread.currentThread());
  }

  private boolean isNeeded() {
    return (Collector.QUEUE != null && Ledger.isTracking()) || activity != Ledger.activity();
  }

  /** Returns the next state. */
  private int tick(long now) {
    if (now - startedAt >= QUIET_NANOS) {
      Management.offer();
      BlockedCalls.review(now);
    }
    long usedBefore = used;
    int next = 0;
    if (Collector.QUEUE != null) {
      Collector.supervise();
      next = weigh() | (Admission.isBusy() ? QUEUEING : 0);
    }
    if (activity != Ledger.activity() || used - usedBefore > NOTABLE_GROWTH || Shift.isFreeing()) {
      activity = Ledger.activity();
      activeAt = now;
    }
    return (next & ~OVER_LIMIT) == 0 && now - activeAt >= QUIET_NANOS ? next | ASLEEP : next;
  }

  private int weigh() {
    boolean hasCollected = reclaim != null && reclaim.isDone();
    if (hasCollected) {
      reclaim = null;
    }
    boolean isSpent = false;
    Force needed = Force.NONE;
    long total = 0;
    for (Budget budget : Budgets.ALL) {
      long measured = budget.measure();
      total += measured;
      if (reclaim == null) {
        budget.follow(measured);
        if (budget.isSpent(measured) && !Ledger.isTracking()) {
          budget.restart(measured);
        }
      }
      isSpent |= budget.isSpent(measured);
      if (budget.isOverdrawn(measured) && budget.isRunningOut(measured)) {
        needed = Force.FULL;
      } else if (needed.compareTo(Force.FIRM) < 0 && budget.isOverdrawn(measured)) {
        needed = budget.isTight(measured) ? Force.FIRM : Force.LIGHT;
      }
    }
    used = total;
    boolean isOver = Budgets.RESIDENT.isOverLimit();
    boolean isStillOver = isOver && (hasCollected || isOverLimit());
    force = isOver ? Force.FULL : needed;
    if (reclaim == null && (isSpent || (isOver && !isStillOver))) {
      Reclaim next = new Reclaim();
      // Before the force shows, or a thread would stop consulting this one and pass no brake
      // either.
      STATE.set(STATE.get() | COLLECTING);
      Daemons.of("Sunda collection", next).start();
      reclaim = next;
    }
    return (reclaim == null ? 0 : COLLECTING) | (isStillOver ? OVER_LIMIT : 0);
  }
}
