package org.bytedeco.javacpp.indexer;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.StringJoiner;
import org.bytedeco.javacpp.Pointer;

/**
 * Reads and writes an array, a buffer or a pointer as a multidimensional array. An indexer keeps
 * its pointer reachable, and throws once that is closed.
 */
public abstract class Indexer implements AutoCloseable {
  protected long[] sizes;
  protected long[] strides;
  protected final Index index;
  protected Indexable indexable;

  protected Indexer(Index index) {
    this.index = index;
    sizes = index.sizes();
    strides = index instanceof StrideIndex strided ? strided.strides() : null;
  }

  protected Indexer(long[] sizes, long[] strides) {
    this(Index.create(sizes, strides));
  }

  /** Returns the strides of a dense, row-major array. */
  public static long[] strides(long... sizes) {
    return StrideIndex.defaultStrides(sizes);
  }

  /** Returns {@code i}, having checked that it is from 0 to below {@code size}. */
  protected static final long checkIndex(long i, long size) {
    if (i < 0 || i >= size) {
      throw new IndexOutOfBoundsException(
          "Element "
              + i
              + " is outside the indexer's "
              + size
              + " elements"
              + (size == 0 ? ". Does its pointer have a limit?" : ""));
    }
    return i;
  }

  /** Checks both ends of a run, so that one that does not fit changes nothing. */
  static long checkRun(long at, int count, long size) {
    if (count > 0) {
      checkIndex(at, size);
      checkIndex(at + count - 1, size);
    }
    return at;
  }

  public int rank() {
    return index.rank();
  }

  public long[] sizes() {
    return index.sizes();
  }

  /** Returns null unless the index is a {@link StrideIndex}. */
  public long[] strides() {
    return strides;
  }

  public long size(int i) {
    return index.size(i);
  }

  /** Returns -1 unless the index is a {@link StrideIndex}. */
  public long stride(int i) {
    return strides == null ? -1 : strides[i];
  }

  public long rows() {
    return imageSize(0);
  }

  public long cols() {
    return imageSize(1);
  }

  public long width() {
    return imageSize(1);
  }

  public long height() {
    return imageSize(0);
  }

  public long channels() {
    return imageSize(2);
  }

  /** Returns -1 if the array has no such axis, or too many to be an image. */
  private long imageSize(int axis) {
    return axis < sizes.length && sizes.length <= 3 ? sizes[axis] : -1;
  }

  public long index(long i) {
    return index.index(i);
  }

  public long index(long i, long j) {
    return index.index(i, j);
  }

  public long index(long i, long j, long k) {
    return index.index(i, j, k);
  }

  public long index(long... indices) {
    return index.index(indices);
  }

  public Indexable indexable() {
    return indexable;
  }

  /** Keeps {@code indexable}, which the memory belongs to, reachable. */
  public Indexer indexable(Indexable indexable) {
    this.indexable = indexable;
    return this;
  }

  /** Returns the array that holds the elements, or null. */
  public Object array() {
    return null;
  }

  /** Returns the buffer that holds the elements, or null. */
  public Buffer buffer() {
    return null;
  }

  /** Returns the pointer to the elements, or null. */
  public Pointer pointer() {
    return null;
  }

  /** Writes back an indexer that works on a copy. It never frees the memory. */
  public abstract void release();

  /** Calls {@link #release()}. */
  @Override
  public void close() {
    release();
  }

  public abstract double getDouble(long... indices);

  public abstract Indexer putDouble(long[] indices, double value);

  /** Returns an indexer of the same type on the same memory. */
  public abstract <I extends Indexer> I reindex(Index index);

  /** Prints the first three axes as rows, columns and channels. */
  @Override
  public String toString() {
    StringJoiner rows = new StringJoiner("\n  ", printedSize(0) > 1 ? "\n[ " : "[ ", " ]");
    for (long i = 0; i < printedSize(0); i++) {
      StringJoiner row = new StringJoiner(", ");
      for (long j = 0; j < printedSize(1); j++) {
        row.add(cellToString(i, j));
      }
      rows.add(row.toString());
    }
    return rows.toString();
  }

  private String cellToString(long i, long j) {
    StringJoiner cell = new StringJoiner(", ");
    for (long k = 0; k < printedSize(2); k++) {
      long[] coordinates = Arrays.copyOf(new long[] {i, j, k}, Math.min(3, sizes.length));
      cell.add(Float.toString((float) getDouble(coordinates)));
    }
    return printedSize(2) > 1 ? "(" + cell + ")" : cell.toString();
  }

  private long printedSize(int axis) {
    return axis < sizes.length ? sizes[axis] : 1;
  }
}
