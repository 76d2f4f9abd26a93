package org.sunda.internal.ownership;

/**
 * How far the use of one resource may grow before the next collection. The room is in proportion to
 * what survived the last one, so a program that holds all it makes sees few of them.
 *
 * <p>With 100 MB of survivors and 256 MB of room, the budget is spent at 356 MB. It is overdrawn if
 * growth goes on for another eighth of the room, and threads that make objects then wait.
 */
abstract class Budget {
  private volatile long trigger = Long.MAX_VALUE / 2;
  private volatile long room;
  // What was in use when there was last known to be no garbage.
  private volatile long survivors = Long.MAX_VALUE / 2;
  private long lastSettled = Long.MIN_VALUE;
  private boolean hasFallen;
  // Use rises and falls with no garbage in it, as when each call takes a gigabyte for a moment.
  private boolean isSwinging;

  /** Returns how much is in use. */
  abstract long measure();

  abstract long roomAbove(long used);

  /** Whether to hold threads back with no break once this is overdrawn. */
  boolean isTight(long used) {
    return true;
  }

  /** Whether a few more objects could fail, so that threads must wait however long frees take. */
  boolean isRunningOut(long used) {
    return false;
  }

  /** Whether this is worth a collection as things are. */
  boolean applies() {
    return true;
  }

  /** Returns by how much {@link #measure} may be wrong. */
  long uncertainty() {
    return 0;
  }

  void beforeCollection() {}

  /** Returns how much of {@link #measure} the last frees have left to be used again. */
  long afterFrees(boolean mustBeExact) {
    return 0;
  }

  final boolean isSpent(long used) {
    return used > trigger && applies();
  }

  final boolean isOverdrawn(long used) {
    return used > trigger + room / 8 && applies();
  }

  /** Brings the trigger down with the use, or as a limit comes nearer. Not during a collection. */
  final synchronized void follow(long used) {
    long roomNow = roomAbove(used);
    if (!isSwinging && used + roomNow < trigger) {
      hasFallen |= used + roomNow / 2 < lastSettled;
      survivors = Math.min(survivors, used);
      room = roomNow;
      trigger = used + roomNow;
    }
  }

  /** Takes all that is in use for survivors. It never blocks, so any thread may call it. */
  final void restart(long used) {
    survivors = used;
    room = roomAbove(used);
    trigger = used + room;
  }

  /** Whether a young collection has found enough. */
  final synchronized boolean isRelieved() {
    long most = survivors + room / 2 + uncertainty();
    return !applies() || inUse(false) <= most || inUse(true) <= most;
  }

  private long inUse(boolean mustBeExact) {
    long reusable = afterFrees(mustBeExact);
    return measure() - reusable;
  }

  /** Gives room for the time that a concurrent collection takes. */
  final synchronized void extend() {
    trigger = Math.max(trigger, measure() + room);
  }

  /** Sets the next budget. What a young collection leaves may yet be garbage. */
  synchronized void settle(boolean wasThorough, boolean hasFreed) {
    long reusable = afterFrees(false);
    long used = measure();
    survivors = wasThorough ? used - reusable : Math.min(survivors, used - reusable);
    room = roomAbove(survivors);
    trigger = Math.max(survivors + room, used + Math.max(room / 2 - reusable, room / 16));
    isSwinging = !hasFreed && (hasFallen || isSwinging);
    hasFallen = false;
    lastSettled = used;
  }
}
