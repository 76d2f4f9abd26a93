package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import org.sunda.internal.memory.Threads;
import org.sunda.internal.platform.Host;

/**
 * Makes the collector take turns with a program that uses C++ from one thread. Such a program may
 * use a library that has no locks, and a destructor on the collector's thread would race with it.
 *
 * <p>The collector asks for a turn, and waits until that thread is outside C++. The thread gives
 * way at the start of its next call, for a few milliseconds at most. A program that makes objects
 * on several threads takes no turns.
 */
final class Turns {
  private static final Turns NONE = new Turns(null);
  private static final int RUN_OF_ONE_THREAD = 256;

  private static final long NAP_NANOS = 10_000;
  // A call that lasts longer is taken to be waiting, and must not keep memory from being freed.
  private static final long LONGEST_CALL_NANOS = 2_000_000_000;
  private static final long LONGEST_TURN_NANOS = 50_000_000;
  // A busy thread comes to the gate sooner than this, which spares it a look at its stack.
  private static final long FIRST_LOOK_NANOS = 100_000;
  private static final long USUAL_TURN_NANOS = 2_000_000;
  private static final long BETWEEN_FREES_NANOS = 30_000;

  // Threads may race on these. A turn that is missed is the worst that comes of it.
  private static volatile Turns current = NONE;
  private static long lastMaker;
  private static int run;

  private final long threadId;
  private final WeakReference<Thread> thread;
  private volatile boolean isWanted;

  private final AtomicInteger destructors = new AtomicInteger();
  private volatile boolean isGranted;
  private volatile boolean isGivingWay;
  private volatile long askedAt;
  private volatile long lastFreeAt;
  private long nextLookAt;
  private long nextTurnAt = System.nanoTime();

  private Turns(Thread thread) {
    this.threadId = thread == null ? -1 : Threads.idOf(thread);
    this.thread = new WeakReference<>(thread);
  }

  /** Notes that this thread has made an object whose destructor runs the library's code. */
  static void noteMaker() {
    long maker = Threads.currentId();
    if (current.threadId == maker) {
      return;
    }
    if (lastMaker == 0 || (lastMaker == maker && ++run >= RUN_OF_ONE_THREAD)) {
      switchTo(new Turns(Thread.currentThread()));
    } else if (lastMaker != maker) {
      switchTo(NONE);
      run = 0;
    }
    lastMaker = maker;
  }

  private static void switchTo(Turns next) {
    Turns previous = current;
    if (previous != next) {
      current = next;
      previous.withdraw();
    }
  }

  private synchronized void withdraw() {
    isGranted = false;
    if (isWanted) {
      isWanted = false;
      Gate.wantTurn(false);
    }
  }

  static void giveWayIfWanted() {
    Turns turns = current;
    if (turns.isWanted && turns.threadId == Threads.currentId()) {
      turns.giveWay();
    }
  }

  private void giveWay() {
    long start = System.nanoTime();
    // A collector that has waited through a long call has more to do.
    long turn = Math.max(USUAL_TURN_NANOS, Math.min(start - askedAt, LONGEST_TURN_NANOS));
    isGivingWay = true;
    for (long now = start; now - start < turn && isInUse(now); now = System.nanoTime()) {
      Host.SYSTEM.pause(NAP_NANOS);
    }
    synchronized (this) {
      isGivingWay = false;
      withdraw();
      long now = System.nanoTime();
      nextTurnAt = now + Math.min(now - start, USUAL_TURN_NANOS);
    }
    while (destructors.get() > 0) {
      if (System.nanoTime() - start >= 2 * LONGEST_TURN_NANOS && !Shift.isAtWork()) {
        // This destructor has blocked. Later turns start afresh, so as not to wait for it again.
        if (current == this) {
          switchTo(new Turns(Thread.currentThread()));
        }
        return;
      }
      Host.SYSTEM.pause(NAP_NANOS);
    }
  }

  private boolean isInUse(long now) {
    return !isGranted || destructors.get() > 0 || now - lastFreeAt < BETWEEN_FREES_NANOS;
  }

  /** Waits until a destructor may run on this thread. Returns the turn to finish, or null. */
  static Turns take() {
    while (true) {
      // These may be replaced during the wait, and the turn must then be asked of the new ones.
      Turns turns = current;
      if (turns == NONE || turns.threadId == Threads.currentId()) {
        return null;
      }
      if (turns.tryTake()) {
        return turns;
      }
      Host.SYSTEM.pause(NAP_NANOS);
    }
  }

  private synchronized boolean tryTake() {
    long now = System.nanoTime();
    if (current != this || (!isGranted && !ask(now))) {
      return false;
    }
    destructors.incrementAndGet();
    return true;
  }

  /** Returns whether the turn is granted. */
  private boolean ask(long now) {
    if (!isWanted) {
      if (now - nextTurnAt < 0) {
        return false;
      }
      askedAt = now;
      nextLookAt = now + FIRST_LOOK_NANOS;
      isWanted = true;
      Gate.wantTurn(true);
    }
    if (!isGivingWay && now - askedAt < LONGEST_CALL_NANOS && mayBeInCall(now)) {
      return false;
    }
    lastFreeAt = System.nanoTime();
    isGranted = true;
    return true;
  }

  private boolean mayBeInCall(long now) {
    if (now - nextLookAt < 0) {
      return true;
    }
    nextLookAt = now + Math.max(FIRST_LOOK_NANOS, (now - askedAt) / 8);
    Thread maker = thread.get();
    return maker != null && Gate.isPassedBy(maker.getStackTrace());
  }

  void finish() {
    lastFreeAt = System.nanoTime();
    destructors.decrementAndGet();
  }
}
