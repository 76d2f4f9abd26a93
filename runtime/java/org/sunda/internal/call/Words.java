package org.sunda.internal.call;

import org.sunda.internal.memory.CLongs;
import org.sunda.internal.memory.Memory;

/** Java primitives as the 64-bit words that thunks take, and fields as such words. */
public final class Words {
  private Words() {}

  public static long of(boolean value) {
    return value ? 1 : 0;
  }

  public static long of(float value) {
    return Float.floatToRawIntBits(value);
  }

  public static long of(double value) {
    return Double.doubleToRawLongBits(value);
  }

  public static float toFloat(long word) {
    return Float.intBitsToFloat((int) word);
  }

  public static double toDouble(long word) {
    return Double.longBitsToDouble(word);
  }

  public static long loadByte(long address) {
    return Memory.getByte(address);
  }

  public static void storeByte(long address, long word) {
    Memory.putByte(address, (byte) word);
  }

  public static long loadShort(long address) {
    return Memory.getShort(address);
  }

  public static void storeShort(long address, long word) {
    Memory.putShort(address, (short) word);
  }

  public static long loadInt(long address) {
    return Memory.getInt(address);
  }

  public static void storeInt(long address, long word) {
    Memory.putInt(address, (int) word);
  }

  public static long loadLong(long address) {
    return Memory.getLong(address);
  }

  public static void storeLong(long address, long word) {
    Memory.putLong(address, word);
  }

  /**
   * Returns the value of an unsigned integer of so many bytes, whose word has its sign extended.
   */
  public static long unsigned(long word, int bytes) {
    return word & ((1L << (Byte.SIZE * bytes)) - 1);
  }

  public static long fitting(long value, int bytes, boolean isUnsigned) {
    return CLongs.fitting(value, bytes, isUnsigned);
  }
}
