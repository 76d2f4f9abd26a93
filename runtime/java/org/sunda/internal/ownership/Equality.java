package org.sunda.internal.ownership;

/**
 * Says when wrappers compare by {@code operator==}, and when by address.
 *
 * <p>A wrapper with a value equals only others of its own class that have one. Else a plain {@code
 * Pointer} to the same address would equal it, and have another hash code. A wrapper that is null,
 * closed or past its end has no value.
 */
public final class Equality {
  /** A generated class whose {@code equals} follows {@code operator==}. */
  public interface ByValue {}

  private Equality() {}

  /** Whether the object is of such a class, and C++ can read it. */
  public static boolean hasValue(Object wrapper) {
    if (!(wrapper instanceof ByValue)) {
      return false;
    }
    PointerAccess access = PointerAccess.installed();
    Owner owner = access.owner(wrapper);
    long capacity = access.capacity(wrapper);
    return access.address(wrapper) != 0
        && (owner == null || owner.isLive())
        && (capacity == 0 || access.position(wrapper) < capacity);
  }

  /** Whether only C++ can tell if the two are equal. A wrapper equals itself, even as a NaN. */
  public static boolean needsValues(Object wrapper, Object other) {
    return other != null
        && other != wrapper
        && other.getClass() == wrapper.getClass()
        && hasValue(wrapper)
        && hasValue(other);
  }
}
