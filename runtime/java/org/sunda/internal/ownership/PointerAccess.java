package org.sunda.internal.ownership;

import org.sunda.internal.platform.SecondRuntime;

/**
 * The private state of a wrapper, for the layers below and above {@code Pointer}, which implements
 * this. A {@code wrapper} is a {@code Pointer}.
 */
public abstract class PointerAccess {
  private static PointerAccess installed;

  protected PointerAccess() {}

  /** Called once, by the static initialiser of {@code Pointer}. */
  public static void install(PointerAccess access) {
    if (installed != null) {
      throw new IllegalStateException("Pointer's accessor is already installed");
    }
    installed = access;
    // A real search would open every jar, at the start of every program.
    if (System.getProperty("java.class.path", "").contains("javacpp")) {
      SecondRuntime.warnIfPresent();
    }
  }

  /** Returns null until {@code Pointer} is initialised, before which there is no wrapper. */
  public static PointerAccess installed() {
    return installed;
  }

  /**
   * Returns the address, without the position.
   *
   * @param name what to call the wrapper in an exception
   * @throws NullPointerException if it is null, has a null address, or is closed or moved
   */
  public final long base(Object wrapper, String name) {
    if (wrapper != null) {
      long address = address(wrapper);
      Owner owner = owner(wrapper);
      if (address != 0 && (owner == null || owner.isLive())) {
        return address;
      }
    }
    throw unusable(wrapper, name);
  }

  /** Like {@link #base}, but 0 for a null wrapper or a null address. */
  public final long baseOrNull(Object wrapper, String name) {
    if (wrapper == null) {
      return 0;
    }
    long address = address(wrapper);
    Owner owner = owner(wrapper);
    if (owner != null && !owner.isLive()) {
      throw unusable(wrapper, name);
    }
    return address;
  }

  private NullPointerException unusable(Object wrapper, String name) {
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

  public abstract long address(Object wrapper);

  public abstract long position(Object wrapper);

  public abstract long limit(Object wrapper);

  public abstract long capacity(Object wrapper);

  public abstract PointerBounds bounds();

  /** Returns the record that a wrapper owns or views; null if none, or if it is no wrapper. */
  public abstract Owner owner(Object object);

  public abstract Owner ensureOwner(Object wrapper);

  public abstract boolean isOwning(Object object);

  public abstract void setAddress(Object wrapper, long address);

  /** Returns one of {@link Mutability}'s constants. */
  public abstract byte mutability(Object wrapper);

  public abstract void setMutability(Object wrapper, byte mutability);

  /** Has a close of this view say that it did nothing. */
  public abstract void markUnclaimed(Object wrapper);

  public abstract boolean isUnclaimed(Object wrapper);

  /** Makes the wrapper the owner of a record, outside any scope. */
  public abstract void adopt(Object wrapper, Owner record);

  public abstract void leaveScope(Object wrapper);

  public abstract void view(Object wrapper, long address, long count, Owner root);

  public abstract Owner own(
      Object wrapper,
      long address,
      long count,
      Owner.Holding holding,
      long deleter,
      long handle,
      long bytes);
}
