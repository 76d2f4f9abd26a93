package org.sunda.internal.ownership;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sunda.internal.platform.Lists;

/** What one parameter of one function has stored in one keeper. Bounds apply to each place. */
final class Place {
  // A keeper that has let go out of sight must not collect closed objects for ever.
  static final int MOST_WAITING_UNSEEN = 256;

  private static final long MIX = 0x9E37_79B9_7F4A_7C15L;
  private static final int FIRST_SWEEP = 16;
  private static final long MOST_RECENT_BYTES = 256 << 10;

  final long key;
  // Stands for the parameter, in every keeper.
  final long site;
  final Keeping keeping;
  // Oldest first.
  final Set<StoreEntry> entries = new LinkedHashSet<>(2);
  long bytes;
  // Whether what is stored here shows in the keeper, so that one that does not has left.
  boolean isInSight;
  private int nextSweep = FIRST_SWEEP;
  // Null if it is not known.
  private StoreEntry newest;

  private Place(long key, long site, Keeping keeping) {
    this.key = key;
    this.site = site;
    this.keeping = keeping;
  }

  /** A keeper may have many parts of one class, so {@code receiver} says which. */
  static Place of(long site, Keeping keeping, long receiver) {
    return new Place(site * MIX + receiver, site, keeping);
  }

  /** The keeper may have stores of its own from that site, which go by other rules. */
  static Place ofCopies(long site, Keeping keeping, long receiver) {
    return new Place(~(site * MIX + receiver) + keeping.ordinal(), site, keeping);
  }

  /** Returns an empty place with the same key, for another keeper. */
  Place like() {
    return new Place(key, site, keeping);
  }

  /** Adds an entry, or moves it to the end. */
  void putLast(StoreEntry entry) {
    entries.remove(entry);
    entries.add(entry);
    newest = entry;
  }

  void remove(StoreEntry entry) {
    entries.remove(entry);
    newest = entry == newest ? null : newest;
  }

  boolean isNewest(StoreEntry entry) {
    if (newest == null) {
      entries.forEach(each -> newest = each);
    }
    return entry == newest;
  }

  /** Returns the unseen entries that are past the bound, after {@code spare} more than it. */
  List<StoreEntry> oldest(int spare) {
    if (keeping.keepsAll() || entries.size() <= 1 + Math.min(0, spare)) {
      return List.of();
    }
    List<StoreEntry> old = new ArrayList<>(1);
    int age = entries.size();
    long bytesSince = bytes;
    for (StoreEntry entry : entries) {
      age--;
      if (age < keeping.mostUnseen + spare && (age <= spare || bytesSince <= MOST_RECENT_BYTES)) {
        break;
      }
      if (!entry.isSeen) {
        old.add(entry);
      }
      bytesSince -= entry.bytes();
    }
    return old;
  }

  /** Returns the entries whose objects have gone, each time that the place has doubled. */
  List<StoreEntry> sweep() {
    if (entries.size() < nextSweep) {
      return List.of();
    }
    List<StoreEntry> gone = new ArrayList<>();
    int waiting = 0;
    for (StoreEntry entry : Lists.reversed(entries)) {
      boolean isUnseen = !entry.isSeen && !isInSight;
      if (entry.hasEnded()
          && (!entry.isStillThere() || (isUnseen && ++waiting > MOST_WAITING_UNSEEN))) {
        gone.add(entry);
      }
    }
    nextSweep = Math.max(FIRST_SWEEP, 2 * (entries.size() - gone.size()));
    return gone;
  }
}
