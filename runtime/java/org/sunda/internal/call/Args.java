package org.sunda.internal.call;

import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.PointerBounds;

/**
 * Checks arguments, and gives their addresses. {@code name} is what an exception calls one.
 * Parameters are {@code Object} so that verifying a caller loads none of the classes that it
 * passes.
 */
public final class Args {
  static final PointerBounds BOUNDS = Wrappers.bounds();

  private Args() {}

  public static <T> T present(T value, String name) {
    if (value == null) {
      throw new NullPointerException(name + " is null");
    }
    return value;
  }

  /** For a {@code std::nullptr_t}. */
  public static long absent(Object wrapper, String name) {
    if (Wrappers.baseOrNull(wrapper, name) != 0) {
      throw new IllegalArgumentException(name + " stands for nullptr, so it must be null");
    }
    return 0;
  }

  public static long address(Object wrapper, String name) {
    long base = Wrappers.base(wrapper, name);
    return BOUNDS.isMoved(wrapper) ? moved(wrapper, true, name) : base;
  }

  public static long addressOrNull(Object wrapper, String name) {
    long base = Wrappers.baseOrNull(wrapper, name);
    return base != 0 && BOUNDS.isMoved(wrapper) ? moved(wrapper, false, name) : base;
  }

  /** For a class that some subclass has at an offset. */
  public static long address(Object wrapper, Class<?> type, String name) {
    return as(wrapper, type, address(wrapper, name));
  }

  public static long addressOrNull(Object wrapper, Class<?> type, String name) {
    long address = addressOrNull(wrapper, name);
    return address == 0 ? 0 : as(wrapper, type, address);
  }

  private static long as(Object wrapper, Class<?> type, long address) {
    return wrapper.getClass() == type ? address : Layouts.find(type).addressOf(wrapper);
  }

  /**
   * @param isUsed whether C++ takes what is there, and not only a pointer that may mark an end
   */
  private static long moved(Object wrapper, boolean isUsed, String name) {
    long position = Wrappers.position(wrapper);
    long capacity = Wrappers.capacity(wrapper);
    // One past the end is a valid pointer, but no object.
    boolean isPast = position > capacity || (position == capacity && isObject(wrapper));
    if (capacity > 0 && isPast) {
      // Its toString() may be a C++ call, which would come back here.
      throw new IndexOutOfBoundsException(
          "position "
              + position
              + " is past the "
              + capacity
              + " elements of this "
              + wrapper.getClass().getSimpleName());
    }
    return BOUNDS.addressAtPosition(wrapper, isUsed && isObject(wrapper), name);
  }

  private static boolean isObject(Object wrapper) {
    return Layouts.find(wrapper.getClass()) instanceof NativeClass;
  }

  /** Refuses a wrapper that is known to have fewer than {@code count} elements left. */
  public static <T> T atLeast(T wrapper, long count, String name) {
    if (Lengths.presence(wrapper) != 0) {
      Lengths.require(wrapper, count, name);
    }
    return wrapper;
  }

  static void requireRoom(long available, long count, String name) {
    if (available < count) {
      throw new IndexOutOfBoundsException(
          name + " has " + available + " elements, but C++ needs " + count);
    }
  }

  public static long index(int index, long length, String name) {
    if (index >= length) {
      throw new IndexOutOfBoundsException(name + " is " + index + ", but the length is " + length);
    }
    return index(index, name);
  }

  public static long index(int index, String name) {
    if (index < 0) {
      throw new IndexOutOfBoundsException(name + " is negative: " + index);
    }
    return index;
  }
}
