package org.bytedeco.javacpp.indexer;

/**
 * Selects part of an array, as an HDF5 hyperslab does. Along each axis it takes {@code count}
 * blocks of {@code block} elements, which start at {@code offset} and lie {@code stride} apart.
 */
public class HyperslabIndex extends StrideIndex {
  protected long[] selectionOffsets;
  protected long[] selectionStrides;
  protected long[] selectionCounts;
  protected long[] selectionBlocks;

  public HyperslabIndex(
      long[] sizes,
      long[] selectionOffsets,
      long[] selectionStrides,
      long[] selectionCounts,
      long[] selectionBlocks) {
    this(
        sizes,
        defaultStrides(sizes),
        selectionOffsets,
        selectionStrides,
        selectionCounts,
        selectionBlocks);
  }

  public HyperslabIndex(
      long[] sizes,
      long[] strides,
      long[] selectionOffsets,
      long[] selectionStrides,
      long[] selectionCounts,
      long[] selectionBlocks) {
    super(sizes.clone(), strides);
    this.selectionOffsets = selectionOffsets;
    this.selectionStrides = selectionStrides;
    this.selectionCounts = selectionCounts;
    this.selectionBlocks = selectionBlocks;
    for (int axis = 0; axis < selectionCounts.length; axis++) {
      this.sizes[axis] = selectionCounts[axis] * selectionBlocks[axis];
    }
  }

  @Override
  public long index(long i) {
    return along(0, i);
  }

  @Override
  public long index(long i, long j) {
    return along(0, i) + along(1, j);
  }

  @Override
  public long index(long i, long j, long k) {
    return along(0, i) + along(1, j) + along(2, k);
  }

  @Override
  public long index(long... indices) {
    long position = 0;
    for (int axis = 0; axis < indices.length; axis++) {
      position += along(axis, indices[axis]);
    }
    return position;
  }

  private long along(int axis, long coordinate) {
    long block = selectionBlocks[axis];
    long blockStart = selectionOffsets[axis] + coordinate / block * selectionStrides[axis];
    return (blockStart + coordinate % block) * strides[axis];
  }
}
