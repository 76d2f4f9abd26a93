package org.sunda.internal.call;

import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Keeping;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.Note;
import org.sunda.internal.protocol.WatchpointStruct;

/**
 * One object in a call whose visible body may adopt or free it. The compiler has added a {@link
 * Note} to each place where the body does, so this learns which it was.
 *
 * <p>{@code bin.add(part)} returns false for a bent part. Its body has then only been entered, so
 * the part stays Java's. A body with no notes may have done anything, and Java lets go.
 */
public final class Handover implements Scratch.After {
  // The place of the objects that were stored and not adopted.
  private static final long STORED = 5;

  private enum Kind {
    GIVEN,
    OFFERED,
    RISKED
  }

  private final Kind kind;
  private final Library library;
  private final long endWatch;
  private final Object wrapper;
  private final String name;
  private Object keeper;
  // Null unless the wrapper owns the object.
  private Owner record;
  private boolean isSubclass;
  // Zero if there is nothing to settle.
  private long watchpoint;

  private Handover(
      Kind kind, Library library, int slot, Object keeper, Object wrapper, String name) {
    this.kind = kind;
    this.library = library;
    this.endWatch = library.at(slot + 1);
    this.keeper = keeper;
    this.wrapper = wrapper;
    this.name = name;
  }

  /** For a body that adopts the object unless it throws first. */
  public static Handover give(
      Scratch scratch, Library library, int slot, Object keeper, Object wrapper, String name) {
    if (Wrappers.isOwning(wrapper)) {
      Ownership.requireGivable(wrapper, Holding.ALONE, name);
    }
    return new Handover(Kind.GIVEN, library, slot, keeper, wrapper, name).begin(scratch, slot);
  }

  /** For one that adopts it on some paths. */
  public static Handover offer(
      Scratch scratch, Library library, int slot, Object keeper, Object wrapper, String name) {
    return new Handover(Kind.OFFERED, library, slot, keeper, wrapper, name).begin(scratch, slot);
  }

  /** For one that frees it on some paths. */
  public static Handover risk(
      Scratch scratch, Library library, int slot, Object keeper, Object wrapper, String name) {
    return new Handover(Kind.RISKED, library, slot, keeper, wrapper, name).begin(scratch, slot);
  }

  private Handover begin(Scratch scratch, int slot) {
    Extent object = wrapper == null ? null : Extents.of(wrapper);
    if (object == null || object.address() <= 0) {
      return this;
    }
    long block = WatchpointStruct.clear(scratch.allocate(WatchpointStruct.BYTES));
    WatchpointStruct.setStart(block, object.start());
    WatchpointStruct.setEnd(block, object.end());
    if (Wrappers.isOwning(wrapper)) {
      Tenure.makeWayFor(wrapper);
      record = Wrappers.owner(wrapper);
      // C++ may free a Java subclass during the call, so it is given first, and perhaps taken back.
      isSubclass =
          record.holding() == Holding.ALONE
              && record.deleter() != 0
              && JavaSubclass.give(record, name);
      // Another thread's close must wait to learn whose the object is.
      record.pin();
    } else if (kind == Kind.GIVEN && Wrappers.owner(wrapper) == null) {
      Tenure.makeWayForLoose(object);
    }
    Native.call(library.at(slot), block);
    watchpoint = block;
    scratch.after(this);
    return this;
  }

  /** Call this once the call has returned, when even a keeper that it was to make exists. */
  public static void settle(Handover handover, Object keeper) {
    handover.keeper = keeper;
    handover.run();
  }

  @Override
  public void run() {
    if (watchpoint == 0) {
      return;
    }
    Native.call(endWatch, watchpoint);
    long notes = WatchpointStruct.notes(watchpoint);
    watchpoint = 0;
    try {
      follow(notes);
    } finally {
      if (record != null) {
        record.unpin();
      }
    }
  }

  private static boolean has(long notes, long note) {
    return (notes >> note & 1) != 0;
  }

  private void follow(long notes) {
    boolean isKnown = has(notes, Note.ENTERED) && !has(notes, Note.LOST);
    if (has(notes, Note.FREED)) {
      end();
    } else if (has(notes, Note.TAKEN) || (!isKnown && kind != Kind.RISKED)) {
      adopt(kind == Kind.GIVEN || has(notes, Note.TAKEN));
    } else if (kind == Kind.RISKED && (!isKnown || has(notes, Note.STORED))) {
      // What frees an object on failure owns it on success.
      Ownership.disown(library, wrapper);
    } else {
      if (isSubclass) {
        JavaSubclass.reclaimKeepingClose(record);
      }
      if (has(notes, Note.STORED)) {
        Keepers.store(library, keeper, Keeping.KEPT, STORED, wrapper);
      }
    }
  }

  private void end() {
    if (record == null) {
      Ownership.destroying(wrapper, name);
    } else {
      record.disown();
      record.markDestroyed();
    }
    Ownership.destroyed(library, wrapper);
  }

  private void adopt(boolean isProven) {
    boolean isAlone = record != null && record.holding() == Holding.ALONE;
    boolean isGivable = record == null || isAlone || kind == Kind.GIVEN;
    if (isSubclass || !isGivable) {
      return;
    }
    try {
      Adoptions.give(library, keeper, wrapper, isProven, name);
      Adoptions.confirm(wrapper);
    } finally {
      // A wrapper that was closed meanwhile has no address to give.
      if (isAlone && !record.isFreed() && record.callback() == null) {
        record.disown();
      }
    }
  }
}
