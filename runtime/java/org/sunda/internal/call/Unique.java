package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.UniqueArgumentStruct;

/**
 * Unique pointers that have a deleter of their own, which stay in a {@code sunda::Box}, and those
 * that C++ gets by reference. An argument is a {@link UniqueArgumentStruct}.
 */
public final class Unique {
  /** Settles who owns what, once the call is over. */
  private record Settlement(long argument, Object wrapper, Class<?> declared, boolean isSubclass)
      implements Scratch.After {
    @Override
    public void run() {
      boolean isTaken = UniqueArgumentStruct.isTaken(argument) != 0;
      if (!isTaken && isSubclass) {
        JavaSubclass.reclaim(wrapper);
      } else if (isTaken) {
        if (!isSubclass) {
          Wrappers.ensureOwner(wrapper).markMoved();
        }
        if (UniqueArgumentStruct.box(argument) != 0) {
          HeldPointers.free(UniqueArgumentStruct.box(argument));
        }
      }
      long address = UniqueArgumentStruct.newAddress(argument);
      if (address != 0) {
        long handle = UniqueArgumentStruct.handle(argument);
        Holding holding = handle == address ? Holding.ALONE : Holding.BOXED;
        HeldPointers.rebind(
            wrapper,
            declared,
            address,
            UniqueArgumentStruct.count(argument),
            holding,
            UniqueArgumentStruct.deleter(argument),
            handle);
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
      JavaSubclass.reclaim(wrapper);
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
    long argument = UniqueArgumentStruct.clear(scratch.allocate(UniqueArgumentStruct.BYTES));
    UniqueArgumentStruct.setAddress(argument, address);
    UniqueArgumentStruct.setBox(argument, boxOf(wrapper));
    UniqueArgumentStruct.setCount(argument, count);
    return argument;
  }

  public static long object(
      Scratch scratch, Object wrapper, long address, Class<?> declared, String name) {
    return pass(scratch, wrapper, address, declared, Holding.ALONE, name);
  }

  public static long objects(
      Scratch scratch, Object wrapper, long address, Class<?> declared, String name) {
    return pass(scratch, wrapper, address, declared, Holding.ARRAY, name);
  }

  /** For numbers. C++ gets a copy, unless it made them. */
  public static long values(
      Scratch scratch, Object wrapper, long address, Class<?> declared, String name) {
    return pass(scratch, wrapper, address, declared, null, name);
  }

  private static long pass(
      Scratch scratch,
      Object wrapper,
      long address,
      Class<?> declared,
      Holding needed,
      String name) {
    if (wrapper == null) {
      return 0;
    }
    long argument = lend(scratch, wrapper, address);
    if (needed != null && boxOf(wrapper) == 0) {
      Ownership.requireGivable(wrapper, needed, name);
    }
    Tenure.makeWayFor(wrapper);
    // C++ may free a Java subclass during the call, so it is given first, and perhaps taken back.
    boolean isSubclass =
        needed != null && address != 0 && JavaSubclass.give(Wrappers.owner(wrapper), name);
    scratch.after(new Settlement(argument, wrapper, declared, isSubclass));
    return argument;
  }
}
