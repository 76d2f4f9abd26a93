package org.sunda.internal.ownership;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the collector from running a destructor during a call on an object that it is tied to.
 *
 * <p>A statement's destructor takes it out of its database's list. So the collector shuts calls out
 * of the database while it frees the statement. If one is inside already, the statement is parked,
 * and that call frees it on its way out. What the statement keeps is parked behind it.
 */
final class TiedFrees {
  // An object that always has a call inside, as a server has, must not collect garbage for ever.
  private static final int MOST_PARKED = 256;

  private static final ThreadLocal<Boolean> IS_FREEING = new ThreadLocal<>();
  private static final Object LOCK = new Object();
  private static final Map<Owner, ArrayDeque<Cleanup>> PARKED_AT = new HashMap<>();
  // For each object that parked ones keep: how many of those there are.
  private static final Map<Cleanup, Integer> PARKED_KEEPERS = new HashMap<>();
  private static final Set<Cleanup> BEHIND_PARKED = new HashSet<>();
  private static volatile int parkedCount;

  private TiedFrees() {}

  /** Whether this thread is in a destructor, whose callbacks may use what it is tied to. */
  static boolean isFreeingHere() {
    return IS_FREEING.get() != null;
  }

  /** Frees an unreachable object that has links, now or once that is safe. */
  static void free(Cleanup cleanup) {
    if (parkedCount > 0 && parkIfKept(cleanup)) {
      return;
    }
    Owner busy = tryFree(cleanup);
    if (busy != null) {
      synchronized (LOCK) {
        countParked(cleanup);
        PARKED_AT.computeIfAbsent(busy, key -> new ArrayDeque<>()).add(cleanup);
      }
      busy.requestAttention();
    }
  }

  private static boolean parkIfKept(Cleanup cleanup) {
    synchronized (LOCK) {
      if (!PARKED_KEEPERS.containsKey(cleanup)) {
        return false;
      }
      countParked(cleanup);
      BEHIND_PARKED.add(cleanup);
      return true;
    }
  }

  private static void countParked(Cleanup cleanup) {
    parkedCount++;
    for (Cleanup successor : cleanup.successors()) {
      PARKED_KEEPERS.merge(successor, 1, Integer::sum);
    }
  }

  /** Returns null once it is freed, or else the object that is in the way. */
  private static Owner tryFree(Cleanup cleanup) {
    List<Owner> excluded = new ArrayList<>(2);
    try {
      for (Owner tied : cleanup.isQuiet() ? Set.<Owner>of() : cleanup.reachableSuccessors()) {
        if (!tied.tryExclude()) {
          return tied;
        }
        excluded.add(tied);
      }
      freeHere(cleanup);
      return null;
    } finally {
      for (Owner tied : excluded) {
        tied.admit();
        tied.attend();
      }
    }
  }

  private static void freeHere(Cleanup cleanup) {
    Boolean outer = IS_FREEING.get();
    IS_FREEING.set(true);
    try {
      cleanup.freeNow();
    } catch (RuntimeException failure) {
      Destructors.log(failure);
    } finally {
      IS_FREEING.set(outer);
    }
  }

  /** Frees what is parked at an object that a call is leaving. Returns whether any is left. */
  static boolean resume(Owner owner) {
    if (parkedCount == 0) {
      return false;
    }
    ArrayDeque<Cleanup> ready;
    synchronized (LOCK) {
      ready = PARKED_AT.get(owner);
      if (ready == null) {
        return false;
      }
      if (ready.size() < MOST_PARKED && (owner.isOccupied() || owner.isExcluded())) {
        return true;
      }
      PARKED_AT.remove(owner);
    }
    boolean isOverdue = ready.size() >= MOST_PARKED;
    for (Cleanup cleanup = ready.poll(); cleanup != null; cleanup = ready.poll()) {
      List<Cleanup> successors = cleanup.successors();
      Owner busy = tryFree(cleanup);
      if (busy != null && !isOverdue) {
        synchronized (LOCK) {
          PARKED_AT.computeIfAbsent(busy, key -> new ArrayDeque<>()).add(cleanup);
        }
        busy.requestAttention();
        continue;
      }
      if (busy != null) {
        freeHere(cleanup);
      }
      uncountParked(successors, ready);
    }
    return false;
  }

  private static void uncountParked(List<Cleanup> successors, ArrayDeque<Cleanup> ready) {
    synchronized (LOCK) {
      parkedCount--;
      for (Cleanup successor : successors) {
        Integer left = PARKED_KEEPERS.computeIfPresent(successor, (key, n) -> n > 1 ? n - 1 : null);
        if (left == null && BEHIND_PARKED.remove(successor)) {
          ready.add(successor);
        }
      }
    }
  }
}
