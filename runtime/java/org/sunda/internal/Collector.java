package org.sunda.internal;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;

/** Frees the objects whose owners are unreachable, each before whatever it kept. */
public final class Collector implements Runnable {
  private static final long IDLE_MILLIS = 100;

  /** Null, so that nothing is ever collected, under JavaCPP's {@code nopointergc} property. */
  static final ReferenceQueue<Owner> QUEUE =
      Settings.isOn("noPointerGC") ? null : new ReferenceQueue<>();

  private static final ReentrantLock LOCK = new ReentrantLock();
  // Unreachable, but kept by an object that is not freed yet.
  private static final Set<Cleanup> WAITING = new HashSet<>();
  private static final Thread THREAD = start();

  private Collector() {}

  private static Thread start() {
    // Inherits nothing, so that it pins no class loader or thread-local of its first user.
    Thread thread = new Thread(null, new Collector(), "Sunda collector", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    if (QUEUE != null) {
      thread.start();
    }
    return thread;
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
    while (true) {
      try {
        Reference<? extends Owner> found = QUEUE.remove(IDLE_MILLIS);
        LOCK.lock();
        try {
          freeFound(found, found == null || MemoryLimits.isSampleDue());
        } finally {
          LOCK.unlock();
        }
        MemoryLimits.sample();
      } catch (InterruptedException stopped) {
        return;
      } catch (OutOfMemoryError heapIsFull) {
        // The program may recover, and will need this thread if it does.
        report(heapIsFull);
      }
    }
  }

  private static void freeFound(Reference<? extends Owner> first, boolean breakCycles) {
    if (QUEUE == null) {
      return;
    }
    for (Reference<? extends Owner> found = first == null ? QUEUE.poll() : first;
        found != null;
        found = QUEUE.poll()) {
      Cleanup cleanup = (Cleanup) found;
      if (cleanup.dependants() > 0) {
        WAITING.add(cleanup);
      } else {
        freeWithSuccessors(cleanup);
      }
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
  }

  private static void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
  }
}
