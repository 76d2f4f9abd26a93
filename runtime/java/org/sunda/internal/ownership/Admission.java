package org.sunda.internal.ownership;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.sunda.internal.memory.Threads;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.Settings;

/**
 * The queue of threads whose new objects have passed a limit. The first one collects until its
 * object fits.
 *
 * <p>Say that 64 threads each drop blocks of 1 MB under a limit of 16 MB. If they all tried at
 * once, some would always find the room gone to the others, and give up though nothing is alive. So
 * no thread may overtake, and the blocks of those that wait do not count.
 */
final class Admission {
  private static final int MAX_RETRIES = Settings.count("maxRetries", 10);
  private static final long RETRY_NANOS = 100_000_000;
  private static final long POLL_NANOS = 5_000_000;
  private static final long ON_CARRIER_NANOS = 200_000_000;
  // Before this, a thread that is still using its last object is the likelier cause.
  private static final int CONCURRENT_RETRY = 3;

  private static final AtomicInteger THREADS = new AtomicInteger();
  private static final AtomicLong BYTES = new AtomicLong();
  private static final ReentrantLock FRONT = new ReentrantLock();

  // The lock guards these. The count of retries that failed is also read without it.
  private static volatile long failures;
  private static long failuresAtLastSuccess;
  private static Thread collection;

  private Admission() {}

  static boolean isBusy() {
    return THREADS.get() > 0;
  }

  /** Waits until an object of this size, which is counted already, fits. False if it never does. */
  static boolean await(long bytes) {
    long failuresBefore = failures;
    THREADS.incrementAndGet();
    BYTES.addAndGet(bytes);
    boolean isAtFront = false;
    try {
      reachFront();
      isAtFront = true;
      return makeRoom(bytes, failuresBefore);
    } finally {
      BYTES.addAndGet(-bytes);
      THREADS.decrementAndGet();
      if (isAtFront) {
        FRONT.unlock();
      }
    }
  }

  /** A virtual thread keeps its carrier at first, but the one in front may be waiting for that. */
  private static void reachFront() {
    long start = System.nanoTime();
    while (Threads.isVirtual(Thread.currentThread())
        && System.nanoTime() - start < ON_CARRIER_NANOS) {
      if (FRONT.tryLock()) {
        return;
      }
      Brake.nap();
    }
    FRONT.lock();
  }

  private static boolean makeRoom(long bytes, long failuresBefore) {
    while (!fits(bytes)) {
      // Until then nothing is freed, and other threads wait with their objects outside this queue.
      Governor.awaitStartIfLate();
      // Those of the threads in front count too, or each would take as long again to give up.
      long retries = failures - Math.max(failuresBefore, failuresAtLastSuccess);
      if (retries >= MAX_RETRIES) {
        return false;
      }
      if (collection == null || !collection.isAlive()) {
        collection = Daemons.of("Sunda collection", new Retry(retries));
        collection.start();
        failures += awaitFrees(bytes) ? 0 : 1;
      } else {
        Brake.nap();
      }
    }
    failuresAtLastSuccess = failures;
    return true;
  }

  private static boolean fits(long bytes) {
    return MemoryLimits.areKeptWithout(BYTES.get() - bytes);
  }

  private static boolean awaitFrees(long bytes) {
    long start = System.nanoTime();
    while (collection.isAlive() || System.nanoTime() - start < RETRY_NANOS) {
      Brake.nap();
      if (fits(bytes)) {
        return true;
      }
    }
    return false;
  }

  /** One collection. On a large heap only the last before an error is a full one. */
  private record Retry(long number) implements Runnable {
    @Override
    public void run() {
      try {
        if (number == MAX_RETRIES - 1 || GarbageCollections.isFullQuick() || !collectMildly()) {
          GarbageCollections.full();
        }
        if (Governor.isOverLimit()) {
          Host.SYSTEM.trimMalloc();
        }
      } catch (OutOfMemoryError ignored) {
        // The program is told by its own allocations, and may recover.
      }
    }

    private boolean collectMildly() {
      return (number != CONCURRENT_RETRY && GarbageCollections.young())
          || GarbageCollections.concurrent(Retry::pause);
    }

    private static boolean pause() {
      LockSupport.parkNanos(POLL_NANOS);
      return !Governor.isOverLimit();
    }
  }
}
