package org.sunda.internal.call;

import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.OwnedTypeRow;

/**
 * Raw pointer results that no rule speaks of.
 *
 * <p>If the body shows that the object is new, Java owns it. If only a name or a comment says so,
 * an explicit close frees it and nothing else does. Otherwise a close says that it did nothing.
 */
public final class Factories {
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
    if (view == null || Wrappers.isOwning(view) || isPartOfItsSource(view, address)) {
      return view;
    }
    Owner source = Wrappers.owner(view);
    Owner record = library.recordOf(view.getClass().getName(), address, slot);
    record.leaveToClose();
    record.markInferred();
    if (source != null) {
      record.endWith(source);
    }
    Wrappers.adopt(view, record);
    return view;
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
