package org.sunda.internal.memory;

import org.sunda.internal.platform.Host;

/** Unchecked access to C's {@code long}, which Java has as its own though it may be smaller. */
public final class CLongs {
  public static final int BYTES = Host.SYSTEM.longBytes();

  private CLongs() {}

  public static long get(long address) {
    return BYTES == Long.BYTES ? Memory.getLong(address) : Memory.getInt(address);
  }

  public static void put(long address, long value) {
    if (BYTES == Long.BYTES) {
      Memory.putLong(address, value);
    } else {
      Memory.putInt(address, narrow(value));
    }
  }

  public static void read(long address, long[] array, int offset, int length) {
    if (BYTES == Long.BYTES) {
      Memory.read(address, array, offset, length);
      return;
    }
    for (int i = 0; i < length; i++) {
      array[offset + i] = get(address + (long) i * BYTES);
    }
  }

  /** Writes nothing if any value is too large. */
  public static void write(long address, long[] array, int offset, int length) {
    if (BYTES == Long.BYTES) {
      Memory.write(address, array, offset, length);
      return;
    }
    int[] narrowed = new int[length];
    for (int i = 0; i < length; i++) {
      narrowed[i] = narrow(array[offset + i]);
    }
    Memory.write(address, narrowed, 0, length);
  }

  /** The same pointer serves for {@code unsigned long}. */
  private static int narrow(long value) {
    return (int) fitting(value, Integer.BYTES, true);
  }

  /** Returns a value that must fit in so many bytes. An unsigned one may be negative too. */
  public static long fitting(long value, int bytes, boolean isUnsigned) {
    int bits = Byte.SIZE * bytes;
    if (value < -(1L << (bits - 1)) || value >= 1L << (isUnsigned ? bits : bits - 1)) {
      throw new IllegalArgumentException(
          value + " does not fit in its C type, which has " + bits + " bits on " + Host.platform());
    }
    return value;
  }
}
