package org.bytedeco.pytorch;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Adam's two decay rates, in Python's order. libstdc++ stores a tuple's last value first, so this
 * has no address: whatever went by one would get them the wrong way round.
 */
final class Betas extends DoublePointer {
  private static final long serialVersionUID = 1;
  private static final int COUNT = 2;

  private final DoublePointer stored;
  private final long offset;

  Betas(DoublePointer stored, long offset) {
    this.stored = stored;
    this.offset = offset;
    capacity = COUNT - offset;
    limit = capacity;
  }

  private long placeOf(long i) {
    return COUNT - 1 - Objects.checkIndex(offset + position + i, COUNT);
  }

  @Override
  public boolean isNull() {
    return stored.isNull();
  }

  @Override
  public DoublePointer getPointer(long i) {
    return new Betas(stored, offset + i).position(position);
  }

  @Override
  public double get(long i) {
    return stored.get(placeOf(i));
  }

  @Override
  public DoublePointer put(long i, double value) {
    stored.put(placeOf(i), value);
    return this;
  }

  @Override
  public DoublePointer get(double[] array, int start, int length) {
    for (int i = 0; i < length; i++) {
      array[start + i] = get(i);
    }
    return this;
  }

  @Override
  public DoublePointer put(double[] array, int start, int length) {
    Objects.checkFromIndexSize(start, length, array.length);
    Objects.checkFromIndexSize(offset + position, length, COUNT);
    for (int i = 0; i < length; i++) {
      put(i, array[start + i]);
    }
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <P extends Pointer> P put(Pointer source) {
    DoublePointer doubles =
        source instanceof DoublePointer typed ? typed : source.getPointer(DoublePointer.class);
    double[] values = new double[(int) Math.max(1, doubles.limit() - doubles.position())];
    doubles.get(values);
    return (P) put(values);
  }

  @Override
  public ByteBuffer asByteBuffer() {
    throw new UnsupportedOperationException("betas() has no buffer. Use its get and put.");
  }
}
