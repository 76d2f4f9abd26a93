package org.sunda.internal.call;

import org.sunda.internal.protocol.ElementsStruct;

/** Converts a slice, which Java has as a pointer with a limit. A null one is empty. */
public final class Slices {
  private Slices() {}

  /** For a typed pointer, a buffer, an array or a vector. */
  public static long of(Scratch scratch, Object value, boolean isWritten, String name) {
    return value == null
        ? Spans.elements(scratch, 0, 0)
        : Spans.of(scratch, value, Void.class, isWritten, name);
  }

  /** For an array of objects from its position to its limit, or else for the one object. */
  public static long objects(Scratch scratch, Object first, Class<?> type, long address) {
    if (address == 0) {
      return Spans.elements(scratch, 0, 0);
    }
    // Objects of a subclass lie further apart than C++ would step.
    boolean isArray = first.getClass() == type && Wrappers.limit(first) > 0;
    return Spans.elements(
        scratch,
        address,
        isArray ? Math.max(0, Wrappers.limit(first) - Wrappers.position(first)) : 1);
  }

  /** Points {@code wrapper} at the {@link ElementsStruct} in a block, which it frees. */
  public static <T> T view(Library library, T wrapper, long block, Object source) {
    long data = ElementsStruct.data(block);
    long length = ElementsStruct.length(block);
    library.free(block);
    return length == 0 ? null : Results.view(wrapper, data, length, source);
  }
}
