package org.sunda.internal;

import org.bytedeco.javacpp.Pointer;

/**
 * The private state of {@code Pointer}, for generated code. Parameters are {@code Object} so that
 * verifying a caller loads none of the classes that it passes.
 */
public final class Wrappers {
  private static final PointerAccess ACCESS = PointerAccess.get();

  private Wrappers() {}

  /**
   * Returns the address, without the position.
   *
   * @param name what to call the wrapper in an exception
   * @throws NullPointerException if it is null, has a null address, or is closed or moved
   */
  public static long base(Object wrapper, String name) {
    if (wrapper != null) {
      long address = ACCESS.address((Pointer) wrapper);
      Owner owner = ACCESS.owner((Pointer) wrapper);
      if (address != 0 && (owner == null || owner.isLive())) {
        return address;
      }
    }
    throw unusable(wrapper, name);
  }

  /** Like {@link #base}, but 0 for a null wrapper or a null address. */
  public static long baseOrNull(Object wrapper, String name) {
    if (wrapper == null) {
      return 0;
    }
    Owner owner = ACCESS.owner((Pointer) wrapper);
    if (owner != null && !owner.isLive()) {
      throw unusable(wrapper, name);
    }
    return ACCESS.address((Pointer) wrapper);
  }

  private static NullPointerException unusable(Object wrapper, String name) {
    if (wrapper == null) {
      return new NullPointerException(name + " is null");
    }
    Owner owner = owner(wrapper);
    String what = owner == null ? null : owner.whyDead();
    String subject = name + " (" + wrapper.getClass().getName() + ") ";
    return what == null
        ? new NullPointerException(subject + "has a null address")
        : new DeadObjectException(subject + what);
  }

  /** Returns the record that a wrapper owns or views; null if none, or if it is no wrapper. */
  public static Owner owner(Object wrapper) {
    return wrapper instanceof Pointer pointer ? ACCESS.owner(pointer) : null;
  }

  /** Like {@link #owner}, but first gives a wrapper with no record one to hang keeps on. */
  public static Owner ensureOwner(Object wrapper) {
    return ACCESS.ensureOwner((Pointer) wrapper);
  }

  /** Whether closing the wrapper frees something: it is an owner, or a cast of one. */
  public static boolean isOwning(Object wrapper) {
    return wrapper instanceof Pointer pointer && ACCESS.isOwning(pointer);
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
    return ACCESS.own((Pointer) wrapper, address, count, holding, deleter, handle, bytes);
  }

  /** Points the wrapper at {@code count} objects (0 if unknown) that it does not own. */
  public static void view(Object wrapper, long address, long count, Owner rootOrNull) {
    ACCESS.view((Pointer) wrapper, address, count, rootOrNull);
  }

  /** Changes only the address. A record that is no longer live is dropped, unless that is 0. */
  public static void setAddress(Object wrapper, long address) {
    ACCESS.setAddress((Pointer) wrapper, address);
  }

  public static long position(Object wrapper) {
    return ACCESS.position((Pointer) wrapper);
  }

  public static long limit(Object wrapper) {
    return ACCESS.limit((Pointer) wrapper);
  }

  public static long capacity(Object wrapper) {
    return ACCESS.capacity((Pointer) wrapper);
  }
}
