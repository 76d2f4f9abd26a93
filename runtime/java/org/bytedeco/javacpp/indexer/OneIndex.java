package org.bytedeco.javacpp.indexer;

/** The index of a flat array: one coordinate, which is the position. */
public class OneIndex extends Index {
  public OneIndex(long size) {
    super(size);
  }

  @Override
  public long index(long i) {
    return i;
  }

  @Override
  public long index(long i, long j) {
    throw notOne(2);
  }

  @Override
  public long index(long i, long j, long k) {
    throw notOne(3);
  }

  @Override
  public long index(long... indices) {
    if (indices.length != 1) {
      throw notOne(indices.length);
    }
    return indices[0];
  }

  private static UnsupportedOperationException notOne(int coordinates) {
    return new UnsupportedOperationException(
        "This index has one dimension, not " + coordinates + ". Create it with sizes.");
  }
}
