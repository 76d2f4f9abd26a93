package org.sunda.internal.ownership;

import java.util.List;

/** One address that C++ may have stored. The monitor of its {@link Stores} guards it. */
final class StoreEntry {
  // An owner record or a lambda.
  Object kept;
  Extent extent;
  Place place;
  Hold hold;
  long slot;
  // By the last look into the keeper.
  boolean isSeen;
  // Whether the keeper is taken to have it, where that cannot be seen.
  boolean isPresumed;
  StoreEntry nextAtAddress;

  Owner record() {
    return kept instanceof Owner record ? record : null;
  }

  long bytes() {
    return extent.end() - extent.start();
  }

  boolean hasEnded() {
    return kept instanceof Owner record && record.hasEnded();
  }

  /** Returns what is kept, to something else that will now use it. */
  Object share() {
    if (record() != null) {
      record().isDisposable = false;
    }
    return kept;
  }

  /** Of one that has ended: whether it is yet to be freed, or lives on in another object. */
  boolean isStillThere() {
    return !record().isFreed() || (record().isMoved() && !record().roots().isEmpty());
  }

  /** It asks no guard, since that reads an object which this thread has not marked. */
  boolean isUnfreedObject() {
    return record() != null && !record().ownsNothing() && !record().isFreed();
  }

  /** Adds the records that may be freed once this entry no longer holds them. */
  void noteIfWaiting(List<Owner> released) {
    if (record() != null) {
      record()
          .forEachBehind(
              each -> {
                if (each.owesFree() || each.isDisposable) {
                  released.add(each);
                }
              });
    }
  }
}
