package org.sunda.internal.ownership;

import org.sunda.internal.platform.Host;

/**
 * Whether a wrapper's object may be written. A constant is often in read-only memory, where a write
 * would end the JVM.
 *
 * <p>Most of what C++ returns by const reference is an ordinary object, which JavaCPP's programs do
 * write. So such a view refuses only if its object turns out to have static storage.
 */
public final class Mutability {
  public static final byte WRITABLE = 0;
  public static final byte DECLARED_CONST = 1;
  public static final byte CONSTANT = 2;

  private Mutability() {}

  public static boolean isConstant(PointerAccess access, Object wrapper) {
    return access.mutability(wrapper) != WRITABLE && settle(access, wrapper) == CONSTANT;
  }

  private static byte settle(PointerAccess access, Object wrapper) {
    if (access.mutability(wrapper) == DECLARED_CONST) {
      access.setMutability(
          wrapper, Host.SYSTEM.isInLibrary(access.address(wrapper)) ? CONSTANT : WRITABLE);
    }
    return access.mutability(wrapper);
  }

  /**
   * Refuses a constant.
   *
   * @param name what to call the wrapper in the exception
   */
  public static void requireWritable(PointerAccess access, Object wrapper, String name) {
    if (isConstant(access, wrapper)) {
      throw refusal(wrapper, name);
    }
  }

  public static UnsupportedOperationException refusal(Object wrapper, String name) {
    return new UnsupportedOperationException(
        name + " (" + wrapper.getClass().getName() + ") is const in C++. Change a copy of it.");
  }
}
