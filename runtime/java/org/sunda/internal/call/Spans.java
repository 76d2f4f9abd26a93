package org.sunda.internal.call;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.function.ToLongFunction;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.protocol.ElementsStruct;

/** Makes the {@link ElementsStruct} that stands for a span or an initializer list. */
public final class Spans {
  private Spans() {}

  static long elements(Scratch scratch, long data, long length) {
    long elements = scratch.allocate(ElementsStruct.BYTES);
    ElementsStruct.setData(elements, data);
    ElementsStruct.setLength(elements, length);
    return elements;
  }

  /** For a span of the class {@code type}, a vector, a typed pointer, a buffer or an array. */
  public static long of(
      Scratch scratch, Object value, Class<?> type, boolean isWritten, String name) {
    if (value == null) {
      return 0;
    }
    if (!(value instanceof Pointer)) {
      long data = isWritten ? scratch.inOut(value, 0, name) : scratch.in(value, 0, name);
      return elements(
          scratch,
          data,
          value instanceof Buffer buffer ? buffer.remaining() : Array.getLength(value));
    }
    if (type.isInstance(value)) {
      return elements(scratch, Args.address(value, type, name), ElementsStruct.SPAN);
    }
    if (Layouts.find(value.getClass()) instanceof NativeClass) {
      return elements(scratch, Args.address(value, name), ElementsStruct.VECTOR);
    }
    long data = Args.addressOrNull(value, name);
    if (data != 0
        && Wrappers.limit(value) == 0
        && Wrappers.capacity(value) == 0
        && Args.BOUNDS.bytesLeft(value) > 0) {
      throw new IllegalArgumentException(
          name + " has no known length. Set its capacity or its limit.");
    }
    return elements(scratch, data, data == 0 ? 0 : Lengths.toLimit(value, name));
  }

  /** For the elements from a pointer's position to its limit, or the one at it if it has none. */
  public static long from(Scratch scratch, Object pointer, String name) {
    long data = Args.addressOrNull(pointer, name);
    if (data == 0) {
      return 0;
    }
    if (Wrappers.limit(pointer) == 0) {
      return elements(scratch, data, Args.BOUNDS.bytesLeft(pointer) > 0 ? 1 : 0);
    }
    return elements(scratch, data, Lengths.toLimit(pointer, name));
  }

  /**
   * Makes {@code wrapper} a view of all the elements of a container, and returns it; or null if
   * there are none.
   *
   * @param data the slot of the thunk that gives their address
   * @param size the slot of the thunk that gives their number
   */
  public static <T> T over(Object container, T wrapper, Library library, int data, int size) {
    long address = Args.addressOrNull(container, "the result");
    long count = address == 0 ? 0 : library.call(size, address);
    return count == 0 ? null : Results.view(wrapper, library.call(data, address), count, container);
  }

  /** For a class that is {@code length} elements, from a pointer to just that many. */
  public static long exactly(Scratch scratch, Object pointer, long length, String name) {
    long data = Args.address(pointer, name);
    long end = Wrappers.limit(pointer) > 0 ? Wrappers.limit(pointer) : Wrappers.capacity(pointer);
    long given = end - Wrappers.position(pointer);
    // Too many is a mistake too: new LongPointer(3) is three elements, and not the number 3.
    if (end > 0 && given != length) {
      throw new IndexOutOfBoundsException(
          name
              + " has "
              + given
              + " elements, but C++ needs "
              + length
              + ". Give just that many, or set the pointer's limit.");
    }
    if (length > 0 && Wrappers.bounds().isUnwritten(pointer)) {
      throw new IllegalArgumentException(
          "%s is %d elements that were never written: a pointer's constructor takes one number as a"
                  .formatted(name, length)
              + " count. Give the values, or put them first.");
    }
    return elements(scratch, data, length);
  }

  /** Returns the values as C's {@code long}, on a platform where that has 32 bits. */
  public static int[] narrowed(long[] values, boolean isUnsigned) {
    int[] narrow = new int[values.length];
    for (int i = 0; i < values.length; i++) {
      narrow[i] = (int) Words.fitting(values[i], Integer.BYTES, isUnsigned);
    }
    return narrow;
  }

  /** For elements that each cross as a word of their own. */
  public static <T> long each(Scratch scratch, T[] values, ToLongFunction<T> toWord) {
    long[] words = new long[values.length];
    for (int i = 0; i < words.length; i++) {
      words[i] = toWord.applyAsLong(values[i]);
    }
    return elements(scratch, scratch.words(words), words.length);
  }

  /** Returns the length for a span from {@code data}, which must have that many elements. */
  public static long length(long length, Object data) {
    if (length < 0) {
      throw new IllegalArgumentException("The size is negative: " + length);
    }
    if (length == 0) {
      return 0;
    } else if (Args.present(data, "data") instanceof Pointer) {
      Args.address(Args.atLeast(data, length, "data"), "data");
    } else {
      Args.requireRoom(
          data instanceof Buffer buffer ? buffer.remaining() : Array.getLength(data),
          length,
          "data");
    }
    return length;
  }

  /** Gives the pointer to a span's elements their number. */
  public static <T> T bounded(T data, long size) {
    if (data instanceof Pointer pointer && !Wrappers.isOwning(pointer)) {
      Lengths.bounded(pointer, size);
    }
    return data;
  }
}
