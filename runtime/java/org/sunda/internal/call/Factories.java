package org.sunda.internal.call;

import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Keeping;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.OwnedTypeRow;

/**
 * Raw pointer results that no rule speaks of.
 *
 * <p>If the body shows that the object is new, Java owns it. If only a name or a comment says so,
 * an explicit close frees it and nothing else does. Otherwise a close says that it did nothing.
 */
public final class Factories {
  // The place of the object that made a keeper.
  private static final long MAKER = 6;

  private Factories() {}

  /** For a result that Java has come to own by the function's body. */
  public static <T> T proven(T wrapper) {
    if (Wrappers.isOwning(wrapper) && Wrappers.owner(wrapper).callback() == null) {
      Wrappers.owner(wrapper).markInferred();
    }
    return wrapper;
  }

  /** For numbers or text that a rule names the free function of. */
  public static <T> T ownedMemory(T view, long address, Library library, int slot) {
    if (view != null) {
      long deleter = library.at(slot + OwnedTypeRow.DELETER);
      Wrappers.own(
          view, address, Wrappers.capacity(view), Owner.Holding.FOREIGN, deleter, address, 0);
    }
    return view;
  }

  /** The same, where Java has taken a copy. */
  public static void free(long address, Library library, int slot) {
    if (address != 0) {
      library.make(slot + OwnedTypeRow.DELETER, address);
    }
  }

  /** Lets a close free the object at {@code address}, which the view stands for. */
  public static <T> T closable(T view, long address, Library library, int slot) {
    Owner source = Wrappers.owner(view);
    Owner record = leaveToClose(view, address, library, slot);
    if (record != null && source != null) {
      record.endWith(source);
    }
    return view;
  }

  /** The same for a copy of {@code source}, which needs only what that one does. */
  public static <T> T closableCopy(T view, long address, Library library, int slot, Object source) {
    Owner record = leaveToClose(view, address, library, slot);
    if (record != null && Wrappers.owner(source) != null) {
      Owner original = Wrappers.owner(source);
      if (Wrappers.isOwning(source)) {
        original.roots().forEach(record::endWith);
        Lifetimes.inheritKept(view, source);
      } else {
        record.keep(original);
      }
    }
    return view;
  }

  /** The same for an object that may be used after {@code source} is closed. */
  public static <T> T closableHolding(
      T view, long address, Library library, int slot, Object source) {
    return leaveToClose(view, address, library, slot) == null ? view : holding(view, source);
  }

  /** Makes the free of {@code source} wait for a new object, which may point at it. */
  public static <T> T holding(T result, Object source) {
    if (Wrappers.isOwning(result) && Wrappers.owner(source) != null) {
      Keepers.storesOf(Wrappers.owner(result), result)
          .add(MAKER, Keeping.KEPT, Wrappers.owner(source), Extents.of(source), 0);
    }
    return result;
  }

  /** Returns the view's new record, or null if the object is not one to free. */
  private static Owner leaveToClose(Object view, long address, Library library, int slot) {
    if (view == null || Wrappers.isOwning(view) || isPartOfItsSource(view, address)) {
      return null;
    }
    Owner record = library.recordOf(view.getClass().getName(), address, slot);
    record.leaveToClose();
    record.markInferred();
    if (Wrappers.owner(view) != null) {
      // If the guess is wrong, the source still owns the object, and its views are good.
      record.markKnownToCpp();
    }
    Wrappers.adopt(view, record);
    return record;
  }

  public static <T> T unclaimed(T view) {
    if (view != null
        && !Wrappers.isOwning(view)
        && !isPartOfItsSource(view, Wrappers.address(view))) {
      Wrappers.markUnclaimed(view);
    }
    return view;
  }

  private static boolean isPartOfItsSource(Object view, long address) {
    Owner source = Wrappers.owner(view);
    Extent whole = source == null ? null : source.extent();
    return whole != null && whole.contains(address);
  }

  static void takeOutput(
      Object wrapper, long before, long after, Library library, int slot, boolean isProven) {
    if (after == before || after == 0) {
      return;
    }
    if (isProven) {
      Wrappers.view(wrapper, 0, 0, null);
      proven(library.own(wrapper, after, slot));
    } else {
      closable(wrapper, after, library, slot);
    }
  }
}
