package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.HeldStruct;

/** Smart pointers on the native heap, each a {@link HeldStruct}, through which wrappers own. */
final class HeldPointers {
  private HeldPointers() {}

  static long address(long held) {
    return held == 0 ? 0 : HeldStruct.address(held);
  }

  static long deleter(long held) {
    return HeldStruct.destroy(held);
  }

  static boolean isStandardShare(long held) {
    return HeldStruct.type(held) == 0;
  }

  static void free(long held) {
    Native.call(deleter(held), held);
  }

  /**
   * Makes the wrapper of an out-parameter own the object that C++ left there.
   *
   * @throws ClassCastException if the wrapper's class is too derived for it, after freeing it
   */
  static void rebind(
      Object wrapper,
      Class<?> declared,
      long address,
      long count,
      Holding holding,
      long deleter,
      long handle) {
    long own = address;
    if (Layouts.find(declared) instanceof NativeClass base
        && Layouts.find(wrapper.getClass()) instanceof NativeClass actual
        && actual != base) {
      own = base.dynamicCast(address, actual);
    }
    if (own == 0 || own == NativeClass.UNKNOWN) {
      Wrappers.view(wrapper, 0, 0, null);
      Native.call(deleter, handle);
      throw new ClassCastException(
          "C++ gave an object that is no "
              + wrapper.getClass().getName()
              + ". Pass a "
              + declared.getName());
    }
    Wrappers.own(wrapper, own, count, holding, deleter, handle, ((Pointer) wrapper).sizeof());
  }
}
