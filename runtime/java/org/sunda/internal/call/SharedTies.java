package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.sunda.internal.Collector;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Owner.Holding;
import org.sunda.internal.upcall.Peers;

/**
 * Keeps what was stored in a shared object for as long as any share of it is left, which can be
 * longer than the wrapper that it was stored through. C++ does not tell when that is over, so the
 * counts are read after each collection.
 */
final class SharedTies {
  // The words of a sunda::Share.
  private static final long IDENTITY = 3L * Long.BYTES;
  private static final long COUNT = 4L * Long.BYTES;
  private static final long WATCH = 5L * Long.BYTES;

  private static final Map<Long, Entry> ENTRIES = new HashMap<>();
  // For objects whose pointers do not tell their count.
  private static final Statics UNCOUNTED = new Statics();
  private static final Sweeper SWEEPER = new Sweeper(SharedTies::sweep);

  private static final class Entry {
    final long watch;
    final Owner keeper = Owner.unowned();
    // The record of a Java subclass, pinned, which has one of the shares.
    Owner subclass;
    // Calls in which C++ may yet take a share.
    int calls;
    // A destructor may still be running when the count is first seen to be zero.
    boolean wasOver;

    Entry(long watch) {
      this.watch = watch;
    }

    boolean isOver() {
      return calls == 0 && count(watch) <= (subclass == null ? 0 : 1);
    }
  }

  private SharedTies() {}

  /** Returns a share that can be counted after the others have gone. */
  static long watch(long share) {
    long watch = Downcalls.call(Memory.getLong(share + WATCH), share);
    if (watch == 0) {
      throw new OutOfMemoryError("Cannot allocate a share of a C++ object");
    }
    return watch;
  }

  static long count(long share) {
    return Downcalls.call(Memory.getLong(share + COUNT), share);
  }

  /** A Java subclass has only the one record, which a {@code std::shared_ptr} roots. */
  private static boolean isShared(Owner record) {
    Holding holding = record.holding();
    return (holding == Holding.INTRUSIVE || (holding == Holding.SHARED && record.tag() == null))
        && !record.hasEnded();
  }

  /** Call this before {@code record} itself keeps the object. */
  static void keep(Owner record, Object kept) {
    if (isShared(record) && kept != record) {
      synchronized (ENTRIES) {
        Entry entry = entryToStore(record, kept);
        if (entry != null) {
          entry.keeper.keep(kept);
        }
      }
    }
  }

  static void keep(Owner record, long place, Object kept) {
    if (isShared(record) && kept != record) {
      synchronized (ENTRIES) {
        Entry entry = entryToStore(record, kept);
        if (entry != null) {
          entry.keeper.keep(place, kept);
        }
      }
    }
  }

  private static Entry entryToStore(Owner record, Object kept) {
    long count = count(record.handle());
    if (count < 0) {
      keepIfJava(kept);
      return null;
    }
    // A counted pointer's watch puts off the destructor, so a sole owner does without.
    return entryOf(record, kept != null && (record.holding() == Holding.SHARED || count > 1));
  }

  private static void keepIfJava(Object kept) {
    if (Peers.ifJava(kept) != null) {
      UNCOUNTED.keep(kept);
    }
  }

  /** Prepares for a call in which C++ may take a share of the object. */
  static void share(Scratch scratch, Owner record) {
    if (!isShared(record) || (record.tag() == null && !record.hasTies())) {
      return;
    }
    if (count(record.handle()) < 0) {
      keepIfJava(record);
      record.everythingKept().forEach(SharedTies::keepIfJava);
      return;
    }
    synchronized (ENTRIES) {
      Entry entry = entryOf(record, true);
      if (record.tag() != null && entry.subclass == null) {
        entry.subclass = record;
        record.pin();
      }
      entry.calls++;
      scratch.after(() -> endCall(entry));
    }
  }

  private static void endCall(Entry entry) {
    synchronized (ENTRIES) {
      entry.calls--;
    }
  }

  /** An entry's watch keeps its identity from being used again. */
  private static Entry entryOf(Owner record, boolean isNeeded) {
    long share = record.handle();
    long identity = Memory.getLong(share + IDENTITY);
    Entry entry = ENTRIES.get(identity);
    if (entry == null && isNeeded) {
      entry = new Entry(watch(share));
      record.everythingKept().forEach(entry.keeper::keep);
      record.roots().forEach(entry.keeper::keep);
      ENTRIES.put(identity, entry);
      SWEEPER.runAfterNextCollection();
    }
    Reference.reachabilityFence(record);
    return entry;
  }

  private static void sweep() {
    List<Entry> over = new ArrayList<>();
    synchronized (ENTRIES) {
      for (Iterator<Entry> entries = ENTRIES.values().iterator(); entries.hasNext(); ) {
        Entry entry = entries.next();
        boolean isOver = entry.isOver();
        if (isOver && entry.wasOver) {
          over.add(entry);
          entries.remove();
        }
        if (isOver) {
          Collector.expectMore();
        }
        entry.wasOver = isOver;
      }
      if (!ENTRIES.isEmpty()) {
        SWEEPER.runAfterNextCollection();
      }
    }
    // Outside the lock: these can run destructors, which can call back.
    for (Entry entry : over) {
      HeldPointers.free(entry.watch);
      if (entry.subclass != null) {
        entry.subclass.unpin();
      }
      Reference.reachabilityFence(entry);
    }
  }
}
