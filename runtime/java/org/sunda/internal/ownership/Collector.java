package org.sunda.internal.ownership;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.Settings;
import org.sunda.internal.platform.ThreadStatus;

/**
 * Frees the objects whose owners are unreachable, each before whatever it kept. The {@link
 * Governor} starts its thread, replaces one that is stuck, and ends it when no object is left.
 *
 * <p>If the JVM reports a sink before the logger that keeps it, the sink waits, and is freed right
 * after the logger. Objects that only wait for each other are left to {@link Cycles}.
 */
public final class Collector implements Runnable {
  private static final long IDLE_MILLIS = 100;
  private static final long CYCLE_SEARCH_NANOS = 50_000_000;
  private static final long PATIENCE_NANOS = 2_000_000_000;

  /** Null, so that nothing is ever collected, under JavaCPP's {@code nopointergc} property. */
  static final ReferenceQueue<Owner> QUEUE =
      Settings.isOn("noPointerGC") ? null : new ReferenceQueue<>();

  // Unreachable, but kept by an object that is not freed yet. The shift guards it.
  private static final Set<Cleanup> WAITING = new HashSet<>();
  // How often the queue was to be emptied, and up to which of those times it has been.
  private static final AtomicLong FLUSHES_WANTED = new AtomicLong();
  private static volatile long flushesDone;
  private static volatile Thread thread;
  private static volatile boolean isMoreExpected;

  // Cleared by the next garbage collection, and renewed once all that it found is freed.
  private static volatile WeakReference<Owner> marker;
  private static volatile boolean isMarkerBack = true;

  private long searchedAt = System.nanoTime();

  private Collector() {}

  /** Says that the last collection has let go of objects, which only another can find. */
  public static void expectMore() {
    isMoreExpected = true;
  }

  /** Returns whether {@link #expectMore} has been called since the last time. */
  static boolean takeExpectation() {
    boolean was = isMoreExpected;
    isMoreExpected = false;
    return was;
  }

  /** Whether the garbage collector may have found objects that are not freed yet. */
  static boolean isBehind() {
    WeakReference<Owner> latest = marker;
    return thread != null && latest != null && (latest.refersTo(null) || Shift.isTaken());
  }

  /** For each of the governor's ticks. Sees to it that a thread is freeing what is found. */
  static void supervise() {
    Thread stuck = Shift.revokeIfStuck();
    if (thread == null || thread == stuck || !thread.isAlive()) {
      thread = Daemons.of("Sunda collector", new Collector());
      thread.start();
    }
  }

  /** Lets the thread end. */
  static void dismiss() {
    thread = null;
    rouse();
  }

  private static void rouse() {
    if (QUEUE != null) {
      new WeakReference<>(null, QUEUE).enqueue();
    }
  }

  /** Frees, on this thread, what the garbage collector has found so far. */
  public static void drain() {
    // A destructor that asks for this is in the middle of it already.
    if (QUEUE == null || Shift.isTakenHere()) {
      return;
    }
    for (boolean isDone = false; !isDone; ) {
      isDone = freeFound(ThreadStatus.UNKNOWN, null, true);
    }
  }

  /**
   * Like {@link #drain}, but the collector's thread does it, so no destructor can hang this one.
   */
  static void flush() {
    if (QUEUE == null || Governor.isStopped()) {
      drain();
      return;
    }
    long ticket = FLUSHES_WANTED.incrementAndGet();
    rouse();
    // What later collections find must not keep this going.
    long end = Shift.freed() + Ledger.roughCount();
    long freed = -1;
    long since = 0;
    while (flushesDone < ticket && Shift.freed() <= end && Ledger.isTracking()) {
      if (freed != Shift.freed()) {
        freed = Shift.freed();
        since = System.nanoTime();
      } else if (System.nanoTime() - since > PATIENCE_NANOS) {
        return;
      }
      Brake.nap();
    }
  }

  @Override
  public void run() {
    ThreadStatus status = Host.SYSTEM.statusOfCurrentThread();
    while (thread == Thread.currentThread()) {
      try {
        work(status);
      } catch (OutOfMemoryError heapIsFull) {
        // The program is told by its own allocations. It may recover, and will then need this.
        Thread.yield();
      } catch (InterruptedException ignored) {
        // Only a dismissal ends this thread.
      }
    }
  }

  private void work(ThreadStatus status) throws InterruptedException {
    boolean isFlushing = flushesDone < FLUSHES_WANTED.get();
    Reference<? extends Owner> found = QUEUE.remove(isMarkerBack || isFlushing ? 1 : IDLE_MILLIS);
    boolean breaksCycles = System.nanoTime() - searchedAt >= CYCLE_SEARCH_NANOS;
    freeFound(status, found, breaksCycles);
    searchedAt = breaksCycles ? System.nanoTime() : searchedAt;
  }

  /** Returns false if this thread lost its shift before it was done. */
  private static boolean freeFound(
      ThreadStatus status, Reference<? extends Owner> first, boolean breaksCycles) {
    Shift shift = Shift.take(status);
    try {
      long flushes = FLUSHES_WANTED.get();
      freeQueued(shift, first);
      if (!shift.isRevoked() && (breaksCycles || flushes > flushesDone)) {
        freeCycles(shift);
      }
      if (shift.isRevoked()) {
        return false;
      }
      // For the collector's thread, no first one means that the queue has stayed empty a while.
      if (first == null && isMarkerBack) {
        marker = new WeakReference<>(Owner.unowned(), QUEUE);
        isMarkerBack = false;
      }
      flushesDone = flushes;
      return true;
    } finally {
      shift.end();
    }
  }

  private static void freeQueued(Shift shift, Reference<? extends Owner> first) {
    for (Reference<? extends Owner> found = first == null ? QUEUE.poll() : first;
        found != null;
        found = shift.isRevoked() ? null : QUEUE.poll()) {
      if (!(found instanceof Cleanup cleanup)) {
        isMarkerBack |= found == marker;
      } else if (cleanup.dependants() > 0) {
        WAITING.add(cleanup);
      } else {
        freeWithSuccessors(shift, cleanup);
      }
    }
  }

  /** Each stays among the waiting until its own free, so that a lost shift loses none. */
  private static void freeWithSuccessors(Shift shift, Cleanup first) {
    if (WAITING.isEmpty()) {
      shift.free(first);
      return;
    }
    ArrayDeque<Cleanup> candidates = new ArrayDeque<>(first.successors());
    shift.free(first);
    while (!shift.isRevoked() && !candidates.isEmpty()) {
      Cleanup next = candidates.poll();
      if (next.dependants() == 0 && WAITING.remove(next)) {
        candidates.addAll(next.successors());
        shift.free(next);
      }
    }
  }

  private static void freeCycles(Shift shift) {
    if (WAITING.isEmpty()) {
      return;
    }
    for (Cleanup cleanup : Cycles.freeingOrder(WAITING)) {
      if (!shift.isRevoked() && WAITING.remove(cleanup)) {
        shift.free(cleanup);
      }
    }
  }
}
