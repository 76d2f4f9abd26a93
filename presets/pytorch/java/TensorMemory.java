package org.bytedeco.pytorch;

import java.nio.Buffer;
import java.util.Arrays;
import org.bytedeco.javacpp.BooleanPointer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.javacpp.indexer.Bfloat16Indexer;
import org.bytedeco.javacpp.indexer.BooleanIndexer;
import org.bytedeco.javacpp.indexer.ByteIndexer;
import org.bytedeco.javacpp.indexer.DoubleIndexer;
import org.bytedeco.javacpp.indexer.FloatIndexer;
import org.bytedeco.javacpp.indexer.HalfIndexer;
import org.bytedeco.javacpp.indexer.Index;
import org.bytedeco.javacpp.indexer.Indexer;
import org.bytedeco.javacpp.indexer.IntIndexer;
import org.bytedeco.javacpp.indexer.LongIndexer;
import org.bytedeco.javacpp.indexer.ShortIndexer;
import org.bytedeco.javacpp.indexer.UByteIndexer;
import org.bytedeco.javacpp.indexer.UIntIndexer;
import org.bytedeco.javacpp.indexer.ULongIndexer;
import org.bytedeco.javacpp.indexer.UShortIndexer;
import org.bytedeco.pytorch.global.torch.Layout;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** The memory of a dense CPU tensor, as Java's primitives. */
final class TensorMemory {
  private final ScalarType type;
  private final long[] sizes;
  private final long[] strides;
  private final long numbers;
  private final Pointer data;

  TensorMemory(TensorBase tensor) {
    if (tensor.layout() != Layout.Strided || !tensor.is_cpu()) {
      throw new UnsupportedOperationException(
          "Java can only reach a dense CPU tensor. Call to_dense() or cpu() first.");
    }
    type = tensor.scalar_type();
    int rank = (int) tensor.ndimension();
    int parts = tensor.is_complex() ? 2 : 1;
    sizes = Arrays.copyOf(tensor.shape(), parts == 2 || rank == 0 ? rank + 1 : rank);
    strides = new long[sizes.length];
    Arrays.setAll(strides, dim -> dim < rank ? tensor.stride(dim) * parts : 1);
    if (sizes.length > rank) {
      sizes[rank] = parts;
    }
    numbers = tensor.numel() * parts;
    // A tensor with no elements has no address, which no buffer can be made from.
    data = numbers == 0 ? new LongPointer(1) : tensor.data_ptr();
  }

  Buffer buffer(long index) {
    // An expanded tensor has more elements than its memory does.
    long length = Math.min(numbers, extent());
    if (index < 0 || index > length) {
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }
    if (index == length) {
      return typed(1).asBuffer().limit(0);
    }
    return typed(length).getPointer(index).asBuffer();
  }

  Indexer indexer(boolean direct) {
    Index index = Index.create(sizes, strides);
    Pointer memory = typed(Math.max(extent(), 1));
    return switch (type) {
      case Bool -> BooleanIndexer.create(new BooleanPointer(memory), index, direct);
      case Byte, QUInt8 -> UByteIndexer.create((BytePointer) memory, index, direct);
      case Char, QInt8 -> ByteIndexer.create((BytePointer) memory, index, direct);
      case Short -> ShortIndexer.create((ShortPointer) memory, index, direct);
      case UInt16 -> UShortIndexer.create((ShortPointer) memory, index, direct);
      case Half, ComplexHalf -> HalfIndexer.create((ShortPointer) memory, index, direct);
      case BFloat16 -> Bfloat16Indexer.create((ShortPointer) memory, index, direct);
      case Int, QInt32 -> IntIndexer.create((IntPointer) memory, index, direct);
      case UInt32 -> UIntIndexer.create((IntPointer) memory, index, direct);
      case Long -> LongIndexer.create((LongPointer) memory, index, direct);
      case UInt64 -> ULongIndexer.create((LongPointer) memory, index, direct);
      case Float, ComplexFloat -> FloatIndexer.create((FloatPointer) memory, index, direct);
      case Double, ComplexDouble -> DoubleIndexer.create((DoublePointer) memory, index, direct);
      default -> throw unsupported();
    };
  }

  /** How many numbers lie from the first element to the last. */
  private long extent() {
    long last = 0;
    for (int dim = 0; dim < sizes.length; dim++) {
      last += (sizes[dim] - 1) * strides[dim];
    }
    return numbers == 0 ? 0 : last + 1;
  }

  private Pointer typed(long length) {
    Pointer pointer =
        switch (type) {
          case Bool, Byte, Char, QInt8, QUInt8 -> new BytePointer(data);
          case Short, UInt16, Half, BFloat16, ComplexHalf -> new ShortPointer(data);
          case Int, UInt32, QInt32 -> new IntPointer(data);
          case Long, UInt64 -> new LongPointer(data);
          case Float, ComplexFloat -> new FloatPointer(data);
          case Double, ComplexDouble -> new DoublePointer(data);
          default -> throw unsupported();
        };
    return pointer.capacity(length);
  }

  private UnsupportedOperationException unsupported() {
    return new UnsupportedOperationException(
        "Java has no type for the elements of a "
            + type
            + " tensor. Convert it with to(), or view() it as integers.");
  }
}
