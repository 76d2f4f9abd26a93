package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.Objects;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.VectorEndsStruct;

/**
 * Reaches the elements of a container of primitives with no call for each. A {@code container} is a
 * wrapper, {@code self} is its C++ object's address, and {@code data} is its first element's.
 */
public final class PrimitiveElements {
  private PrimitiveElements() {}

  /** Returns an element's address, in a vector that passed {@code sunda::requireEndsFirst}. */
  public static long at(long self, long index, int width) {
    long begin = VectorEndsStruct.begin(self);
    long size = (VectorEndsStruct.end(self) - begin) >> Integer.numberOfTrailingZeros(width);
    return begin + Objects.checkIndex(index, size) * width;
  }

  /** Points {@code wrapper} at all the elements, until the last of them is moved or removed. */
  public static <P extends Pointer> P view(
      P wrapper, Object container, long self, long data, long size, Library library, int slot) {
    if (size == 0) {
      return null;
    }
    Shape shape = Shape.of(container.getClass(), library, slot);
    Owner record = Elements.guard(container, self, data, size * wrapper.sizeof(), shape);
    return Constness.partOf(Results.view(wrapper, data, size, record), container);
  }

  public static <A> A read(Object container, long data, A array) {
    PrimitiveArrays.copyIn(data, array);
    Reference.reachabilityFence(container);
    return array;
  }

  public static void write(Object container, long data, Object array) {
    Constness.requireWritable(container, "this");
    PrimitiveArrays.copyOut(array, data);
    Reference.reachabilityFence(container);
  }

  /**
   * Like {@link #read}, for elements that are not adjacent: the thunk at {@code slot} visits them.
   */
  public static <A> A gather(Object container, long self, Library library, int slot, A array) {
    try (Scratch scratch = Scratch.open()) {
      library.call(slot, self, scratch.inOut(array, 0, "values"));
      Reference.reachabilityFence(container);
    }
    return array;
  }

  public static void scatter(Object container, long self, Library library, int slot, Object array) {
    try (Scratch scratch = Scratch.open()) {
      library.call(slot, self, scratch.in(array, 0, "values"));
      Reference.reachabilityFence(container);
    }
  }
}
