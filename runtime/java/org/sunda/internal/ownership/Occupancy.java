package org.sunda.internal.ownership;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.memory.Threads;
import org.sunda.internal.protocol.NativeRuntime;

/**
 * Counts the calls that are inside an {@link Owner}'s object, so that nothing frees it under them.
 *
 * <p>Say that a request is inside {@code model.predict()} when another thread closes the model. The
 * close ends the wrapper, sees the request's mark, and leaves the free owed. The request makes it
 * on its way out.
 *
 * <p>The thread that made the object, its home, needs no atomic operation. Its usual mark is one
 * flag, and it counts any others in a plain field. Any other thread counts atomically, and before
 * it first reads the home's marks it has every thread run a memory fence. From then on the home
 * runs fences too.
 */
abstract sealed class Occupancy extends Lifecycle permits Allocation {
  // The parts of the shared word. The bits from VISITOR up count other threads' calls.
  private static final int FENCED = 1;
  private static final int EXCLUDED = 2;
  private static final int FREE_OWED = 4;
  private static final int HAS_CHORES = 8;
  private static final int IS_FOLLOWED = 16;
  private static final int VISITOR = 32;

  // A destructor that waits for a call on this object must not stop it for ever.
  private static final long LONGEST_WAIT_NANOS = 1_000_000_000;
  private static final long NAP_NANOS = 20_000;

  private static final AtomicIntegerFieldUpdater<Occupancy> SHARED =
      AtomicIntegerFieldUpdater.newUpdater(Occupancy.class, "shared");

  // The home's thread id, or zero for none.
  private final long home;
  private boolean isMarkedPlainly;
  private int callsFromHome;
  private volatile int shared;
  private boolean isContended;

  Occupancy(long home) {
    this.home = home;
  }

  /** Does what was put off until now. It may be called while other calls are still inside. */
  abstract void attend();

  /** Runs as each call leaves, once {@link #followCalls} has asked for that. */
  abstract void noteCall();

  /** Marks a call and returns true in the usual case: the home's only call on a live object. */
  final boolean tryMarkPlainly() {
    if (!isAtHome() || isMarkedPlainly) {
      return false;
    }
    isMarkedPlainly = true;
    // This only keeps the JIT from moving the reads that follow ahead of the mark.
    VarHandle.storeStoreFence();
    if (!isWatched()) {
      return true;
    }
    isMarkedPlainly = false;
    return false;
  }

  final void unmarkPlainly() {
    VarHandle.releaseFence();
    isMarkedPlainly = false;
    VarHandle.storeStoreFence();
    if (isWatched()) {
      leaveWatched();
    }
  }

  private boolean isAtHome() {
    return home == Threads.currentId();
  }

  final void mark() {
    if (isAtHome()) {
      callsFromHome++;
      VarHandle.storeStoreFence();
      if (!isContended) {
        return;
      }
      VarHandle.fullFence();
    } else {
      SHARED.addAndGet(this, VISITOR);
    }
    if ((shared & EXCLUDED) != 0) {
      waitUntilAdmitted();
    }
  }

  final void waitUntilAdmitted() {
    long start = System.nanoTime();
    while ((shared & EXCLUDED) != 0
        && !TiedFrees.isFreeingHere()
        && System.nanoTime() - start < LONGEST_WAIT_NANOS) {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  final void unmark() {
    VarHandle.releaseFence();
    if (isAtHome()) {
      callsFromHome--;
      VarHandle.storeStoreFence();
    } else {
      SHARED.addAndGet(this, -VISITOR);
    }
    if (isWatched()) {
      leaveWatched();
    }
  }

  private void leaveWatched() {
    if (isContended) {
      VarHandle.fullFence();
    }
    if ((shared & IS_FOLLOWED) != 0) {
      noteCall();
    }
    if ((shared & (FREE_OWED | HAS_CHORES)) != 0) {
      attend();
    }
  }

  /** Whether a call is inside. One that enters later sees all that the caller wrote before. */
  final boolean isOccupied() {
    if (!isAtHome() && home != 0 && (shared & FENCED) == 0) {
      contend();
    }
    boolean isOccupied = shared >= VISITOR || callsFromHome > 0 || isMarkedPlainly;
    // The home's marks are plain. A destructor must not read ahead of them, and miss a call's work.
    VarHandle.acquireFence();
    return isOccupied;
  }

  private void contend() {
    isContended = true;
    watch();
    NativeRuntime.fenceAllThreads();
    Homes.noteContention(home);
    set(FENCED);
  }

  /** Keeps calls out until {@link #admit}, and returns true; unless one is inside. */
  final boolean tryExclude() {
    if (!set(EXCLUDED)) {
      return false;
    }
    if (isOccupied()) {
      admit();
      return false;
    }
    return true;
  }

  final void admit() {
    clear(EXCLUDED);
  }

  final boolean isExcluded() {
    return (shared & EXCLUDED) != 0;
  }

  final void oweFree() {
    watch();
    set(FREE_OWED);
  }

  /** Whether the object was closed, and is not freed yet. */
  final boolean owesFree() {
    return (shared & FREE_OWED) != 0;
  }

  /** Returns true to one caller only, who must then free the object. */
  final boolean takeOwedFree() {
    return clear(FREE_OWED);
  }

  /** Has the next call {@link #attend} on its way out. The caller must then try that itself. */
  final void addChores() {
    watch();
    set(HAS_CHORES);
  }

  /** A chore would not do, since a call that leaves while another thread has those skips them. */
  final void followCalls() {
    watch();
    set(IS_FOLLOWED);
  }

  final boolean takeChores() {
    return clear(HAS_CHORES);
  }

  /** Returns whether this call changed the bit, as {@link #clear} does. */
  private boolean set(int bit) {
    for (int now = shared; (now & bit) == 0; now = shared) {
      if (SHARED.compareAndSet(this, now, now | bit)) {
        return true;
      }
    }
    return false;
  }

  private boolean clear(int bit) {
    for (int now = shared; (now & bit) != 0; now = shared) {
      if (SHARED.compareAndSet(this, now, now & ~bit)) {
        return true;
      }
    }
    return false;
  }
}
