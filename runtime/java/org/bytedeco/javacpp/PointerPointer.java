package org.bytedeco.javacpp;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** An array of native pointers: {@code T**}. It keeps reachable the pointers put into it. */
@SuppressWarnings("this-escape")
public class PointerPointer<P extends Pointer> extends Pointer {
  private static final int SIZE = Long.BYTES;

  /** Allocates pointers to UTF-8 copies of the strings. */
  public PointerPointer(String... array) {
    this(array.length);
    putString(array);
  }

  public PointerPointer(String[] array, String charsetName) throws UnsupportedEncodingException {
    this(array.length);
    putString(array, charsetName);
  }

  public PointerPointer(String[] array, Charset charset) {
    this(array.length);
    putString(array, charset);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  public PointerPointer(P... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(byte[]... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(short[]... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(int[]... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(long[]... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(float[]... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(double[]... array) {
    this(array.length);
    put(array);
  }

  public PointerPointer(char[]... array) {
    this(array.length);
    put(array);
  }

  /** Allocates {@code size} null pointers. */
  public PointerPointer(long size) {
    allocateBlock(size, SIZE);
  }

  /** Makes a null pointer. */
  public PointerPointer() {}

  /** Casts {@code p}. */
  public PointerPointer(Pointer p) {
    super(p);
  }

  @Override
  @SuppressWarnings("unchecked")
  public PointerPointer<P> position(long position) {
    return super.position(position);
  }

  @Override
  @SuppressWarnings("unchecked")
  public PointerPointer<P> limit(long limit) {
    return super.limit(limit);
  }

  @Override
  @SuppressWarnings("unchecked")
  public PointerPointer<P> capacity(long capacity) {
    return super.capacity(capacity);
  }

  @Override
  public int sizeof() {
    return getClass() == PointerPointer.class ? SIZE : super.sizeof();
  }

  @Override
  @SuppressWarnings("unchecked")
  public PointerPointer<P> getPointer(long i) {
    return new PointerPointer<P>(this).offsetAddress(i);
  }

  /** Returns the UTF-8 string that element {@code i} points to, or null. */
  public String getString(long i) {
    return getString(i, StandardCharsets.UTF_8);
  }

  public String getString(long i, String charsetName) throws UnsupportedEncodingException {
    BytePointer string = StoredPointers.get(this, slot(i), BytePointer.class);
    return string == null ? null : string.getString(charsetName);
  }

  public String getString(long i, Charset charset) {
    BytePointer string = StoredPointers.get(this, slot(i), BytePointer.class);
    return string == null ? null : string.getString(charset);
  }

  /** Stores pointers to UTF-8 copies of the strings. */
  public PointerPointer<P> putString(String... array) {
    return putString(array, StandardCharsets.UTF_8);
  }

  public PointerPointer<P> putString(String[] array, String charsetName)
      throws UnsupportedEncodingException {
    Bounds.elements(this, 0, array.length, SIZE);
    for (int i = 0; i < array.length; i++) {
      put(i, array[i] == null ? null : new BytePointer(array[i], charsetName));
    }
    return this;
  }

  public PointerPointer<P> putString(String[] array, Charset charset) {
    return putEach(array, string -> new BytePointer(string, charset));
  }

  @SuppressWarnings("unchecked")
  public PointerPointer<P> put(P... array) {
    return putEach(array, pointer -> pointer);
  }

  public PointerPointer<P> put(byte[]... array) {
    return putEach(array, BytePointer::new);
  }

  public PointerPointer<P> put(short[]... array) {
    return putEach(array, ShortPointer::new);
  }

  public PointerPointer<P> put(int[]... array) {
    return putEach(array, IntPointer::new);
  }

  public PointerPointer<P> put(long[]... array) {
    return putEach(array, LongPointer::new);
  }

  public PointerPointer<P> put(float[]... array) {
    return putEach(array, FloatPointer::new);
  }

  public PointerPointer<P> put(double[]... array) {
    return putEach(array, DoublePointer::new);
  }

  public PointerPointer<P> put(char[]... array) {
    return putEach(array, CharPointer::new);
  }

  private <T> PointerPointer<P> putEach(T[] array, Function<T, Pointer> toPointer) {
    Bounds.elements(this, 0, array.length, SIZE);
    for (int i = 0; i < array.length; i++) {
      put(i, array[i] == null ? null : toPointer.apply(array[i]));
    }
    return this;
  }

  public Pointer get() {
    return get(0);
  }

  public P get(Class<P> type) {
    return get(type, 0);
  }

  public Pointer get(long i) {
    return StoredPointers.get(this, slot(i), Pointer.class);
  }

  /** Returns a view of what element {@code i} points to, or null. */
  public P get(Class<P> type, long i) {
    return StoredPointers.get(this, slot(i), type);
  }

  /** Stores {@code p} at the position, where other pointers' {@code put} would copy its bytes. */
  @Override
  @SuppressWarnings("unchecked")
  public PointerPointer<P> put(Pointer p) {
    return put(0, p);
  }

  /** Stores the address of {@code p}, and keeps it reachable until the element is replaced. */
  public PointerPointer<P> put(long i, Pointer p) {
    StoredPointers.put(this, slot(i), p);
    return this;
  }

  private long slot(long i) {
    return Bounds.elements(this, i, 1, SIZE);
  }
}
