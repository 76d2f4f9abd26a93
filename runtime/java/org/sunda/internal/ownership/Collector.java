package org.sunda.internal.ownership;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Settings;

/**
 * Frees the objects whose owners are unreachable, each before whatever it kept.
 *
 * <p>If the JVM reports a sink before the logger that keeps it, the sink waits, and is freed right
 * after the logger. Objects that only wait for each other are left to {@link Cycles}.
 */
public final class Collector implements Runnable {
  private static final long IDLE_MILLIS = 100;
  private static final long CYCLE_SEARCH_NANOS = 50_000_000;
  private static final int QUIET_NAPS = 4;
  private static final int MOST_PASSES = 4;

  /** Null, so that nothing is ever collected, under JavaCPP's {@code nopointergc} property. */
  static final ReferenceQueue<Owner> QUEUE =
      Settings.isOn("noPointerGC") ? null : new ReferenceQueue<>();

  private static final ReentrantLock LOCK = new ReentrantLock();
  // Unreachable, but kept by an object that is not freed yet.
  private static final Set<Cleanup> WAITING = new HashSet<>();
  private static final AtomicLong FREED = new AtomicLong();
  private static final AtomicLong COLLECTIONS = new AtomicLong();
  private static final Thread THREAD = Daemons.of("Sunda collector", new Collector());
  private static volatile boolean isMoreExpected;

  // Cleared by the next garbage collection, and renewed once all that it found is freed.
  private static volatile WeakReference<Owner> marker;
  private static volatile boolean isMarkerBack = true;

  static {
    THREAD.start();
  }

  private long searchedAt = System.nanoTime();

  private Collector() {}

  /** Runs the garbage collector, and counts that. */
  public static void requestCollection() {
    COLLECTIONS.incrementAndGet();
    System.gc();
  }

  static long collections() {
    return COLLECTIONS.get();
  }

  /** Says that the last collection has let go of objects, which only another can find. */
  public static void expectMore() {
    isMoreExpected = true;
  }

  /** Runs the garbage collector, and frees what that finds. */
  static void collect() {
    for (int pass = 0; pass == 0 || (isMoreExpected && pass < MOST_PASSES); pass++) {
      isMoreExpected = false;
      collectOnce();
    }
  }

  /** The JVM queues what it has found on a thread of its own, and does not say when it is done. */
  private static void collectOnce() {
    ReferenceQueue<Object> probes = new ReferenceQueue<>();
    WeakReference<Object> probe = new WeakReference<>(new Object(), probes);
    requestCollection();
    // The probe stays if the JVM ignores such requests.
    while (probe.refersTo(null) && probes.poll() == null) {
      Governor.nap();
    }
    // What later collections find must not keep this going.
    long end = freed() + Ledger.roughCount();
    for (int quiet = 0; quiet < QUIET_NAPS && freed() < end; ) {
      long before = freed();
      Governor.nap();
      drain();
      quiet = freed() == before ? quiet + 1 : 0;
    }
  }

  /** Returns how many unreachable objects have been dealt with. */
  static long freed() {
    return FREED.get();
  }

  /** Whether the garbage collector may have found objects that are not freed yet. */
  static boolean isBehind() {
    WeakReference<Owner> latest = marker;
    return latest != null && (latest.refersTo(null) || isFreeing());
  }

  static boolean isFreeing() {
    return LOCK.isLocked();
  }

  static boolean isFreeingHere() {
    return LOCK.isHeldByCurrentThread();
  }

  /** Ends the collector's thread. After this only {@link #drain} frees unreachable objects. */
  public static void stop() {
    THREAD.interrupt();
  }

  /** Frees, on this thread, what the garbage collector has found so far. */
  public static void drain() {
    LOCK.lock();
    try {
      freeFound(null, true);
    } finally {
      LOCK.unlock();
    }
  }

  /** Like {@link #drain}, unless another thread is already at it. */
  static void help() {
    if (LOCK.tryLock()) {
      try {
        freeFound(null, true);
      } finally {
        LOCK.unlock();
      }
    }
  }

  @Override
  public void run() {
    try {
      while (true) {
        try {
          work();
        } catch (OutOfMemoryError heapIsFull) {
          // The program is told by its own allocations. It may recover, and will then need this.
          Thread.sleep(1);
        }
      }
    } catch (InterruptedException stopped) {
      marker = null;
      Management.withdraw();
    }
  }

  private void work() throws InterruptedException {
    if (QUEUE == null) {
      Thread.sleep(IDLE_MILLIS);
    } else {
      Reference<? extends Owner> found = QUEUE.remove(isMarkerBack ? 1 : IDLE_MILLIS);
      boolean breaksCycles = System.nanoTime() - searchedAt >= CYCLE_SEARCH_NANOS;
      LOCK.lock();
      try {
        freeFound(found, breaksCycles);
      } finally {
        LOCK.unlock();
      }
      searchedAt = breaksCycles ? System.nanoTime() : searchedAt;
    }
    Management.publishIfWanted();
  }

  private static void freeFound(Reference<? extends Owner> first, boolean breakCycles) {
    if (QUEUE == null) {
      return;
    }
    for (Reference<? extends Owner> found = first == null ? QUEUE.poll() : first;
        found != null;
        found = QUEUE.poll()) {
      if (!(found instanceof Cleanup cleanup)) {
        isMarkerBack = true;
      } else if (cleanup.dependants() > 0) {
        WAITING.add(cleanup);
      } else {
        freeWithSuccessors(cleanup);
      }
    }
    // For the collector's thread, no first one means that the queue has stayed empty a while.
    if (first == null && isMarkerBack) {
      marker = new WeakReference<>(Owner.unowned(), QUEUE);
      isMarkerBack = false;
    }
    if (breakCycles && !WAITING.isEmpty()) {
      for (Cleanup cleanup : Cycles.freeingOrder(WAITING)) {
        if (WAITING.remove(cleanup)) {
          free(cleanup);
        }
      }
    }
  }

  private static void freeWithSuccessors(Cleanup first) {
    if (WAITING.isEmpty()) {
      free(first);
      return;
    }
    ArrayDeque<Cleanup> ready = new ArrayDeque<>();
    for (Cleanup cleanup = first; cleanup != null; cleanup = ready.poll()) {
      Iterable<Cleanup> successors = cleanup.successors();
      free(cleanup);
      for (Cleanup successor : successors) {
        if (successor.dependants() == 0 && WAITING.remove(successor)) {
          ready.add(successor);
        }
      }
    }
  }

  private static void free(Cleanup cleanup) {
    try {
      cleanup.free();
    } catch (Throwable failure) {
      report(failure);
    }
    FREED.lazySet(FREED.get() + 1);
  }

  private static void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
  }
}
