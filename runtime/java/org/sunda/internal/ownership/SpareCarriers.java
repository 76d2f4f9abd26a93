package org.sunda.internal.ownership;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.memory.Threads;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Log;

/**
 * Gives the scheduler of virtual threads another carrier for each one that waits inside a guard.
 *
 * <p>Say that two requests hold a guard, and so both of the carriers, while they wait for a
 * logger's lock. The lock's next owner is a third request, which needs a carrier to run: all three
 * would wait for ever. So a thread looks at the guarded ones every few milliseconds while there are
 * any, and raises the scheduler's parallelism by the number that wait.
 */
final class SpareCarriers implements Runnable {
  private static final long BUSY_NANOS = 2_000_000;
  private static final long CALM_NANOS = 20_000_000;
  private static final int IDLE_ROUNDS = 50;
  private static final int MOST_CARRIERS = 32_767;

  // By thread id. It has no lock, for which a pinned thread could wait before it is in the map.
  private static final Map<Long, Pinned> PINNED = new ConcurrentSkipListMap<>();
  private static final AtomicBoolean IS_WATCHING = new AtomicBoolean();

  private static final class Pinned {
    final Thread thread = Thread.currentThread();
    int guards;
  }

  private ForkJoinPool scheduler;
  private int spares;

  private SpareCarriers() {}

  static void pinned() {
    PINNED.computeIfAbsent(Threads.currentId(), id -> new Pinned()).guards++;
    if (!IS_WATCHING.get() && IS_WATCHING.compareAndSet(false, true)) {
      Daemons.of("Sunda carriers", new SpareCarriers()).start();
    }
  }

  static void unpinned() {
    long id = Threads.currentId();
    Pinned pinned = PINNED.get(id);
    if (pinned != null && --pinned.guards == 0) {
      PINNED.remove(id);
    }
  }

  @Override
  public void run() {
    do {
      for (int idle = 0; idle < IDLE_ROUNDS; idle = PINNED.isEmpty() ? idle + 1 : 0) {
        Thread.interrupted();
        LockSupport.parkNanos(provide(countWaiting()) ? BUSY_NANOS : CALM_NANOS);
      }
      provide(0);
      IS_WATCHING.set(false);
    } while (!PINNED.isEmpty() && IS_WATCHING.compareAndSet(false, true));
  }

  private static int countWaiting() {
    int waiting = 0;
    for (Pinned pinned : PINNED.values()) {
      Thread.State state = pinned.thread.getState();
      if (state == Thread.State.TERMINATED) {
        if (PINNED.remove(Threads.idOf(pinned.thread)) != null) {
          Log.warn(
              pinned.thread
                  + " has ended without closing a thread-bound object, which stays in force for"
                  + " other virtual threads.",
              null);
        }
      } else if (state != Thread.State.RUNNABLE) {
        waiting++;
      }
    }
    return waiting;
  }

  /** Returns whether every carrier was waiting. */
  private boolean provide(int waiting) {
    if ((waiting == 0 && spares == 0) || !findScheduler()) {
      return false;
    }
    int parallelism = scheduler.getParallelism();
    int own = Math.max(1, parallelism - spares);
    boolean isStarved = waiting >= parallelism;
    // The next threads in line may only wait too, so a full stop is met with twice as many.
    spares = Math.min(isStarved ? 2 * waiting : waiting, MOST_CARRIERS - own);
    setParallelism(own + spares);
    // The pool starts a carrier by itself only when one of its queues stops being empty.
    if (waiting > 0 && !VirtualThreads.wakeCarrier()) {
      scheduler.execute(Thread::onSpinWait);
    }
    return isStarved;
  }

  /** Every JDK that has virtual threads has this method, but Java 17 does not. */
  private void setParallelism(int carriers) {
    try {
      ForkJoinPool.class.getMethod("setParallelism", int.class).invoke(scheduler, carriers);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot give virtual threads another carrier", e);
    }
  }

  private boolean findScheduler() {
    if (scheduler == null) {
      ThreadGroup all = Thread.currentThread().getThreadGroup();
      while (all.getParent() != null) {
        all = all.getParent();
      }
      Thread[] threads = new Thread[2 * all.activeCount()];
      all.enumerate(threads);
      for (Thread thread : threads) {
        if (thread instanceof ForkJoinWorkerThread worker
            && thread.getClass().getName().equals("jdk.internal.misc.CarrierThread")) {
          scheduler = worker.getPool();
        }
      }
    }
    return scheduler != null;
  }
}
