package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.ownership.Owner;

/**
 * Objects that were moved into C++ while others borrowed from them. If one comes back, it has a new
 * record, whose close must still free those borrowers first.
 */
final class MovedLenders {
  private static final int FIRST_SWEEP = 16;
  private static final Map<Long, WeakReference<Owner>> BY_ADDRESS = new ConcurrentHashMap<>();
  private static boolean hasAny;
  private static int nextSweep = FIRST_SWEEP;

  private MovedLenders() {}

  static synchronized void add(Owner moved) {
    hasAny = true;
    BY_ADDRESS.put(moved.handle(), new WeakReference<>(moved));
    if (BY_ADDRESS.size() >= nextSweep) {
      BY_ADDRESS.values().removeIf(record -> record.refersTo(null));
      nextSweep = Math.max(FIRST_SWEEP, 2 * BY_ADDRESS.size());
    }
  }

  /**
   * If another object now has the address, the borrowers, which have ended, are only freed sooner.
   */
  static void passBorrowersTo(Owner returned, long address) {
    WeakReference<Owner> known = hasAny ? BY_ADDRESS.remove(address) : null;
    Owner moved = known == null ? null : known.get();
    if (moved != null) {
      moved.passBorrowersTo(returned);
    }
  }
}
