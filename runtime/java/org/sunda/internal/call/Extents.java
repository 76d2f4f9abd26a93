package org.sunda.internal.call;

import org.bytedeco.javacpp.FunctionPointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Layout;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.TextBlockStruct;

/** Says what memory a wrapper stands for. Nothing here throws for one that has been closed. */
final class Extents {
  private Extents() {}

  /** Returns zero for anything but a wrapper. */
  static long addressOf(Object object) {
    if (!(object instanceof Pointer wrapper)) {
      return 0;
    }
    long position = Wrappers.position(wrapper);
    return Wrappers.address(wrapper) + (position == 0 ? 0 : position * wrapper.sizeof());
  }

  /** Another thread's close has cleared the wrapper's address, after this call was given it. */
  private static Extent ofClosed(Owner owner, Object wrapper) {
    long start =
        switch (owner.holding()) {
          case SHARED, INTRUSIVE, BOXED -> HeldPointers.address(owner.handle());
          case ALONE, INERT, QUIET, ARRAY, FOREIGN -> owner.handle();
        };
    Layout layout = Layouts.find(wrapper.getClass()) instanceof NativeClass found ? found : null;
    // Text comes after its block's header.
    long slack = layout == null ? TextBlockStruct.BYTES + 1 : 0;
    return new Extent(start, start, start + Math.max(1, owner.bytes()) + slack, layout);
  }

  /** Takes a wrapper, or a lambda. */
  static Extent of(Object object) {
    Owner owner = Wrappers.owner(object);
    Extent whole = owner == null ? null : owner.extent();
    long address = addressOf(object);
    boolean isFunction = object instanceof FunctionPointer;
    if (address == 0 && !isFunction && owner != null && !owner.isFreed() && owner.handle() != 0) {
      return whole != null ? whole : ofClosed(owner, object);
    }
    if (address == 0 || isFunction) {
      return whole != null && !isFunction ? whole : Extent.unseen(owner != null ? owner : object);
    }
    Layout layout = Layouts.find(object.getClass()) instanceof NativeClass found ? found : null;
    long count = Wrappers.capacity(object);
    // Only a base of what Java made is less than the whole of it.
    boolean isPart = layout != null && !Wrappers.isOwning(object);
    if (!isPart && whole != null && whole.contains(address)) {
      return new Extent(address, whole.start(), whole.end(), layout);
    }
    if (layout == null && count == 0) {
      return Extent.unseen(owner != null ? owner : object);
    }
    long start = Wrappers.address(object);
    long end = start + Math.max(1, count) * Math.max(1, ((Pointer) object).sizeof());
    // A reader that has finished points just past its input.
    return new Extent(
        address, start, Math.max(address + 1, layout == null ? end + 1 : end), layout);
  }
}
