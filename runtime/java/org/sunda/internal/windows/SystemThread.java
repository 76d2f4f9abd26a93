package org.sunda.internal.windows;

import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.ThreadStatus;

/** A thread as Windows knows it. */
final class SystemThread extends ThreadStatus {
  // No thread that has run has this state, but Wine gives it to all.
  private static final int UNREPORTED = 0;
  private static final int WAITING = 5;
  // Processor time is counted in ticks, and on a busy machine a thread waits long to earn one.
  private static final long STILL_NANOS = 300_000_000;

  private static final int HIGH_RESOLUTION = 2;
  private static final int TIMER_ALL_ACCESS = 0x1F_0003;
  private static final long NANOS_PER_UNIT = 100;
  private static final long INFINITE = 0xFFFF_FFFFL;

  private final long id;
  private long time = -1;
  private long changedAt;
  private long askedAt;

  private SystemThread(long id) {
    this.id = id;
  }

  static long currentId() {
    return Integer.toUnsignedLong((int) Native.call(Win32.GET_CURRENT_THREAD_ID.address(), 0));
  }

  static ThreadStatus current() {
    return new SystemThread(currentId());
  }

  @Override
  public boolean isAsleep() {
    ProcessList.Activity now = ProcessList.activityOf(id);
    return now != null
        && (now.state() == UNREPORTED ? hasStoodAt(now.time()) : now.state() == WAITING);
  }

  /** Whether each answer for a while has had this same processor time. */
  private synchronized boolean hasStoodAt(long used) {
    long now = System.nanoTime();
    if (used != time || now - askedAt > 2 * STILL_NANOS) {
      time = used;
      changedAt = now;
    }
    askedAt = now;
    return now - changedAt >= STILL_NANOS;
  }

  /** Any other wait lasts until the clock's next tick, which may be 15 ms away. */
  static void sleep(long nanos) {
    long timer =
        Native.call(Win32.CREATE_WAITABLE_TIMER.address(), 0, 0, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer == 0) {
      Native.call(Win32.SLEEP.address(), 1);
      return;
    }
    try (Struct due = Struct.of(Long.BYTES)) {
      // A negative time counts from now.
      Memory.putLong(due.address(), -Math.max(1, nanos / NANOS_PER_UNIT));
      if ((int) Native.call(Win32.SET_WAITABLE_TIMER.address(), timer, due.address(), 0, 0, 0, 0)
          != 0) {
        Native.call(Win32.WAIT_FOR_SINGLE_OBJECT.address(), timer, INFINITE);
      }
    } finally {
      Native.call(Win32.CLOSE_HANDLE.address(), timer);
    }
  }
}
