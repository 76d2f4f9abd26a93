package org.sunda.internal.ownership;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What still has the address of an {@link Owner}'s object, and so makes its free wait.
 *
 * <p>After {@code engine.setLimits(limits); limits.close();} the engine is seen to have the
 * address. So the wrapper is ended, but the object stays until the engine lets go or is freed
 * itself.
 */
final class Holders {
  private static final int FIRST_SWEEP = 8;
  // Past this many closed objects that hold each other, the collector is left to find the cycle.
  private static final int LONGEST_SEARCH = 64;

  private final Queue<Hold> holds = new ConcurrentLinkedQueue<>();
  private int untilSweep = FIRST_SWEEP;
  // Of the object, once something holds it.
  private volatile Extent extent;
  private volatile WeakReference<Owner> lease;
  private boolean isLeaseWatched;
  private volatile int changes;

  synchronized void add(Hold hold, Extent held) {
    extent = held;
    holds.add(hold);
    if (--untilSweep == 0) {
      holds.removeIf(Hold::isOver);
      untilSweep = Math.max(FIRST_SWEEP, holds.size());
    }
  }

  synchronized void noteChange() {
    changes = changes + 1;
  }

  /** Has the heir of the object wait for the same keepers. */
  void copyTo(Holders heir) {
    holds.stream().filter(hold -> !hold.isOver()).forEach(hold -> heir.add(hold, extent));
  }

  /** Returns words for what the object's free is waiting for. */
  String nameOne() {
    return holds.stream()
        .filter(hold -> hold.isInForce && !hold.isOver())
        .map(hold -> hold.keeper.cleanup() == null ? "the library" : hold.keeper.cleanup().origin)
        .findFirst()
        .orElse(lease == null ? "a call" : "a buffer");
  }

  void noteGivenBack(long address) {
    holds.stream().filter(hold -> hold.address == address).forEach(hold -> hold.isGivenBack = true);
  }

  boolean isEmpty() {
    return holds.stream().allMatch(Hold::isOver);
  }

  /** Returns what the buffers over this memory refer to. They cannot be told of a close. */
  synchronized Owner lease(Owner leased) {
    Owner token = lease == null ? null : lease.get();
    if (token == null) {
      token = Owner.unowned();
      token.keep(leased);
      lease = new WeakReference<>(token);
      isLeaseWatched = false;
    }
    return token;
  }

  /** Whether a buffer is left. If so, the collector comes back once none is. */
  private synchronized boolean isLeased(Owner leased) {
    Owner token = lease == null ? null : lease.get();
    if (token != null && !isLeaseWatched) {
      isLeaseWatched = true;
      leased.discount();
      Cleanup.afterCollection(token, leased::attend);
    }
    Reference.reachabilityFence(token);
    return token != null;
  }

  /** Whether the free of a closed object must wait. If so, what it waits for will come back. */
  static boolean holdBack(Owner closed) {
    Holders own = closed.holdersOrNull();
    if (own == null) {
      return false;
    }
    // One keeper may pass it to another behind the search's back.
    while (true) {
      int before = own.changes;
      boolean isHeld = search(closed);
      if (isHeld || own.changes == before) {
        return isHeld;
      }
    }
  }

  /** Closed objects that only hold each other wait for nothing, so one of them must go first. */
  private static boolean search(Owner closed) {
    List<Hold> madeFromIt = new ArrayList<>();
    Set<Owner> closedKeepers = new HashSet<>();
    ArrayDeque<Owner> pending = new ArrayDeque<>(List.of(closed));
    for (Owner each = pending.poll(); each != null; each = pending.poll()) {
      Holders holders = each.holdersOrNull();
      List<Owner> found = new ArrayList<>();
      if (holders == null || holders.isHeldByOpenKeeper(each, closed, found, madeFromIt)) {
        return true;
      }
      // A closed keeper that nothing holds is about to be freed, and will then come back.
      if ((found.isEmpty() && each != closed) || closedKeepers.size() > LONGEST_SEARCH) {
        return true;
      }
      for (Owner keeper : found) {
        if (closedKeepers.add(keeper) && keeper != closed) {
          pending.add(keeper);
        }
      }
    }
    if (!closedKeepers.isEmpty() && !closedKeepers.contains(closed)) {
      return true;
    }
    madeFromIt.forEach(Holders::end);
    // A call may have entered one of them meanwhile.
    return !madeFromIt.stream().allMatch(Hold::isOver);
  }

  /**
   * If not, it adds the closed keepers, and the holds of those that can end with {@code closed}.
   */
  private boolean isHeldByOpenKeeper(
      Owner held, Owner closed, List<Owner> closedKeepers, List<Hold> madeFromIt) {
    if (isLeased(held)) {
      return true;
    }
    for (Iterator<Hold> all = holds.iterator(); all.hasNext(); ) {
      Hold hold = all.next();
      Owner keeper = hold.keeper.record().get();
      if (!isInForce(hold, keeper, held, closed)) {
        if (hold.isOver()) {
          all.remove();
        }
      } else if (keeper != null && keeper.owesFree() && !keeper.isOccupied()) {
        closedKeepers.add(keeper);
      } else if (held == closed && canEnd(hold, keeper, closed)) {
        madeFromIt.add(hold);
      } else if (keeper == null || keeper.stores().makeWait(hold)) {
        return true;
      }
    }
    return false;
  }

  private boolean isInForce(Hold hold, Owner keeper, Owner held, Owner closed) {
    if (hold.isOver() || hold.isGivenBack) {
      return false;
    }
    if (keeper == null) {
      return hold.isInForce && !hold.keeper.cleanup().borrowsFrom(held.cleanup());
    }
    // A borrower is freed first, so it needs no wait.
    if (keeper.dependsOn(held)) {
      return false;
    }
    keeper.stores().lookFromOutside(closed);
    // A keeper cannot be looked into once its destructor has started, which may still use this.
    if (hold.isUnchecked && !keeper.stores().sight().mayHave(extent) && !keeper.isFreed()) {
      return false;
    }
    return hold.isInForce && !hold.isDropped && !unlinksItself(keeper.stores().extent());
  }

  /** An observer that takes itself off its subject's list needs its destructor to run. */
  private boolean unlinksItself(Extent keeper) {
    Layout layout = extent.layout();
    if (layout == null || !layout.mayUnlink()) {
      return false;
    }
    if (keeper == null) {
      // It may find a global list with no pointer of its own.
      return true;
    }
    Addresses found = new Addresses();
    layout.readPointers(extent.address(), found);
    return found.reaches(keeper);
  }

  /**
   * A cursor that the program has dropped must not put off the destructor of its file. So what was
   * made from a resource is ended with it, as a borrower is, unless waiting would not show. What
   * was made from options may well be used after they are closed, so they wait.
   */
  private boolean canEnd(Hold hold, Owner keeper, Owner closed) {
    Cleanup cleanup = hold.keeper.cleanup();
    if (!hold.isFromConstruction || closed.isQuiet() || cleanup == null) {
      return false;
    }
    if (keeper == null) {
      return cleanup.dependants() == 0;
    }
    Holders holders = keeper.holdersOrNull();
    return extent.layout() != null
        && extent.layout().isResource()
        && keeper.isClosableHere()
        && !keeper.isOccupied()
        && (holders == null || holders.isEmpty());
  }

  private static void end(Hold hold) {
    Owner keeper = hold.keeper.record().get();
    if (keeper == null) {
      hold.keeper.cleanup().closeNow();
    } else {
      keeper.closeAsOrphan();
    }
  }
}
