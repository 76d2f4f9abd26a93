package org.sunda.internal.call;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;

/**
 * The stay of a viewed object at its address, which an allocator will give to another.
 *
 * <p>After {@code view = box.top(); box.clear(); box.use(b)}, the box may have the very pointer
 * that it had before, so a look into it does not show that the view's object has gone. But Java
 * owned that memory in between. So an object that Java hands to C++ ends every earlier tenure of
 * its memory.
 */
final class Tenure {
  private static final class Entry extends WeakReference<Tenure> {
    final long address;

    Entry(Tenure tenure, long address) {
      super(tenure, UNVIEWED);
      this.address = address;
    }

    void finish() {
      Tenure tenure = get();
      if (tenure != null) {
        tenure.isOver = true;
      }
      BY_ADDRESS.remove(address, this);
    }
  }

  private static final Map<Long, Entry> BY_ADDRESS = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Tenure> UNVIEWED = new ReferenceQueue<>();

  private volatile boolean isOver;

  private Tenure() {}

  boolean isOver() {
    return isOver;
  }

  /** Returns that of the object which an owning pointer in C++ has now. */
  static Tenure at(long pointer) {
    while (true) {
      Entry known = BY_ADDRESS.get(pointer);
      Tenure tenure = known == null ? null : known.get();
      if (tenure != null) {
        return tenure;
      }
      while (UNVIEWED.poll() instanceof Entry gone) {
        gone.finish();
      }
      tenure = new Tenure();
      Entry entry = new Entry(tenure, pointer);
      if (known == null
          ? BY_ADDRESS.putIfAbsent(pointer, entry) == null
          : BY_ADDRESS.replace(pointer, known, entry)) {
        return tenure;
      }
    }
  }

  /** Call this before C++ may keep or take an object. It ignores all but what Java alone owns. */
  static void makeWayFor(Object wrapper) {
    Owner record = Wrappers.isOwning(wrapper) ? Wrappers.owner(wrapper) : null;
    if (record == null) {
      return;
    }
    boolean isFirstTime = record.markKnownToCpp();
    if (!(isFirstTime || record.isInferred()) || !isAlone(record)) {
      return;
    }
    long start = Wrappers.address(wrapper);
    Adoptions.noteNewObjectAt(start);
    if (isFirstTime && start != 0 && !BY_ADDRESS.isEmpty()) {
      endAll(start, start + Math.max(1, ((Pointer) wrapper).sizeof()));
    }
  }

  /** The same for a raw pointer that C++ is sure to adopt, so that no other owner can have it. */
  static void makeWayForLoose(Extent object) {
    Adoptions.noteNewObjectAt(object.address());
    endAll(object.start(), object.end());
  }

  /** A share may point into an object that is another's. */
  private static boolean isAlone(Owner record) {
    return record.holding() != Holding.SHARED
        && record.holding() != Holding.INTRUSIVE
        && record.deleter() != 0
        && !record.hasEnded();
  }

  /** C++ may hold the object by a base class, at any of its words. */
  private static void endAll(long start, long end) {
    if ((end - start) / Long.BYTES > BY_ADDRESS.size()) {
      for (Entry entry : BY_ADDRESS.values()) {
        if (entry.address >= start && entry.address < end) {
          entry.finish();
        }
      }
      return;
    }
    for (long word = start; word < end; word += Long.BYTES) {
      Entry entry = BY_ADDRESS.get(word);
      if (entry != null) {
        entry.finish();
      }
    }
  }
}
