package org.sunda.internal;

import java.lang.invoke.MethodHandles;
import org.bytedeco.javacpp.Pointer;

/** How {@link Wrappers} reaches the private state of {@code Pointer}, which implements this. */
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

  static PointerAccess get() {
    try {
      MethodHandles.lookup().ensureInitialized(Pointer.class);
    } catch (IllegalAccessException e) {
      throw new AssertionError("Pointer is public", e);
    }
    if (installed == null) {
      throw SecondRuntime.inFront(Pointer.class);
    }
    return installed;
  }

  protected abstract long address(Pointer wrapper);

  protected abstract long position(Pointer wrapper);

  protected abstract long limit(Pointer wrapper);

  protected abstract long capacity(Pointer wrapper);

  protected abstract Owner owner(Pointer wrapper);

  protected abstract Owner ensureOwner(Pointer wrapper);

  protected abstract boolean isOwning(Pointer wrapper);

  protected abstract void setAddress(Pointer wrapper, long address);

  protected abstract void view(Pointer wrapper, long address, long count, Owner root);

  protected abstract Owner own(
      Pointer wrapper,
      long address,
      long count,
      Owner.Holding holding,
      long deleter,
      long handle,
      long bytes);
}
