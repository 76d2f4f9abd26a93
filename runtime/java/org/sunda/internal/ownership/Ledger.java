package org.sunda.internal.ownership;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.sunda.internal.memory.Threads;

/**
 * Counts owned objects, and keeps their cleanups reachable. Threads are spread over many ledgers.
 *
 * <p>Each is its own spin lock, held for a few field writes: a monitor costs twice the atomic
 * operations, and would unmount a virtual thread that met the collector.
 */
@SuppressWarnings("serial")
public final class Ledger extends AtomicInteger {
  private static final AtomicLong UNCOUNTED = new AtomicLong();
  private static final Ledger[] ALL = new Ledger[32];
  private static final int SPINS_BEFORE_YIELD = 64;
  private static final int OBJECTS_BEFORE_LOCAL = 4096;
  private static final int GROWTH_BEFORE_FIRST_CHECK = 16;

  static {
    for (int i = 0; i < ALL.length; i++) {
      ALL[i] = new Ledger();
    }
  }

  private Cleanup first;
  private int tracked;
  // A race on these three only moves a check.
  private long addedAtClaim;
  // Objects made since the budgets were checked, less those that were closed while the newest. So a
  // loop that closes what it makes pays for no check.
  private int growth;
  private int growthBetweenChecks = GROWTH_BEFORE_FIRST_CHECK;
  // An object may be added to one of the two tallies, and subtracted from the other.
  private final Tally shared = new Tally();
  final LocalLedger local = new LocalLedger();

  private Ledger() {}

  static Ledger ofCurrentThread() {
    return ALL[(int) Threads.currentId() & (ALL.length - 1)];
  }

  public static long totalBytes() {
    long total = 0;
    for (Ledger ledger : ALL) {
      ledger.lock();
      total += ledger.shared.bytes + ledger.local.tally.bytes;
      ledger.unlock();
    }
    return total;
  }

  /** Changes how many records {@link #totalCount} leaves out, as the program has not seen them. */
  public static void leaveUncounted(int change) {
    UNCOUNTED.addAndGet(change);
  }

  public static long totalCount() {
    long total = -UNCOUNTED.get();
    for (Ledger ledger : ALL) {
      ledger.lock();
      total += ledger.shared.count + ledger.local.tally.count;
      ledger.unlock();
    }
    return total;
  }

  /** Like {@link #totalCount}, without the locks, and so a little behind. */
  static long roughCount() {
    long total = 0;
    for (Ledger ledger : ALL) {
      total += ledger.shared.count + ledger.local.tally.count;
    }
    return total;
  }

  /** Returns how many cleanups there are, without the locks. */
  static long roughTracked() {
    long total = 0;
    for (Ledger ledger : ALL) {
      total += ledger.tracked;
    }
    return total;
  }

  /** Like {@link #totalBytes}, without the locks. */
  static long roughBytes() {
    long total = 0;
    for (Ledger ledger : ALL) {
      total += ledger.shared.bytes + ledger.local.tally.bytes;
    }
    return total;
  }

  /** Whether there is any object that the collector might free. */
  static boolean isTracking() {
    for (Ledger ledger : ALL) {
      ledger.lock();
      boolean isEmpty = ledger.first == null;
      ledger.unlock();
      if (!isEmpty) {
        return true;
      }
    }
    return false;
  }

  /** Has each thread's next object check the budgets. */
  static void checkSoon() {
    for (Ledger ledger : ALL) {
      ledger.growthBetweenChecks = 1;
    }
  }

  /** Returns the cleanup of each counted object that has one, and of each batch. */
  static List<Cleanup> tracked() {
    List<Cleanup> all = new ArrayList<>();
    for (Ledger ledger : ALL) {
      ledger.lock();
      try {
        for (Cleanup cleanup = ledger.first; cleanup != null; cleanup = cleanup.next) {
          if (cleanup.counted || cleanup.members() != null) {
            all.add(cleanup);
          }
        }
      } finally {
        ledger.unlock();
      }
    }
    return all;
  }

  /** Returns a number that changes, sooner or later, when objects are made. */
  static long activity() {
    long total = 0;
    for (Ledger ledger : ALL) {
      total += ledger.shared.everAdded + ledger.local.tally.everAdded;
    }
    return total;
  }

