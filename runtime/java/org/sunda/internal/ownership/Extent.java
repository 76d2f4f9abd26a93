package org.sunda.internal.ownership;

/**
 * The memory that a keeper's pointers are compared with.
 *
 * @param address what C++ was given, which lies in the range
 * @param layout of the object at {@code address}; null for numbers, text and functions
 */
public record Extent(long address, long start, long end, Layout layout) {
  /** For what has no address that a keeper could be seen to have. */
  public static Extent unseen(Object object) {
    long key = -1L - System.identityHashCode(object);
    return new Extent(key, key, key, null);
  }

  /** Returns all that the object is seen to point at. No other thread may be changing it. */
  public Addresses addresses() {
    Addresses found = new Addresses();
    layout.readPointers(address, found);
    layout.readContainers(address, found);
    return found;
  }

  public boolean contains(long other) {
    return other >= start && other < end;
  }
}
