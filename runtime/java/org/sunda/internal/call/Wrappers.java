package org.sunda.internal.call;

import java.lang.invoke.MethodHandles;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.PointerAccess;
import org.sunda.internal.ownership.PointerBounds;
import org.sunda.internal.platform.SecondRuntime;

/**
 * The private state of {@code Pointer}, for generated code. Parameters are {@code Object} so that
 * verifying a caller loads none of the classes that it passes.
 */
public final class Wrappers {
  private static final PointerAccess ACCESS = findAccess();

  private Wrappers() {}

  private static PointerAccess findAccess() {
    try {
      MethodHandles.lookup().ensureInitialized(Pointer.class);
    } catch (IllegalAccessException e) {
      throw new AssertionError("Pointer is public", e);
    }
    if (PointerAccess.installed() == null) {
      throw SecondRuntime.inFront(Pointer.class);
    }
    return PointerAccess.installed();
  }

  /** See {@link PointerAccess#base}. */
  public static long base(Object wrapper, String name) {
    return ACCESS.base(wrapper, name);
  }

  public static long baseOrNull(Object wrapper, String name) {
    return ACCESS.baseOrNull(wrapper, name);
  }

  /** Returns the record that a wrapper owns or views; null if none, or if it is no wrapper. */
  public static Owner owner(Object wrapper) {
    return ACCESS.owner(wrapper);
  }

  /** Like {@link #owner}, but first gives a wrapper with no record one to hang keeps on. */
  public static Owner ensureOwner(Object wrapper) {
    return ACCESS.ensureOwner(wrapper);
  }

  /** Whether closing the wrapper frees something: it is an owner, or a cast of one. */
  public static boolean isOwning(Object wrapper) {
    return ACCESS.isOwning(wrapper);
  }

  /**
   * Makes the wrapper own {@code count} objects at {@code address}, which {@code deleter(handle)}
   * frees. It joins the innermost scope that accepts it.
   *
   * @throws OutOfMemoryError if a memory limit is passed, after freeing the objects
   */
  public static Owner own(
      Object wrapper,
      long address,
      long count,
      Owner.Holding holding,
      long deleter,
      long handle,
      long bytes) {
    return ACCESS.own(wrapper, address, count, holding, deleter, handle, bytes);
  }

  /** Points the wrapper at {@code count} objects (0 if unknown) that it does not own. */
  public static void view(Object wrapper, long address, long count, Owner rootOrNull) {
    ACCESS.view(wrapper, address, count, rootOrNull);
  }

  /** Changes only the address. A record that is no longer live is dropped, unless that is 0. */
  public static void setAddress(Object wrapper, long address) {
    ACCESS.setAddress(wrapper, address);
  }

  /** Returns the address with no check, and without the position. */
  static long address(Object wrapper) {
    return ACCESS.address(wrapper);
  }

  /** Makes the wrapper the owner of a record, outside any scope. */
  static void adopt(Object wrapper, Owner record) {
    ACCESS.adopt(wrapper, record);
  }

  /** Takes a new object out of the scope that it has joined, and returns it. */
  static <T> T leaveScope(T wrapper) {
    ACCESS.leaveScope(wrapper);
    return wrapper;
  }

  static boolean isUnclaimed(Object wrapper) {
    return wrapper != null && ACCESS.isUnclaimed(wrapper);
  }

  /** Has a close of this view say that it did nothing. */
  static void markUnclaimed(Object wrapper) {
    ACCESS.markUnclaimed(wrapper);
  }

  static PointerBounds bounds() {
    return ACCESS.bounds();
  }

  public static long position(Object wrapper) {
    return ACCESS.position(wrapper);
  }

  public static long limit(Object wrapper) {
    return ACCESS.limit(wrapper);
  }

  public static long capacity(Object wrapper) {
    return ACCESS.capacity(wrapper);
  }
}
