package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Collector;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.ShareStruct;

/**
 * Keeps what was stored in a shared object for as long as any share of it is left, which can be
 * longer than the wrapper that it was stored through. C++ does not tell when that is over, so the
 * counts are read after each collection.
 *
 * <p>After {@code button.setListener(listener); window.add(button); button.close();} the window has
 * a share of the button, which still points at the listener. So the listener is also kept here,
 * with an observer of the button's count, until that count is zero.
 */
final class SharedKeepAlives {
  private static final Map<Long, Entry> ENTRIES = new HashMap<>();
  // For objects whose pointers do not tell their count.
  private static final Statics UNCOUNTED = new Statics();
  private static final Sweeper SWEEPER = new Sweeper(SharedKeepAlives::sweep);

  private static final class Entry implements BooleanSupplier {
    final long observer;
    final Owner keeper = Owner.unowned();
    // The record of a Java subclass, pinned, which has one of the shares.
    Owner subclass;
    // Calls in which C++ may yet take a share.
    int calls;
    // A destructor may still be running when the count is first seen to be zero.
    boolean wasOver;
    // Set under this entry's lock, before the observer is freed.
    boolean isRemoved;

    Entry(long observer) {
      this.observer = observer;
    }

    /** Whether the object has gone. */
    @Override
    public synchronized boolean getAsBoolean() {
      return isRemoved || count(observer) <= 0;
    }

    boolean isOver() {
      return calls == 0 && count(observer) <= (subclass == null ? 0 : 1);
    }
  }

  private SharedKeepAlives() {}

  /** Returns an observer: a share that can be counted after the others have gone. */
  static long observe(long share) {
    long observer = Native.call(ShareStruct.observe(share), share);
    if (observer == 0) {
      throw new OutOfMemoryError("Cannot allocate a share of a C++ object");
    }
    return observer;
  }

  static long count(long share) {
    return Native.call(ShareStruct.count(share), share);
  }

  /** A Java subclass has only the one record, which a {@code std::shared_ptr} roots. */
  private static boolean isShared(Owner record) {
    Holding holding = record.holding();
    return (holding == Holding.INTRUSIVE
            || (holding == Holding.SHARED && record.callback() == null))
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

  /** Call this before {@code record} stores anything. */
  static void mirror(Owner record) {
    if (isShared(record)) {
      synchronized (ENTRIES) {
        if (count(record.handle()) >= 0) {
          entryToStore(record, record);
        }
      }
    }
  }

  /** For a record, which may be null, whose pointer may not tell its count. */
  static void noteStored(Owner record, Object kept) {
    if (record != null && isShared(record) && count(record.handle()) < 0) {
      keepIfJava(kept);
    }
  }

  private static Entry entryToStore(Owner record, Object kept) {
    long count = count(record.handle());
    if (count < 0) {
      keepIfJava(kept);
      return null;
    }
    // A library's own pointer has no weak form, so its observer is one more share, which would put
    // off the destructor. If Java has the only share, the record's own keep-alive is enough.
    return entryOf(record, kept != null && (record.holding() == Holding.SHARED || count > 1));
  }

  private static void keepIfJava(Object kept) {
    if (Lifetimes.leadsToJava(kept)) {
      UNCOUNTED.keep(kept);
    }
  }

  /** Prepares for a call in which C++ may take a share of the object. */
  static void share(Scratch scratch, Owner record) {
    if (!isShared(record) || (record.callback() == null && !record.hasDependencies())) {
      return;
    }
    if (count(record.handle()) < 0) {
      keepIfJava(record);
      record.everythingKept().forEach(SharedKeepAlives::keepIfJava);
      return;
    }
    synchronized (ENTRIES) {
      Entry entry = entryOf(record, true);
      if (record.callback() != null && entry.subclass == null) {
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

  /** An entry's observer keeps its identity from being used again. */
  private static Entry entryOf(Owner record, boolean isNeeded) {
    long share = record.handle();
    long identity = ShareStruct.identity(share);
    Entry entry = ENTRIES.get(identity);
    if (entry == null && isNeeded) {
      entry = new Entry(observe(share));
      record.plainlyKept().forEach(entry.keeper::keep);
      record.roots().forEach(entry.keeper::keep);
      ENTRIES.put(identity, entry);
      SWEEPER.runAfterNextCollection();
    }
    if (entry != null && record.storesOrNull() != null) {
      record.stores().mirrorTo(entry.keeper, entry);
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
      synchronized (entry) {
        entry.isRemoved = true;
      }
      HeldPointers.free(entry.observer);
      entry.keeper.dropStores();
      if (entry.subclass != null) {
        entry.subclass.unpin();
      }
      Reference.reachabilityFence(entry);
    }
  }
}