  /** Counts a new object, whose cleanup may be null. Returns whether to check the limits. */
  boolean add(Cleanup cleanup, long size) {
    if (cleanup == null && local.isOfCurrentThread()) {
      return needsCheck(local.tally.add(size), local.tally.isRound());
    }
    return addShared(cleanup, size);
  }

  private boolean addShared(Cleanup cleanup, long size) {
    lock();
    boolean isDue = shared.add(size);
    boolean isRound = shared.isRound();
    if (cleanup != null) {
      insert(cleanup);
      growth++;
    }
    unlock();
    if (isRound || growth > growthBetweenChecks) {
      return review(isDue, isRound);
    }
    return isDue || Governor.isAlert();
  }

  /** What only a few objects need. It is apart so that the JIT inlines the rest. */
  private boolean review(boolean isDue, boolean isRound) {
    if (shared.everAdded - addedAtClaim >= OBJECTS_BEFORE_LOCAL) {
      addedAtClaim = shared.everAdded;
      local.claim();
    }
    if (growth > growthBetweenChecks) {
      growth = 1;
      growthBetweenChecks = Budgets.checkSudden();
    }
    return needsCheck(isDue, isRound);
  }

  private static boolean needsCheck(boolean isDue, boolean isRound) {
    return isDue || (isRound && Collector.isBehind()) || Governor.isAlert();
  }

  /** Stops counting objects that have no cleanup of their own. */
  void subtract(long objects, long size) {
    if (local.isOfCurrentThread()) {
      local.tally.subtract(objects, size);
      return;
    }
    lock();
    shared.subtract(objects, size);
    unlock();
  }

  /** Starts tracking an object that is already counted. */
  void link(Cleanup cleanup) {
    lock();
    insert(cleanup);
    unlock();
    Governor.wakeIfAsleep();
  }

  /** Stops counting an object. Returns true to one caller only, who may then free it. */
  boolean claim(Cleanup cleanup, boolean stopTracking) {
    lock();
    boolean won = !cleanup.claimed;
    cleanup.claimed = true;
    uncount(cleanup);
    if (stopTracking) {
      remove(cleanup);
    }
    unlock();
    return won;
  }

  boolean isClaimed(Cleanup cleanup) {
    lock();
    boolean isClaimed = cleanup.claimed;
    unlock();
    return isClaimed;
  }

  /** Stops counting and tracking an object, without claiming it. */
  void forget(Cleanup cleanup) {
    cleanup.clear();
    lock();
    uncount(cleanup);
    remove(cleanup);
    unlock();
  }

  /** Stops counting an object, which is still tracked. */
  void discount(Cleanup cleanup) {
    lock();
    uncount(cleanup);
    unlock();
  }

  private void uncount(Cleanup cleanup) {
    if (cleanup.counted) {
      cleanup.counted = false;
      shared.subtract(1, cleanup.bytes);
    }
  }

  private void insert(Cleanup cleanup) {
    cleanup.linked = true;
    tracked++;
    cleanup.next = first;
    if (first != null) {
      first.previous = cleanup;
    }
    first = cleanup;
  }

  private void remove(Cleanup cleanup) {
    if (!cleanup.linked) {
      return;
    }
    if (cleanup.previous == null) {
      first = cleanup.next;
      growth = Math.max(0, growth - 1);
    } else {
      cleanup.previous.next = cleanup.next;
    }
    if (cleanup.next != null) {
      cleanup.next.previous = cleanup.previous;
    }
    cleanup.linked = false;
    tracked--;
    cleanup.previous = null;
    cleanup.next = null;
  }

  // Taking the lock goes deeper into the stack than anything done under it, so a stack overflow
  // cannot leave it held.
  private void lock() {
    for (int spins = 0; !compareAndSet(0, 1); spins++) {
      if (spins < SPINS_BEFORE_YIELD || Threads.isVirtual(Thread.currentThread())) {
        Thread.onSpinWait();
      } else {
        Thread.yield();
      }
    }
  }

  private void unlock() {
    lazySet(0);
  }
}
