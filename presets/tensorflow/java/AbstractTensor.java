package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.DT_BFLOAT16;
import static org.bytedeco.tensorflow.global.tensorflow.DT_BOOL;
import static org.bytedeco.tensorflow.global.tensorflow.DT_COMPLEX128;
import static org.bytedeco.tensorflow.global.tensorflow.DT_COMPLEX64;
import static org.bytedeco.tensorflow.global.tensorflow.DT_DOUBLE;
import static org.bytedeco.tensorflow.global.tensorflow.DT_FLOAT;
import static org.bytedeco.tensorflow.global.tensorflow.DT_HALF;
import static org.bytedeco.tensorflow.global.tensorflow.DT_INT16;
import static org.bytedeco.tensorflow.global.tensorflow.DT_INT32;
import static org.bytedeco.tensorflow.global.tensorflow.DT_INT64;
import static org.bytedeco.tensorflow.global.tensorflow.DT_INT8;
import static org.bytedeco.tensorflow.global.tensorflow.DT_QINT8;
import static org.bytedeco.tensorflow.global.tensorflow.DT_QUINT16;
import static org.bytedeco.tensorflow.global.tensorflow.DT_STRING;
import static org.bytedeco.tensorflow.global.tensorflow.DT_UINT16;
import static org.bytedeco.tensorflow.global.tensorflow.DT_UINT32;
import static org.bytedeco.tensorflow.global.tensorflow.DT_UINT64;
import static org.bytedeco.tensorflow.global.tensorflow.DataTypeCanUseMemcpy;
import static org.bytedeco.tensorflow.global.tensorflow.DataTypeSize;
import static org.bytedeco.tensorflow.global.tensorflow.DataTypeString;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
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
import org.bytedeco.javacpp.indexer.Indexable;
import org.bytedeco.javacpp.indexer.Indexer;
import org.bytedeco.javacpp.indexer.IntIndexer;
import org.bytedeco.javacpp.indexer.LongIndexer;
import org.bytedeco.javacpp.indexer.ShortIndexer;
import org.bytedeco.javacpp.indexer.UByteIndexer;
import org.bytedeco.javacpp.indexer.UIntIndexer;
import org.bytedeco.javacpp.indexer.ULongIndexer;
import org.bytedeco.javacpp.indexer.UShortIndexer;

/**
 * Copies Java's arrays into tensors, and shows a tensor's memory as buffers, indexers and strings.
 */
public abstract class AbstractTensor extends Pointer implements Indexable {
  public AbstractTensor(Pointer p) {
    super(p);
  }

