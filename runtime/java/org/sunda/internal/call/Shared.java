package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.JavaRefs;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.ShareStruct;
import org.sunda.internal.protocol.SharedArgumentStruct;

/**
 * Objects that Java shares with C++. Java's share is a {@link ShareStruct}, and an argument is a
 * {@link SharedArgumentStruct}.
 *
 * <p>{@code new Node()} starts out held alone. The first time that it is passed as a {@code
 * std::shared_ptr}, it is put under a control block, and its record holds one share of that from
 * then on. Closing the wrapper drops that share, and C++'s shares go on.
 */
public final class Shared {
  private Shared() {}

  public static long address(long share) {
    return HeldPointers.address(share);
  }

  private static Holding holdingOf(long share) {
    return HeldPointers.isStandardShare(share) ? Holding.SHARED : Holding.INTRUSIVE;
  }

  /**
   * Makes {@code wrapper} own a share, and returns it; or null for an empty pointer.
   *
   * @param count zero if unknown
   */
  public static <T> T own(T wrapper, long share, long count) {
    if (share == 0) {
      return null;
    }
    if (Wrappers.owner(wrapper) != null) {
      // A Java subclass has its share already.
      HeldPointers.free(share);
      return wrapper;
    }
    long address = Results.addressFor(wrapper, address(share));
    long bytes = ((Pointer) wrapper).sizeof();
    Wrappers.own(
        wrapper, address, count, holdingOf(share), HeldPointers.deleter(share), share, bytes);
    return wrapper;
  }

  private static long argument(Scratch scratch, long address, long share, long peer) {
    long argument = SharedArgumentStruct.clear(scratch.allocate(SharedArgumentStruct.BYTES));
    SharedArgumentStruct.setAddress(argument, address);
    SharedArgumentStruct.setShare(argument, share);
    SharedArgumentStruct.setPeer(argument, peer);
    return argument;
  }

  /**
   * For a {@code std::shared_ptr}. An object that needs its Java record, as a subclass or a
   * borrower does, gets a control block apart from its wrapper's, which roots it.
   *
   * @param sharer the slot of {@code sunda::shareAlone}
   */
  public static long pass(
      Scratch scratch, Object wrapper, long address, Library library, int sharer) {
    Tenure.makeWayFor(wrapper);
    Owner owner = Wrappers.owner(wrapper);
    if (address != 0
        && owner != null
        && !owner.isLoan()
        && (!isShareable(owner) || owner.callback() != null || !owner.roots().isEmpty())) {
      long peer = scratch.peer(new JavaRefs.Strong(owner, null, owner), 0);
      long argument = argument(scratch, address, 0, peer);
      SharedArgumentStruct.setBytes(argument, Wrappers.bounds().bytesLeft(wrapper));
      return argument;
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
      return argument(scratch, address, 0, 0);
    }
    Tenure.makeWayFor(wrapper);
    synchronized (owner) {
      if (owner.holding() != Holding.SHARED) {
        rehold(owner, library.call(sharer, owner.deleter(), owner.handle()));
        if (owner.callback() != null) {
          SharedSubclasses.track(owner);
        }
      }
    }
    SharedKeepAlives.share(scratch, owner);
    return argument(scratch, address, owner.handle(), 0);
  }

  private static boolean isShareable(Owner owner) {
    return switch (owner.holding()) {
      case SHARED -> true;
      case ALONE, INERT, QUIET, ARRAY, BOXED -> owner.deleter() != 0;
      case INTRUSIVE, FOREIGN -> false;
    };
  }

  private static void rehold(Owner owner, long share) {
    owner.rehold(holdingOf(share), HeldPointers.deleter(share), share);
  }

  /**
   * For a library's own shared or intrusive pointer, which frees its object itself.
   *
   * @param sharer the slot of {@code sunda::Counting::shareAlone}
   */
  public static long passCounted(
      Scratch scratch, Object wrapper, long address, Library library, int sharer, String name) {
    Owner owner = Wrappers.owner(wrapper);
    if (address == 0) {
      return 0;
    }
    if (!Wrappers.isOwning(wrapper)) {
      return argument(scratch, address, 0, 0);
    }
    synchronized (owner) {
      if (owner.holding() != Holding.INTRUSIVE) {
        if (owner.holding() != Holding.ALONE || owner.deleter() == 0) {
          throw new IllegalArgumentException(
              "C++ would count the references to " + name + ", but something else frees it");
        }
        rehold(owner, library.call(sharer, address));
      }
    }
    SharedKeepAlives.share(scratch, owner);
    return argument(scratch, address, owner.handle(), 0);
  }

  /** For a pointer that C++ may point elsewhere. The wrapper then owns a share of that object. */
  public static long slot(Scratch scratch, Object wrapper, Class<?> declared, long passed) {
    if (wrapper == null) {
      return 0;
    }
    long argument = passed != 0 ? passed : argument(scratch, 0, 0, 0);
    scratch.after(
        () -> {
          if (SharedArgumentStruct.isChanged(argument) != 0) {
            rebind(wrapper, declared, SharedArgumentStruct.replacement(argument));
          }
        });
    return argument;
  }

  private static void rebind(Object wrapper, Class<?> declared, long share) {
    if (share == 0) {
      Wrappers.view(wrapper, 0, 0, null);
    } else {
      HeldPointers.rebind(
          wrapper,
          declared,
          address(share),
          0,
          holdingOf(share),
          HeldPointers.deleter(share),
          share);
    }
  }
}
