package org.sunda.internal.ownership;

import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.platform.Log;

/**
 * Deals with the calls that stay inside a closed object.
 *
 * <p>Say that a consumer is blocked in {@code inbox.take()}, and {@code ~Inbox} is written to wake
 * it and wait until it has left. The destructor must then run under that call, which would be a use
 * after free for any other class. Only a rule can tell the two apart, so without one the free
 * waits, and a warning names the rule.
 */
final class BlockedCalls {
  // Time for a call that has only just begun to return, or to get where the destructor finds it.
  private static final long GRACE_NANOS = 100_000_000;
  private static final long NAP_NANOS = 200_000;
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  private record Wait(Owner owner, long since) {}

  private static final Queue<Wait> WAITS = new ConcurrentLinkedQueue<>();

  private BlockedCalls() {}

  /** For a close that has met a call. Returns whether the destructor is to run regardless. */
  static boolean mustBeWoken(Owner owner) {
    long start = System.nanoTime();
    Layout layout = owner.type == null ? null : Layouts.find(owner.type);
    if (layout == null || !layout.wakesCalls()) {
      WAITS.add(new Wait(owner, start));
      return false;
    }
    while (owner.owesFree() && System.nanoTime() - start < GRACE_NANOS) {
      LockSupport.parkNanos(NAP_NANOS);
    }
    return owner.isOccupied();
  }

  /** For each of the governor's ticks. */
  static void review(long now) {
    for (Iterator<Wait> waits = WAITS.iterator(); waits.hasNext(); ) {
      Wait wait = waits.next();
      if (!wait.owner.owesFree() || !wait.owner.isOccupied()) {
        waits.remove();
      } else if (now - wait.since > PATIENCE_NANOS) {
        waits.remove();
        Log.warn(
            "The destructor of a closed "
                + wait.owner.origin()
                + " has waited 10 seconds for a call to return. If it is that destructor which"
                + " ends the call, give the class a rule with wakes-calls = true.",
            null);
      }
    }
  }
}