  /** Makes a tensor with a copy of the data, which must fill the shape. */
  public static Tensor create(boolean[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(byte[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(short[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(int[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(long[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(float[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(double[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(String[] data, long... shape) {
    return create(data, new TensorShape(shape));
  }

  public static Tensor create(boolean[] data, TensorShape shape) {
    return filled(DT_BOOL, data.length, shape, memory -> new BooleanPointer(memory).put(data));
  }

  public static Tensor create(byte[] data, TensorShape shape) {
    return filled(DT_INT8, data.length, shape, memory -> new BytePointer(memory).put(data));
  }

  public static Tensor create(short[] data, TensorShape shape) {
    return filled(DT_INT16, data.length, shape, memory -> new ShortPointer(memory).put(data));
  }

  public static Tensor create(int[] data, TensorShape shape) {
    return filled(DT_INT32, data.length, shape, memory -> new IntPointer(memory).put(data));
  }

  public static Tensor create(long[] data, TensorShape shape) {
    return filled(DT_INT64, data.length, shape, memory -> new LongPointer(memory).put(data));
  }

  public static Tensor create(float[] data, TensorShape shape) {
    return filled(DT_FLOAT, data.length, shape, memory -> new FloatPointer(memory).put(data));
  }

  public static Tensor create(double[] data, TensorShape shape) {
    return filled(DT_DOUBLE, data.length, shape, memory -> new DoublePointer(memory).put(data));
  }

  public static Tensor create(String[] data, TensorShape shape) {
    Tensor tensor = sized(DT_STRING, data.length, shape);
    StringArray strings = tensor.createStringArray();
    for (int i = 0; i < data.length; i++) {
      strings.position(i).put(data[i]);
    }
    return tensor;
  }

  private static Tensor filled(int type, int length, TensorShape shape, Consumer<Pointer> fill) {
    Tensor tensor = sized(type, length, shape);
    if (length > 0) {
      fill.accept(tensor.tensor_data());
    }
    return tensor;
  }

  private static Tensor sized(int type, int length, TensorShape shape) {
    if (shape.num_elements() != length) {
      throw new IllegalArgumentException(
          "The shape "
              + shape
              + " needs "
              + shape.num_elements()
              + " elements, but the array has "
              + length
              + ".");
    }
    return new Tensor(type, shape);
  }

  public abstract int dtype();

  public abstract int dims();

  public abstract long dim_size(int d);

  public abstract long NumElements();

  public abstract long TotalBytes();

  public abstract boolean IsInitialized();

  public abstract Pointer data();

  /** The elements' own bytes, not a copy. They stay valid after the tensor is closed. */
  public BytePointer tensor_data() {
    if (!DataTypeCanUseMemcpy(dtype())) {
      throw new IllegalStateException(
          "A tensor of "
              + typeName()
              + " holds no numbers."
              + (dtype() == DT_STRING ? " Use createStringArray()." : ""));
    }
    return new BytePointer(elements()).capacity(TotalBytes());
  }

  /** The strings, of which {@code position(i)} selects one. */
  public StringArray createStringArray() {
    if (dtype() != DT_STRING) {
      throw new IllegalStateException(
          "A tensor of "
              + typeName()
              + " holds no strings. Use createBuffer() or createIndexer().");
    }
    return new StringArray(elements()).capacity(NumElements());
  }

  /** The numbers, as the buffer of their width: a FloatBuffer for DT_FLOAT. */
  public <B extends Buffer> B createBuffer() {
    return createBuffer(0);
  }

  /** The numbers from an index on. */
  @SuppressWarnings("unchecked")
  public <B extends Buffer> B createBuffer(long index) {
    Pointer numbers = numbers();
    Objects.checkFromToIndex(index, numbers.capacity(), numbers.capacity());
    return (B) (numbers.isNull() ? empty(numbers) : numbers.position(index).asBuffer());
  }

  public <I extends Indexer> I createIndexer() {
    return createIndexer(true);
  }

  /**
   * The numbers by their indices. A scalar has one dimension, and a complex tensor one more of size
   * 2.
   */
  @Override
  @SuppressWarnings("unchecked")
  public <I extends Indexer> I createIndexer(boolean direct) {
    boolean isComplex = dtype() == DT_COMPLEX64 || dtype() == DT_COMPLEX128;
    long[] sizes = new long[Math.max(1, dims() + (isComplex ? 1 : 0))];
    Arrays.setAll(sizes, i -> i < dims() ? dim_size(i) : isComplex ? 2 : 1);
    return (I) indexerOf(numbers(), Index.create(sizes), direct).indexable(this);
  }

  private Indexer indexerOf(Pointer numbers, Index index, boolean direct) {
    if (numbers instanceof FloatPointer p) {
      return FloatIndexer.create(p, index, direct);
    } else if (numbers instanceof DoublePointer p) {
      return DoubleIndexer.create(p, index, direct);
    } else if (numbers instanceof LongPointer p) {
      return dtype() == DT_UINT64
          ? ULongIndexer.create(p, index, direct)
          : LongIndexer.create(p, index, direct);
    } else if (numbers instanceof IntPointer p) {
      return dtype() == DT_UINT32
          ? UIntIndexer.create(p, index, direct)
          : IntIndexer.create(p, index, direct);
    } else if (numbers instanceof ShortPointer p) {
      return switch (dtype()) {
        case DT_HALF -> HalfIndexer.create(p, index, direct);
        case DT_BFLOAT16 -> Bfloat16Indexer.create(p, index, direct);
        case DT_UINT16, DT_QUINT16 -> UShortIndexer.create(p, index, direct);
        default -> ShortIndexer.create(p, index, direct);
      };
    }
    return switch (dtype()) {
      case DT_BOOL -> BooleanIndexer.create(new BooleanPointer(numbers), index, direct);
      case DT_INT8, DT_QINT8 -> ByteIndexer.create((BytePointer) numbers, index, direct);
      default -> UByteIndexer.create((BytePointer) numbers, index, direct);
    };
  }

  private Pointer numbers() {
    BytePointer bytes = tensor_data();
    Pointer numbers =
        switch (dtype()) {
          case DT_FLOAT, DT_COMPLEX64 -> new FloatPointer(bytes);
          case DT_DOUBLE, DT_COMPLEX128 -> new DoublePointer(bytes);
          default ->
              switch (DataTypeSize(dtype())) {
                case Long.BYTES -> new LongPointer(bytes);
                case Integer.BYTES -> new IntPointer(bytes);
                case Short.BYTES -> new ShortPointer(bytes);
                default -> bytes;
              };
        };
    return numbers.capacity(bytes.capacity() / numbers.sizeof());
  }

  /** A tensor with no elements has no memory, and a null pointer has no buffer. */
  private static Buffer empty(Pointer kind) {
    ByteBuffer none = ByteBuffer.allocateDirect(0);
    if (kind instanceof FloatPointer) {
      return none.asFloatBuffer();
    } else if (kind instanceof DoublePointer) {
      return none.asDoubleBuffer();
    } else if (kind instanceof LongPointer) {
      return none.asLongBuffer();
    } else if (kind instanceof IntPointer) {
      return none.asIntBuffer();
    }
    return kind instanceof ShortPointer ? none.asShortBuffer() : none;
  }

  private Pointer elements() {
    if (!IsInitialized()) {
      throw new IllegalStateException("There was not enough memory for this tensor.");
    }
    return NumElements() == 0 ? null : data();
  }

  private String typeName() {
    return DataTypeString(dtype()).getString();
  }
}
