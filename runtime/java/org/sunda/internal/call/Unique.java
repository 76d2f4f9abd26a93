package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Owner.Holding;
import org.sunda.internal.Wrappers;
import org.sunda.internal.upcall.Peers;

/**
 * Unique pointers that have a deleter of their own, which stay in a {@code sunda::Box}, and those
 * that C++ gets by reference. An argument is a {@code sunda::UniqueOffer}.
 */
public final class Unique {
  private static final int BOX = 1;
  private static final int COUNT = 2;
  private static final int IS_TAKEN = 3;
  private static final int NEW_ADDRESS = 4;
  private static final int DELETER = 5;
  private static final int HANDLE = 6;

  /** Settles who owns what, once the call is over. */
  private record Outcome(long offer, Object wrapper, Class<?> declared, boolean isSubclass)
      implements Scratch.After {
    private long word(int index) {
      return Memory.getLong(offer + (long) index * Long.BYTES);
    }

    @Override
    public void run() {
      if (word(IS_TAKEN) == 0 && isSubclass) {
        Peers.reclaim(wrapper);
      } else if (word(IS_TAKEN) != 0) {
        if (!isSubclass) {
          Wrappers.ensureOwner(wrapper).markMoved();
        }
        if (word(BOX) != 0) {
          HeldPointers.free(word(BOX));
        }
      }
      long address = word(NEW_ADDRESS);
      if (address != 0) {
        Holding holding = word(HANDLE) == address ? Holding.ALONE : Holding.BOXED;
        HeldPointers.rebind(
            wrapper, declared, address, word(COUNT), holding, word(DELETER), word(HANDLE));
      }
    }
  }

  private Unique() {}

  public static long address(long box) {
    return HeldPointers.address(box);
  }

  /**
   * Makes {@code wrapper} own a box, and returns it; or null for an empty pointer.
   *
   * @param count zero if unknown
   */
  public static <T> T own(T wrapper, long box, long count) {
    if (box == 0) {
      return null;
    }
    long deleter = HeldPointers.deleter(box);
    Owner subclass = Wrappers.owner(wrapper);
    if (subclass != null) {
      Peers.reclaim(wrapper);
      subclass.rehold(Holding.BOXED, deleter, box);
      return wrapper;
    }
    long address = Results.addressFor(wrapper, address(box));
    Wrappers.own(
        wrapper, address, count, Holding.BOXED, deleter, box, ((Pointer) wrapper).sizeof());
    return wrapper;
  }

  private static long boxOf(Object wrapper) {
    boolean isWhole = Wrappers.isOwning(wrapper) && Wrappers.position(wrapper) == 0;
    return isWhole && Wrappers.owner(wrapper).holding() == Holding.BOXED
        ? Wrappers.owner(wrapper).handle()
        : 0;
  }

  /** For a pointer that C++ only looks at, which any wrapper will do for. */
  public static long lend(Scratch scratch, Object wrapper, long address) {
    if (wrapper == null) {
      return 0;
    }
    long count = Math.max(0, Wrappers.limit(wrapper) - Wrappers.position(wrapper));
    return scratch.words(address, boxOf(wrapper), count, 0, 0, 0, 0);
  }

  public static long object(
      Scratch scratch, Object wrapper, long address, Class<?> declared, String name) {
    return offer(scratch, wrapper, address, declared, Holding.ALONE, name);
  }

  public static long objects(
      Scratch scratch, Object wrapper, long address, Class<?> declared, String name) {
    return offer(scratch, wrapper, address, declared, Holding.ARRAY, name);
  }

  /** For numbers. C++ gets a copy, unless it made them. */
  public static long values(
      Scratch scratch, Object wrapper, long address, Class<?> declared, String name) {
    return offer(scratch, wrapper, address, declared, null, name);
  }

  private static long offer(
      Scratch scratch,
      Object wrapper,
      long address,
      Class<?> declared,
      Holding needed,
      String name) {
    if (wrapper == null) {
      return 0;
    }
    long offer = lend(scratch, wrapper, address);
    if (needed != null && boxOf(wrapper) == 0) {
      Ownership.requireGivable(wrapper, needed, name);
    }
    // C++ may free a Java subclass during the call, so it is given before, and taken back if
    // unwanted.
    boolean isSubclass =
        needed != null && address != 0 && Peers.give(Wrappers.owner(wrapper), name);
    scratch.after(new Outcome(offer, wrapper, declared, isSubclass));
    return offer;
  }
}
