package org.sunda.internal.ownership;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.sunda.internal.platform.AllocationTraces;
import org.sunda.internal.platform.Settings;

/**
 * The state machine of an {@link Owner}: whether its object is still Java's. {@link #next} has
 * every transition, and docs/runtime-internals.md has them as a table.
 *
 * <p>Say that a listener is closed while C++ still has a {@code std::shared_ptr} to it, which pins
 * it. It goes from {@code OPEN} to {@code CLOSE_PENDING}, and stays usable. When C++ lets go, the
 * last unpin closes it again. It then goes to {@code CLOSED}, and that thread frees it.
 *
 * <p>Just one transition leaves the two open states, so just one thread frees the object or gives
 * it away. The collector needs no state: it acts only on a record that nothing can reach.
 */
abstract sealed class Lifecycle permits Occupancy {
  // The states. They are numbers so that one atomic word holds a state and a count of pins.
  private static final int OPEN = 0;
  private static final int CLOSE_PENDING = 1;
  // A Java deallocator is running, and may still pass the wrapper to a native delete function.
  private static final int CLOSING = 2;
  private static final int CLOSED = 3;
  private static final int MOVED = 4;
  private static final int DESTROYED = 5;

  // The events.
  static final int CLOSE = 0;
  static final int CLOSE_IN_JAVA = 1;
  static final int FINISH_CLOSE = 2;
  static final int MOVE = 3;
  static final int CANCEL_CLOSE = 4;
  static final int DESTROY = 5;

  static final String WAS_CLOSED =
      "was closed, by close(), deallocate() or the end of its PointerScope";

  // The parts of the word. The bits from PIN up count pins.
  private static final int STATE = 7;
  private static final int BORROWS = 8;
  private static final int PIN = 16;

  private static final AtomicIntegerFieldUpdater<Lifecycle> WORD =
      AtomicIntegerFieldUpdater.newUpdater(Lifecycle.class, "word");

  private volatile int word;
  // Set before the record leaves OPEN, or borrows. Not volatile, so a loop checks it once.
  private boolean mayBeDead;
  // Whether a call has more to do than count itself in and out.
  private boolean isWatched;

  private static int next(int state, int event, boolean isPinned) {
    if (event == CLOSE || event == CLOSE_IN_JAVA) {
      if (!isOpen(state)) {
        return state;
      }
      return isPinned ? CLOSE_PENDING : event == CLOSE ? CLOSED : CLOSING;
    } else if (event == MOVE || event == DESTROY) {
      return state >= CLOSED ? state : event == MOVE ? MOVED : DESTROYED;
    } else if (event == CANCEL_CLOSE) {
      return state == CLOSE_PENDING ? OPEN : state;
    }
    return CLOSED;
  }

  private static boolean isOpen(int state) {
    return state == OPEN || state == CLOSE_PENDING;
  }

  /** Returns whether the event left the open states, so that the caller must see to the object. */
  final boolean fire(int event) {
    while (true) {
      int now = word;
      int before = now & STATE;
      int after = next(before, event, now >= PIN);
      if (after == before) {
        return false;
      }
      mayBeDead = true;
      isWatched = true;
      if (WORD.compareAndSet(this, now, (now & ~STATE) | after)) {
        if (Settings.TRACES_ALLOCATIONS && !isOpen(after)) {
          AllocationTraces.end(this);
        }
        return isOpen(before) && !isOpen(after);
      }
    }
  }

  /** Whether this record itself was closed or moved, whatever became of what it borrows from. */
  public final boolean hasEnded() {
    return (word & STATE) >= CLOSED;
  }

  public final boolean isClosed() {
    return (word & STATE) == CLOSED;
  }

  public final boolean isDestroyed() {
    return (word & STATE) == DESTROYED;
  }

  final boolean isMoved() {
    return (word & STATE) == MOVED;
  }

  /** Returns null unless the record has ended; otherwise how, as a phrase to follow a name. */
  final String whyEnded() {
    return switch (word & STATE) {
      case MOVED -> "was moved into C++";
      case DESTROYED -> "was freed by a C++ function";
      case CLOSED -> WAS_CLOSED;
      default -> null;
    };
  }

  /** False for nearly every record, and then its object is certainly usable. */
  final boolean mayBeDead() {
    return mayBeDead;
  }

  /** Whether the record is usable only while others are, or while a guard is valid. */
  final boolean borrows() {
    return (word & BORROWS) != 0;
  }

  final boolean isWatched() {
    return isWatched;
  }

  final void watch() {
    isWatched = true;
  }

  final void markBorrowing() {
    mayBeDead = true;
    isWatched = true;
    int now = word;
    while ((now & BORROWS) == 0 && !WORD.compareAndSet(this, now, now | BORROWS)) {
      now = word;
    }
  }

  /** Like {@link #markBorrowing}, for a new record that no other thread has. */
  final void startBorrowing() {
    mayBeDead = true;
    isWatched = true;
    WORD.lazySet(this, OPEN | BORROWS);
  }

  final boolean isPinned() {
    return word >= PIN;
  }

  /** Puts off any close until the matching unpin. */
  public final void pin() {
    WORD.addAndGet(this, PIN);
  }

  /** Returns whether that was the last pin, and a close is pending. */
  final boolean dropPin() {
    int now;
    do {
      now = word;
      if (now < PIN) {
        throw new IllegalStateException("unpin() without a matching pin()");
      }
    } while (!WORD.compareAndSet(this, now, now - PIN));
    return now - PIN < PIN && (now & STATE) == CLOSE_PENDING;
  }
}
