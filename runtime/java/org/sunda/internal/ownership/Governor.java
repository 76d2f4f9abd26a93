package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.PhysicalMemory;

/**
 * Watches resident memory while objects are made, since the garbage collector cannot see what they
 * hold. It starts a collection as memory grows, and holds allocation back while frees catch up.
 *
 * <p>A loop that drops a 100 MB image on each turn makes almost no garbage in Java. Within a tick
 * of 5 ms this sees that the {@link Budget} is spent, and starts a collection. If memory goes on
 * growing meanwhile, the loop waits in {@link #attend} until the dropped images are freed.
 */
public final class Governor implements Runnable {
  private static final long TICK_NANOS = 5_000_000;
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final long NAP_MICROS = 500;
  // The records of so many objects take about a twentieth of the heap.
  private static final long MANY_OBJECTS = Runtime.getRuntime().maxMemory() / 2048;

  private static final int ASLEEP = 1;
  private static final int COLLECTING = 2;
  private static final int OVERDRAWN = 4;
  private static final int OVER_LIMIT = 8;

  // Only the governor's thread writes these two.
  private static volatile int state;
  // Cleared once the collection under way has found its garbage.
  private static volatile WeakReference<Object> sign;
  // The collector's count of frees when it was last given up on.
  private static volatile long stuckAt = -1;
  private static final Thread THREAD = Daemons.of("Sunda governor", new Governor());

  static {
    if (Collector.QUEUE != null) {
      THREAD.start();
    }
  }

  private Budget budget;
  private Thread collection;
  private long activity;
  private long activeAt = System.nanoTime();

  private Governor() {}

  /** Whether a thread that has made an object must call {@link #attend}. */
  static boolean isAlert() {
    return state != 0;
  }

  /** Whether memory was over its limit when last measured, even after a collection. */
  static boolean isOverLimit() {
    return (state & OVER_LIMIT) != 0;
  }

  /**
   * Wakes the governor, and waits while frees must catch up. It gives up on a destructor that takes
   * a second, as that may be waiting for a lock of this thread's.
   */
  static void attend() {
    if ((state & ASLEEP) != 0) {
      LockSupport.unpark(THREAD);
    }
    if (!mustWait()) {
      return;
    }
    long freed = Collector.freed();
    long since = System.nanoTime();
    while (mustWait()) {
      nap();
      if (freed != Collector.freed()) {
        freed = Collector.freed();
        since = System.nanoTime();
      } else if (System.nanoTime() - since >= SECOND_NANOS) {
        if (Collector.isFreeing()) {
          stuckAt = freed;
        }
        return;
      }
    }
  }

  private static boolean mustWait() {
    int now = state;
    // What is made from then on would be taken for a survivor. Before, ZGC lets the program run.
    boolean isBraking = (now & OVERDRAWN) != 0 || ((now & COLLECTING) != 0 && sign.refersTo(null));
    // The records of unfreed objects could fill the Java heap before resident memory shows it.
    boolean isBacklog = Collector.isBehind() && Ledger.roughCount() > MANY_OBJECTS;
    return (isBraking || isBacklog) && stuckAt != Collector.freed() && !Collector.isFreeingHere();
  }

  /** Sleeps in C. Java's ways would unmount a virtual thread, and strand its thread-locals. */
  static void nap() {
    Native.call(Libc.USLEEP.address(), NAP_MICROS);
  }

  /** Ends the governor's thread. */
  public static void stop() {
    THREAD.interrupt();
  }

  @Override
  public void run() {
    try {
      while (!THREAD.isInterrupted()) {
        try {
          state = tick(System.nanoTime());
        } catch (OutOfMemoryError heapIsFull) {
          // The program is told by its own allocations, and may recover.
          state = 0;
        }
        LockSupport.parkNanos(state == ASLEEP ? SECOND_NANOS : TICK_NANOS);
      }
    } finally {
      state = 0;
    }
  }

  /** Returns the next state. */
  private int tick(long now) {
    boolean hasMadeObjects = activity != Ledger.activity();
    if (hasMadeObjects) {
      activity = Ledger.activity();
      activeAt = now;
    }
    boolean isWatching = hasMadeObjects || collection != null || isOverLimit();
    int next = isWatching ? weigh(PhysicalMemory.resident()) : 0;
    return next == 0 && collection == null && now - activeAt >= SECOND_NANOS ? ASLEEP : next;
  }

  private int weigh(long resident) {
    if (budget == null) {
      budget = new Budget(resident);
    }
    boolean hasCollected = collection != null && !collection.isAlive();
    if (hasCollected) {
      collection = null;
    }
    boolean isOver = MemoryLimits.exceedsPhysicalLimit(resident);
    if (isOver && (hasCollected || isOverLimit())) {
      return OVER_LIMIT;
    }
    // On a thread of its own, so that this one goes on measuring.
    if (collection == null && (budget.isSpent(resident) || isOver)) {
      sign = new WeakReference<>(new Object());
      state = COLLECTING | OVERDRAWN;
      collection = Daemons.of("Sunda collection", budget);
      collection.start();
    }
    if (collection == null) {
      return 0;
    }
    return isOver || budget.isOverdrawn(resident) ? COLLECTING | OVERDRAWN : COLLECTING;
  }
}
