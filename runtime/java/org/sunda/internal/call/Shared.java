package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Owner.Holding;
import org.sunda.internal.Wrappers;
import org.sunda.internal.upcall.Holds;

/** Objects that Java shares with C++. Java's share is a {@code sunda::Holder}. */
public final class Shared {
  private Shared() {}

  public static long address(long holder) {
    return holder == 0 ? 0 : Memory.getLong(holder);
  }

  private static long deleter(long holder) {
    return Memory.getLong(holder + Long.BYTES);
  }

  /** Makes {@code wrapper} own a share, and returns it; or null for an empty pointer. */
  public static <T> T own(T wrapper, long holder) {
    if (holder == 0) {
      return null;
    }
    if (Wrappers.owner(wrapper) != null) {
      // A Java subclass has its share already.
      Downcalls.call(deleter(holder), holder);
      return wrapper;
    }
    long address = Results.addressFor(wrapper, address(holder));
    long bytes = ((Pointer) wrapper).sizeof();
    Wrappers.own(wrapper, address, 1, Holding.SHARED, deleter(holder), holder, bytes);
    return wrapper;
  }

  /**
   * Returns the word for {@code sunda::shared}. An object that needs Java, as a subclass does or
   * one that keeps others alive, gets a control block apart from its wrapper's, which roots it.
   *
   * @param sharer the slot of {@code sunda::shareAlone}
   */
  public static long pass(
      Scratch scratch, Object wrapper, long address, Library library, int sharer) {
    Owner owner = Wrappers.owner(wrapper);
    if (address != 0
        && owner != null
        && (!isShareable(owner) || owner.tag() != null || owner.hasTies())) {
      return scratch.words(address, 0, Holds.offerPinned(scratch, library, owner));
    }
    return passWeakly(scratch, wrapper, address, library, sharer);
  }

  /** Like {@link #pass}, always with the wrapper's own control block, as a weak pointer needs. */
  public static long passWeakly(
      Scratch scratch, Object wrapper, long address, Library library, int sharer) {
    Owner owner = Wrappers.owner(wrapper);
    if (address == 0) {
      return 0;
    }
    if (owner == null || !isShareable(owner)) {
      return scratch.words(address, 0, 0);
    }
    synchronized (owner) {
      if (owner.holding() == Holding.ALONE) {
        long holder = library.call(sharer, owner.deleter(), owner.handle());
        owner.rehold(Holding.SHARED, deleter(holder), holder);
      }
      return scratch.words(address, owner.handle(), 0);
    }
  }

  private static boolean isShareable(Owner owner) {
    return owner.holding() == Holding.SHARED
        || (owner.holding() == Holding.ALONE && owner.deleter() != 0);
  }
}
