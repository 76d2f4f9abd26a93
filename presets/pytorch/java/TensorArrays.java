package org.bytedeco.pytorch;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Copies between tensors and Java's arrays of any depth. */
final class TensorArrays {
  private TensorArrays() {}

  /** Returns the elements in row-major order, whatever the tensor's type, strides and device. */
  @SuppressWarnings("try")
  static <A> A flatten(
      Tensor tensor, ScalarType type, IntFunction<A> allocate, BiConsumer<Pointer, A> read) {
    if (tensor.is_complex()) {
      throw new IllegalArgumentException("The tensor is complex. Call view_as_real on it first.");
    } else if (tensor.numel() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "No Java array holds " + tensor.numel() + " elements. Use createIndexer().");
    }
    A array = allocate.apply((int) tensor.numel());
    if (tensor.numel() > 0) {
      try (PointerScope scope = new PointerScope()) {
        Tensor plain = tensor.is_quantized() ? tensor.dequantize() : tensor.detach().to_dense();
        Tensor flat = plain.cpu().to(type).resolve_neg().contiguous();
        // A pointer from data_ptr() would hold the memory past the scope, until it is collected.
        read.accept(flat.getIntrusivePtr().data(), array);
      }
    }
    return array;
  }

  static Tensor fromRows(Object[] rows) {
    List<Long> sizes = new ArrayList<>();
    Class<?> element = rows.getClass();
    for (Object row = rows; element.isArray(); element = element.getComponentType()) {
      int length = row == null ? 0 : Array.getLength(row);
      sizes.add((long) length);
      row = length == 0 ? null : Array.get(row, 0);
    }
    if (!element.isPrimitive() || element == char.class) {
      throw new IllegalArgumentException(
          "A tensor needs numbers such as float[][], and not " + rows.getClass().getSimpleName());
    }
    long[] shape = sizes.stream().mapToLong(Long::longValue).toArray();
    long count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
    Object flat = Array.newInstance(element, Math.toIntExact(count));
    copyRows(rows, shape, 0, flat, 0);
    return create(flat, shape);
  }

  /** Returns the index in {@code flat} after this row. */
  private static int copyRows(Object row, long[] shape, int depth, Object flat, int start) {
    if (row == null || Array.getLength(row) != shape[depth]) {
      throw new IllegalArgumentException(
          "The rows differ in length. The first ones give the shape " + Arrays.toString(shape));
    }
    if (!(row instanceof Object[] inner)) {
      System.arraycopy(row, 0, flat, start, (int) shape[depth]);
      return start + (int) shape[depth];
    }
    int next = start;
    for (Object each : inner) {
      next = copyRows(each, shape, depth + 1, flat, next);
    }
    return next;
  }

  private static Tensor create(Object flat, long[] shape) {
    if (flat instanceof byte[] values) {
      return Tensor.create(values, shape);
    } else if (flat instanceof short[] values) {
      return Tensor.create(values, shape);
    } else if (flat instanceof int[] values) {
      return Tensor.create(values, shape);
    } else if (flat instanceof long[] values) {
      return Tensor.create(values, shape);
    } else if (flat instanceof float[] values) {
      return Tensor.create(values, shape);
    } else if (flat instanceof double[] values) {
      return Tensor.create(values, shape);
    }
    return Tensor.create((boolean[]) flat, shape);
  }
}
