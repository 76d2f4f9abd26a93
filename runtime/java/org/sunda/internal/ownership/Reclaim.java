package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * One attempt to bring the {@link Budgets} down, by the mildest garbage collection that will do. It
 * has a thread of its own, so that the governor goes on measuring.
 *
 * <p>On a large heap it first tries a young collection, which finds the objects that a loop drops.
 * If too much is left, the rest is either old or alive, and a concurrent cycle tells which. That
 * may take many seconds, so young collections go on meanwhile.
 */
final class Reclaim implements Runnable, BooleanSupplier {
  private static final long POLL_NANOS = 5_000_000;

  private final long freedBefore = Shift.freed();
  // Cleared once the collection under way has found its garbage. Null between collections.
  private volatile WeakReference<Object> sign;
  private volatile boolean isDone;
  private boolean doesYoungHelp = true;

  boolean isDone() {
    return isDone;
  }

  /** Whether what is made now would be taken for a survivor. */
  boolean isSettling() {
    WeakReference<Object> latest = sign;
    return latest != null && latest.refersTo(null);
  }

  @Override
  public void run() {
    try {
      for (Budget budget : Budgets.ALL) {
        budget.beforeCollection();
      }
      boolean wasThorough = collect();
      Budgets.POOL.review(Budgets.RESIDENT);
      for (Budget budget : Budgets.ALL) {
        budget.settle(wasThorough, Shift.freed() != freedBefore);
      }
      if (Budgets.POOL.isProbing()) {
        Budgets.RESIDENT.restart(Budgets.RESIDENT.measure());
      }
    } catch (OutOfMemoryError ignored) {
      // The program is told by its own allocations, and may recover.
    } finally {
      isDone = true;
      Governor.wake();
    }
  }

  /** Returns whether it looked at the whole heap. */
  private boolean collect() {
    if (!GarbageCollections.isFullQuick()) {
      beginCollection();
      if (GarbageCollections.youngUntil(Reclaim::isRelieved)) {
        return false;
      }
      if (!GarbageCollections.isFullQuick() && collectConcurrently()) {
        return true;
      }
    }
    beginCollection();
    GarbageCollections.full();
    return true;
  }

  private void beginCollection() {
    sign = new WeakReference<>(new Object());
  }

  private static boolean isRelieved() {
    for (Budget budget : Budgets.ALL) {
      if (!budget.isRelieved()) {
        return false;
      }
    }
    return !Budgets.RESIDENT.isOverLimit();
  }

  private boolean collectConcurrently() {
    if (Budgets.RESIDENT.isOverLimit() || !GarbageCollections.canBeConcurrent()) {
      return false;
    }
    sign = null;
    for (Budget budget : Budgets.ALL) {
      budget.extend();
    }
    if (!GarbageCollections.concurrent(this)) {
      return false;
    }
    // The cycle has not looked at what was made during it.
    beginCollection();
    GarbageCollections.young();
    return true;
  }

  /** Passes the time of a concurrent cycle. Past the limit, there is none left to wait. */
  @Override
  public boolean getAsBoolean() {
    LockSupport.parkNanos(POLL_NANOS);
    Thread.interrupted();
    if (doesYoungHelp && isAnySpent()) {
      GarbageCollections.young();
      for (Budget budget : Budgets.ALL) {
        budget.afterFrees(true);
      }
      doesYoungHelp = !isAnySpent();
    }
    return !Budgets.RESIDENT.isOverLimit() && !Governor.isStopped();
  }

  private static boolean isAnySpent() {
    for (Budget budget : Budgets.ALL) {
      if (budget.isSpent(budget.measure())) {
        return true;
      }
    }
    return false;
  }
}
