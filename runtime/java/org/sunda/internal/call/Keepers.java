package org.sunda.internal.call;

import java.util.List;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Keeping;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Stored;
import org.sunda.internal.ownership.Stores;

/**
 * Tells the {@link Stores} of a receiver what a call may leave in it. A null receiver is the
 * library itself. A place is a number for one parameter of one function.
 *
 * <p>For {@code void Log::setSink(Sink*)} in a library, generated code says {@code store(LIB$,
 * this, Keeping.SET, place, sink)}. If {@code this} is a view, the object that it is part of is the
 * keeper. If C++ owns it, a record in the library's {@link Statics} stands in.
 */
public final class Keepers {
  private static final long MIX = 0x9E37_79B9_7F4A_7C15L;
  // The places of what no one function has stored.
  private static final long INHERITED = 2;
  private static final long INHERITED_HELD = 3;

  private Keepers() {}

  /** Returns the record that lasts as long as the receiver's object does, or null. */
  static Owner keeperOf(Object receiver) {
    Owner record = Lifetimes.recordOf(receiver);
    while (record != null && (record.ownsNothing() || record.isLeftToClose())) {
      record = record.roots().isEmpty() ? null : record.roots().get(0);
    }
    return record;
  }

  static Stores storesOf(Library library, Object receiver) {
    Owner keeper = keeperOf(receiver);
    if (keeper == null) {
      Owner standIn = library.statics().keeperFor(receiver);
      if (Wrappers.isOwning(receiver)) {
        Wrappers.owner(receiver).annex(standIn);
      }
      return standIn.stores();
    }
    return storesOf(keeper, receiver);
  }

  static Stores storesOf(Owner keeper, Object receiver) {
    Stores stores = keeper.stores();
    boolean isWhole = Wrappers.isOwning(receiver) && Wrappers.owner(receiver) == keeper;
    if (stores.sight().extent() == null && isWhole && Wrappers.capacity(receiver) <= 1) {
      stores.sight().locate(Extents.of(receiver));
    }
    SharedKeepAlives.mirror(keeper);
    return stores;
  }

  /** Returns null if it has none. */
  static Stores presentStoresOf(Library library, Object receiver) {
    Owner keeper = keeperOf(receiver);
    if (keeper == null && library != null) {
      keeper = library.statics().presentKeeperAt(Extents.addressOf(receiver));
    }
    Stores stores = keeper == null ? null : keeper.storesOrNull();
    return stores == null || stores.count() == 0 ? null : stores;
  }

  /** Returns the place of one element of an array. */
  public static long place(long place, long index) {
    return place * MIX + index;
  }

  /** Keeps a wrapper or a lambda, whose address C++ may have stored in the receiver. */
  public static void store(
      Library library, Object receiver, Keeping keeping, long place, Object stored) {
    Object kept = stored instanceof Pointer ? Wrappers.owner(stored) : stored;
    if (kept == null
        && (keeping != Keeping.REPLACED || presentStoresOf(library, receiver) == null)) {
      return;
    }
    Tenure.makeWayFor(stored);
    Stores stores = storesOf(library, receiver);
    long address = Extents.addressOf(receiver);
    stores.add(place, keeping, kept, Extents.of(stored), address);
    SharedKeepAlives.noteStored(keeperOf(receiver), kept);
    if (receiver == null || keeping == Keeping.GUESSED) {
      library.statics().warnIfMany(stores.countUnseen());
    }
  }

  /** The same for a field or a container, whose class's destructor may delete what it is given. */
  public static void put(
      Library library, Object receiver, Keeping keeping, long place, Object stored) {
    Extent object = Wrappers.isOwning(stored) ? Extents.of(stored) : null;
    if (object != null && object.layout() != null) {
      Extent keeper = storesOf(library, receiver).sight().extent();
      // A container may be at the start of its keeper, so its address does not tell them apart.
      long container = keeping == Keeping.REPLACED ? 0 : Extents.addressOf(receiver);
      if (keeper != null
          && keeper.layout() instanceof NativeClass type
          && type.members().deletes(keeper.address(), container, object)) {
        Adoptions.give(library, receiver, stored, true, "the value");
        return;
      }
      if (keeper == null || keeper.layout().mayDelete()) {
        Ownership.lend(library, stored);
      }
    }
    store(library, receiver, keeping, place, stored);
  }

