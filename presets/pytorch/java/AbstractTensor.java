package org.bytedeco.pytorch;

import static org.bytedeco.pytorch.global.torch.empty;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.bytedeco.javacpp.BooleanPointer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.javacpp.indexer.Indexable;
import org.bytedeco.javacpp.indexer.Indexer;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * Moves numbers between Java and tensors. Each {@code create} copies an array into a new tensor,
 * which has one dimension unless a shape is given.
 */
public abstract class AbstractTensor extends Pointer implements Indexable {
  /** Pointer cast constructor. */
  public AbstractTensor(Pointer p) {
    super(p);
  }

  public static Tensor create(byte... data) {
    return create(data, false, data.length);
  }

  public static Tensor create(byte[] data, boolean signed) {
    return create(data, signed, data.length);
  }

  public static Tensor create(byte[] data, long... shape) {
    return create(data, false, shape);
  }

  public static Tensor create(byte[] data, boolean signed, long... shape) {
    return filled(
        signed ? ScalarType.Char : ScalarType.Byte,
        data.length,
        shape,
        memory -> new BytePointer(memory).put(data));
  }

  public static Tensor create(short... data) {
    return create(data, data.length);
  }

  public static Tensor create(short[] data, long... shape) {
    return filled(
        ScalarType.Short, data.length, shape, memory -> new ShortPointer(memory).put(data));
  }

  public static Tensor create(int... data) {
    return create(data, data.length);
  }

  public static Tensor create(int[] data, long... shape) {
    return filled(ScalarType.Int, data.length, shape, memory -> new IntPointer(memory).put(data));
  }

  public static Tensor create(long... data) {
    return create(data, data.length);
  }

  public static Tensor create(long[] data, long... shape) {
    return filled(ScalarType.Long, data.length, shape, memory -> new LongPointer(memory).put(data));
  }

  public static Tensor create(float... data) {
    return create(data, data.length);
  }

  public static Tensor create(float[] data, long... shape) {
    return filled(
        ScalarType.Float, data.length, shape, memory -> new FloatPointer(memory).put(data));
  }

  public static Tensor create(double... data) {
    return create(data, data.length);
  }

  public static Tensor create(double[] data, long... shape) {
    return filled(
        ScalarType.Double, data.length, shape, memory -> new DoublePointer(memory).put(data));
  }

  public static Tensor create(boolean... data) {
    return create(data, data.length);
  }

  public static Tensor create(boolean[] data, long... shape) {
    return filled(
        ScalarType.Bool, data.length, shape, memory -> new BooleanPointer(memory).put(data));
  }

  /** Copies an array of arrays, of any depth, whose rows are of one length. */
  public static Tensor create(Object[] rows) {
    return TensorArrays.fromRows(rows);
  }

  public abstract TensorOptions options();

  public abstract ScalarType scalar_type();

  public abstract long ndimension();

  public abstract long size(long dim);

  public abstract long stride(long dim);

  public abstract long numel();

  public abstract long nbytes();

  public abstract Pointer data_ptr();

  /** Returns the size of each dimension. */
  public long[] shape() {
    long[] shape = new long[(int) ndimension()];
    Arrays.setAll(shape, this::size);
    return shape;
  }

  /** Returns {@code createBuffer(0)}. */
  public <B extends Buffer> B createBuffer() {
    return createBuffer(0);
  }

  /**
   * Returns a buffer on this dense CPU tensor's own memory, from the element at {@code index}. It
   * ignores strides, so call {@code contiguous()} first. It stays valid once the tensor is closed.
   */
  @SuppressWarnings("unchecked")
  public <B extends Buffer> B createBuffer(long index) {
    return (B) new TensorMemory((TensorBase) this).buffer(index);
  }

  /** Returns {@code createIndexer(true)}. */
  public <I extends Indexer> I createIndexer() {
    return createIndexer(true);
  }

  /**
   * Returns an indexer on this dense CPU tensor, which honours its strides. Complex numbers add a
   * last dimension of two.
   *
   * @param direct whether it works on the tensor's own memory, or on a copy that {@code release()}
   *     writes back
   */
  @Override
  @SuppressWarnings("unchecked")
  public <I extends Indexer> I createIndexer(boolean direct) {
    return (I) new TensorMemory((TensorBase) this).indexer(direct).indexable(this);
  }

  private static Tensor filled(ScalarType type, int length, long[] shape, Consumer<Pointer> fill) {
    Tensor tensor;
    try (TensorOptions options = new TensorOptions(type)) {
      tensor = empty(shape, options, null);
    }
    if (tensor.numel() != length) {
      long wanted = tensor.numel();
      tensor.close();
      throw new IllegalArgumentException(
          "The shape %s has %d elements, but the array has %d"
              .formatted(Arrays.toString(shape), wanted, length));
    }
    if (length > 0) {
      // A pointer from data_ptr() would hold the memory past close(), until it is collected.
      try (TensorImpl contents = tensor.getIntrusivePtr()) {
        fill.accept(contents.mutable_data());
      }
    }
    return tensor;
  }
}
