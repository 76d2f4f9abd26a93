package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.CharPointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.ShortPointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;

/**
 * Results that Java does not own. C++ does not say how far a pointer reaches, so unless its length
 * is known, a buffer made from one has a single element, and an array is refused.
 */
public final class Results {
  private Results() {}

  /**
   * Points {@code wrapper} at memory that lasts as long as {@code source} does.
   *
   * @param count zero if unknown
   * @param source a wrapper, an owner record or null
   */
  public static <T> T view(T wrapper, long address, long count, Object source) {
    if (address == 0) {
      return null;
    }
    // A Java subclass comes back as itself, with the record that it has.
    if (Wrappers.owner(wrapper) == null) {
      Owner record = Views.recordFor(wrapper, address, Keepers.recordFor(address, source));
      Wrappers.view(wrapper, addressFor(wrapper, address), count, record);
      Constness.inherit(wrapper, address, source);
    }
    return wrapper;
  }

  /** A wrapper from {@link Downcasts} has its address, which may differ from the base's. */
  static long addressFor(Object wrapper, long address) {
    long own = Wrappers.baseOrNull(wrapper, "the result");
    return own == 0 ? address : own;
  }

  public static String cString(long address) {
    return Memory.getCString(address);
  }

  /** Keeps a constant out of the scope in which its class happens to be initialised. */
  public static <T> T constant(T value) {
    if (value instanceof Pointer pointer) {
      pointer.retainReference();
    }
    return value;
  }

  private static <P extends Pointer> P bounded(P pointer) {
    return Lengths.isKnown(pointer) ? pointer : pointer.capacity(1);
  }

  private static int length(Pointer pointer) {
    return Lengths.ofResult(pointer);
  }

  public static ByteBuffer buffer(BytePointer p) {
    return p == null ? null : bounded(p).asBuffer();
  }

  public static ShortBuffer buffer(ShortPointer p) {
    return p == null ? null : bounded(p).asBuffer();
  }

  public static IntBuffer buffer(IntPointer p) {
    return p == null ? null : bounded(p).asBuffer();
  }

  public static LongBuffer buffer(LongPointer p) {
    return p == null ? null : bounded(p).asBuffer();
  }

  public static FloatBuffer buffer(FloatPointer p) {
    return p == null ? null : bounded(p).asBuffer();
  }

  public static DoubleBuffer buffer(DoublePointer p) {
    return p == null ? null : bounded(p).asBuffer();
  }

  public static boolean[] array(BoolPointer p) {
    return p == null ? null : copy(p, new boolean[length(p)]);
  }

  public static byte[] array(BytePointer p) {
    return p == null ? null : copy(p, new byte[length(p)]);
  }

  public static char[] array(CharPointer p) {
    return p == null ? null : copy(p, new char[length(p)]);
  }

  public static short[] array(ShortPointer p) {
    return p == null ? null : copy(p, new short[length(p)]);
  }

  public static int[] array(IntPointer p) {
    return p == null ? null : copy(p, new int[length(p)]);
  }

  public static long[] array(LongPointer p) {
    return p == null ? null : copy(p, new long[length(p)]);
  }

  public static float[] array(FloatPointer p) {
    return p == null ? null : copy(p, new float[length(p)]);
  }

  public static double[] array(DoublePointer p) {
    return p == null ? null : copy(p, new double[length(p)]);
  }

  private static <A> A copy(Pointer from, A array) {
    PrimitiveArrays.copyIn(from.address(), array);
    Reference.reachabilityFence(from);
    return array;
  }
}
