package org.bytedeco.javacpp.indexer;

/** Maps coordinates to a position in flat memory. */
public abstract class Index {
  protected final long[] sizes;

  public Index(long... sizes) {
    this.sizes = sizes;
  }

  public static Index create(long size) {
    return new OneIndex(size);
  }

  /** Returns a dense, row-major index. */
  public static Index create(long... sizes) {
    return new StrideIndex(sizes);
  }

  public static Index create(long[] sizes, long[] strides) {
    return new StrideIndex(sizes, strides);
  }

  /** Returns a {@link HyperslabIndex} into a dense, row-major array. */
  public static Index create(
      long[] sizes,
      long[] selectionOffsets,
      long[] selectionStrides,
      long[] selectionCounts,
      long[] selectionBlocks) {
    return new HyperslabIndex(
        sizes, selectionOffsets, selectionStrides, selectionCounts, selectionBlocks);
  }

  public static Index create(
      long[] sizes,
      long[] strides,
      long[] selectionOffsets,
      long[] selectionStrides,
      long[] selectionCounts,
      long[] selectionBlocks) {
    return new HyperslabIndex(
        sizes, strides, selectionOffsets, selectionStrides, selectionCounts, selectionBlocks);
  }

  public int rank() {
    return sizes.length;
  }

  public long[] sizes() {
    return sizes;
  }

  public long size(int i) {
    return sizes[i];
  }

  public long index(long i) {
    return index(new long[] {i});
  }

  public long index(long i, long j) {
    return index(new long[] {i, j});
  }

  public long index(long i, long j, long k) {
    return index(new long[] {i, j, k});
  }

  /** Returns the position of an element. Coordinates left out at the end count as zero. */
  public abstract long index(long... indices);
}
