package org.sunda.internal.call;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Owner;

/**
 * Finds the objects of Java's own that C++ lends back to a callback.
 *
 * <p>After {@code hub.visit(item, each -> seen = each)}, {@code seen} must last as long as {@code
 * item} does. So a call notes each object whose address it gives to C++, if its class is one that
 * some callback takes. No other object pays for this.
 */
public final class Lendable {
  private static final int RECENT_BITS = 8;
  private static final long MIX = 0x9E37_79B9_7F4A_7C15L;

  private static final class Entry extends WeakReference<Owner> {
    final long start;
    final long end;

    Entry(Owner record, Extent extent) {
      super(record, COLLECTED);
      start = extent.start();
      end = extent.end();
    }
  }

  private static final ConcurrentSkipListMap<Long, Entry> BY_START = new ConcurrentSkipListMap<>();
  private static final ReferenceQueue<Owner> COLLECTED = new ReferenceQueue<>();
  // Saves a search for an object that is passed again. A lost write only costs one.
  private static final Entry[] RECENT = new Entry[1 << RECENT_BITS];

  private Lendable() {}

  /** Takes a wrapper or null. */
  public static void note(Object wrapper) {
    Owner record = Wrappers.owner(wrapper);
    if (record == null || record.ownsNothing()) {
      return;
    }
    int index = (int) (record.handle() * MIX >>> (Long.SIZE - RECENT_BITS));
    Entry recent = RECENT[index];
    if (recent == null || !recent.refersTo(record)) {
      RECENT[index] = entryFor(record, wrapper);
    }
  }

  private static Entry entryFor(Owner record, Object wrapper) {
    Extent extent = record.extent();
    if (extent == null && Wrappers.isOwning(wrapper)) {
      extent = Extents.of(wrapper);
    }
    if (extent == null || record.hasEnded()) {
      return null;
    }
    Entry entry = BY_START.get(extent.start());
    if (entry == null || !entry.refersTo(record)) {
      while (COLLECTED.poll() instanceof Entry gone) {
        BY_START.remove(gone.start, gone);
      }
      entry = new Entry(record, extent);
      BY_START.put(entry.start, entry);
    }
    return entry;
  }

  /** Returns the record of the noted object that has this address in it, or null. */
  public static Owner recordAt(long address) {
    for (Map.Entry<Long, Entry> found; (found = BY_START.floorEntry(address)) != null; ) {
      Entry entry = found.getValue();
      Owner record = entry.get();
      if (record != null && !record.hasEnded()) {
        return address < entry.end ? record : null;
      }
      // Its memory may be part of another object by now.
      BY_START.remove(entry.start, entry);
    }
    return null;
  }
}
