package org.bytedeco.pytorch.extras;

import static org.bytedeco.pytorch.global.torch.empty;

import java.io.IOException;
import java.util.Arrays;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptions;

/** A tensor that is still in its file. It is known to lie inside its bytes. */
@SuppressWarnings("try")
record StoredTensor(
    StoredBytes bytes,
    ElementType type,
    long offset,
    long[] shape,
    long[] strides,
    boolean isConj,
    boolean isNeg) {
  /** One that fills its bytes in row-major order. */
  StoredTensor(StoredBytes bytes, ElementType type, long[] shape) {
    this(bytes, type, 0, shape, contiguousStrides(shape), false, false);
  }

  static long[] contiguousStrides(long[] shape) {
    long[] strides = new long[shape.length];
    long stride = 1;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      strides[dim] = stride;
      stride *= Math.max(shape[dim], 1);
    }
    return strides;
  }

  /** Returns this, or its like, if its numbers make sense. */
  StoredTensor checked() throws MalformedWeights {
    if (type.bytesOf("a tensor", shape) == 0) {
      return new StoredTensor(bytes, type, shape);
    }
    if (!fits()) {
      throw new MalformedWeights("a tensor does not fit in %s", bytes.name());
    }
    if ((isConj && !type.isComplex()) || (isNeg && !type.hasNegatedViews())) {
      throw new MalformedWeights("a %s tensor has the flags of another type", type.scalar());
    }
    return this;
  }

  /** Makes the tensor, on memory that holds all of its bytes. */
  Tensor on(Tensor memory) {
    return on(memory, offset, shape);
  }

  /** Converts the elements into a tensor of this shape, through a smaller tensor of bytes. */
  void copyTo(Tensor target, Tensor buffer) throws IOException {
    if (Arrays.stream(shape).noneMatch(size -> size == 0)) {
      copy(offset, shape, target, buffer);
    }
  }

  private void copy(long start, long[] part, Tensor target, Tensor buffer) throws IOException {
    try (PointerScope scope = new PointerScope()) {
      long length = extent(part) * type.bytes();
      if (length <= buffer.nbytes()) {
        bytes.read(start * type.bytes(), buffer.narrow(0, 0, length));
        target.copy_(on(buffer, 0, part));
        return;
      }
      int dim = outermost(part);
      long half = part[dim] / 2;
      long rest = part[dim] - half;
      copy(start, resized(part, dim, half), target.narrow(dim, 0, half), buffer);
      long middle = start + half * strides[dim];
      copy(middle, resized(part, dim, rest), target.narrow(dim, half, rest), buffer);
    }
  }

  /** The halves of this dimension lie one after the other in the file. */
  private int outermost(long[] part) {
    int outermost = -1;
    for (int dim = 0; dim < part.length; dim++) {
      if (part[dim] > 1 && (outermost < 0 || strides[dim] > strides[outermost])) {
        outermost = dim;
      }
    }
    return outermost;
  }

  private static long[] resized(long[] shape, int dim, long size) {
    long[] resized = shape.clone();
    resized[dim] = size;
    return resized;
  }

  private Tensor on(Tensor memory, long start, long[] part) {
    try (TensorOptions options = new TensorOptions(type.scalar())) {
      Tensor tensor = empty(new long[] {0}, options, null);
      // This takes only the storage, whose own Java object would hold it until it is collected.
      tensor.set_(memory, start, part, strides);
      tensor._set_conj(isConj);
      tensor._set_neg(isNeg);
      return tensor;
    }
  }

  private boolean fits() {
    try {
      return shape.length == strides.length
          && Math.addExact(offset, extent(shape)) <= bytes.size() / type.bytes();
    } catch (ArithmeticException e) {
      return false;
    }
  }

  /** How many elements lie from the first to the last. */
  private long extent(long[] part) {
    long extent = 1;
    for (int dim = 0; dim < part.length; dim++) {
      extent = Math.addExact(extent, Math.multiplyExact(part[dim] - 1, strides[dim]));
    }
    return extent;
  }
}