  /** The same for the copies that a call has made of its strings and arrays. */
  public static void storeCopies(
      Library library, Object receiver, Keeping keeping, long place, Scratch scratch) {
    boolean isOnlyUser = !scratch.isReleased();
    SharedTexts.store(library, receiver, keeping, place, scratch);
    Owner copies = scratch.releaseCopies();
    if (copies == null) {
      store(library, receiver, keeping, place, null);
      return;
    }
    Stores stores = storesOf(library, receiver);
    long address = Extents.addressOf(receiver);
    scratch.copies().forEach(copy -> Adoptions.noteNewObjectAt(copy.address()));
    List<Extent> extents =
        scratch.copies().isEmpty() ? List.of(Extent.unseen(copies)) : scratch.copies();
    for (int i = 0; i < extents.size(); i++) {
      stores.add(place(place, i), keeping, copies, extents.get(i), address);
    }
    if (isOnlyUser) {
      copies.markDisposable();
    }
  }

  /**
   * Keeps what {@code given} keeps, now that the receiver has it or a copy of it. What that object
   * holds is out of the receiver's sight.
   */
  public static void inherit(Library library, Object receiver, Object given) {
    Owner record = Wrappers.owner(given);
    if (record == null) {
      return;
    }
    for (Object kept : record.plainlyKept()) {
      inherit(library, receiver, kept, Extent.unseen(kept), false);
    }
    Owner heir = keeperOf(receiver);
    for (Owner root : record.roots()) {
      if (root != heir) {
        inherit(library, receiver, root, Extent.unseen(root), false);
      }
    }
    if (!record.hasEnded()) {
      Copies.copied(library, receiver, given);
      return;
    }
    Stores stores = record.storesOrNull();
    for (Stored each : stores == null ? List.<Stored>of() : stores.stored()) {
      inherit(library, receiver, each.kept(), each.extent(), each.isHeld());
    }
    if (heir != null) {
      record.passBorrowersTo(heir);
    }
    if (record.hasBorrowers()) {
      MovedLenders.add(record);
    }
    record.dropStores();
  }

  private static void inherit(
      Library library, Object receiver, Object kept, Extent extent, boolean isHeld) {
    if (kept != keeperOf(receiver)) {
      Keeping keeping = isHeld ? Keeping.KEPT : Keeping.GUESSED;
      storesOf(library, receiver)
          .add(isHeld ? INHERITED_HELD : INHERITED, keeping, kept, extent, 0);
      SharedKeepAlives.noteStored(keeperOf(receiver), kept);
    }
  }

  /** For a call whose name says that the receiver lets go of {@code object}, or if null of any. */
  public static void letGo(Library library, Object receiver, Object object) {
    Stores stores = presentStoresOf(library, receiver);
    if (stores != null) {
      stores.letGo(object == null ? 0 : Extents.of(object).address());
    }
    if (object instanceof Pointer && Wrappers.isUnclaimed(object) && Wrappers.isOwning(receiver)) {
      Wrappers.owner(receiver).noteGivenBack(Extents.of(object).address());
    }
  }

  /**
   * Returns the record for a pointer result: that of the kept object which it is, so that it stays
   * when the source lets go; or else the source's own.
   */
  static Owner recordFor(long address, Object source) {
    Stores stores = source == null ? null : presentStoresOf(null, source);
    Owner kept = stores == null ? null : stores.recordAt(address);
    return kept != null ? kept : Lifetimes.recordOf(source);
  }
}
