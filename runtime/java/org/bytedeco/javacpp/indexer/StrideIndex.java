package org.bytedeco.javacpp.indexer;

/** An index in which each coordinate moves the position by a fixed number of elements. */
public class StrideIndex extends Index {
  protected final long[] strides;

  public StrideIndex(long... sizes) {
    this(sizes, defaultStrides(sizes));
  }

  public StrideIndex(long[] sizes, long[] strides) {
    super(sizes);
    this.strides = strides;
  }

  /** Returns the strides of a dense, row-major array. */
  public static long[] defaultStrides(long... sizes) {
    long[] strides = new long[sizes.length];
    long stride = 1;
    for (int axis = sizes.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= sizes[axis];
    }
    return strides;
  }

  public long[] strides() {
    return strides;
  }

  @Override
  public long index(long i) {
    return i * strides[0];
  }

  @Override
  public long index(long i, long j) {
    return i * strides[0] + j * strides[1];
  }

  @Override
  public long index(long i, long j, long k) {
    return i * strides[0] + j * strides[1] + k * strides[2];
  }

  @Override
  public long index(long... indices) {
    long position = 0;
    for (int axis = 0; axis < Math.min(indices.length, strides.length); axis++) {
      position += indices[axis] * strides[axis];
    }
    return position;
  }
}
