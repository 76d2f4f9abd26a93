package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Mutability;
import org.sunda.internal.ownership.PointerAccess;

/** Marks the views of const objects, and refuses to write through them. */
public final class Constness {
  private static final PointerAccess ACCESS = findAccess();

  private Constness() {}

  private static PointerAccess findAccess() {
    // A free function may come here before there is any wrapper. This initialises Pointer.
    Wrappers.owner(null);
    return PointerAccess.installed();
  }

  /** For an object that was defined const. */
  public static <T> T constant(T view) {
    return mark(view, Mutability.CONSTANT);
  }

  /** For an object behind a pointer or reference to const. */
  public static <T> T declared(T view) {
    return mark(view, Mutability.DECLARED_CONST);
  }

  /** Makes a view as const as the object that it is a part of. */
  public static <T> T partOf(T view, Object whole) {
    return mark(view, ACCESS.mutability(whole));
  }

  /** The same, if the view is in the bytes of {@code source}. */
  static void inherit(Object view, long address, Object source) {
    if (source instanceof Pointer whole && ACCESS.mutability(whole) != Mutability.WRITABLE) {
      long offset = address - whole.address();
      if (offset >= 0 && offset < Views.sizeOf(whole)) {
        partOf(view, whole);
      }
    }
  }

  private static <T> T mark(T view, byte mutability) {
    // An object that Java owns, such as a Java subclass, is no constant.
    if (view instanceof Pointer && mutability > ACCESS.mutability(view) && !ACCESS.isOwning(view)) {
      ACCESS.setMutability(view, mutability);
    }
    return view;
  }

  /** Like {@link #partOf}, for a container's iterator, which passes it on to the elements. */
  static void lend(Object iterator, Object container) {
    ACCESS.setMutability(iterator, ACCESS.mutability(container));
  }

  public static boolean isConstant(Object wrapper) {
    return wrapper instanceof Pointer && Mutability.isConstant(ACCESS, wrapper);
  }

  /**
   * Returns a {@link StandIn} for a constant whose length can be told, and else the wrapper.
   *
   * @param bytes how many C++ uses, or zero if that is unknown
   */
  @SuppressWarnings("unchecked")
  public static <T> T standIn(T wrapper, long bytes, boolean isText) {
    return isConstant(wrapper) ? (T) StandIn.of((Pointer) wrapper, bytes, isText) : wrapper;
  }

  /** Throws if the call has written to a stand-in. */
  public static void requireUnchanged(Object wrapper, String name) {
    if (wrapper instanceof StandIn standIn && standIn.wasWritten()) {
      throw Mutability.refusal(standIn.constant(), name);
    }
  }

  public static void requireWritable(Object wrapper, String name) {
    if (wrapper instanceof Pointer) {
      Mutability.requireWritable(ACCESS, wrapper, name);
    }
  }
}
