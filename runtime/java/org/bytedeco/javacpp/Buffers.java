package org.bytedeco.javacpp;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.sunda.internal.memory.Native;

/** Makes direct buffers over pointers. */
final class Buffers {
  // The most that every back end lets a buffer hold.
  private static final long MAX_BYTES = Integer.MAX_VALUE - 8;

  private Buffers() {}

  /**
   * Returns a buffer with the pointer's position and limit, in bytes. Where those do not fit an
   * {@code int}, it starts at the position and holds as much as a buffer can.
   */
  static ByteBuffer over(Pointer p) {
    long bytes = Math.min(Bounds.remainingBytes(p), MAX_BYTES);
    long start = Bounds.atPosition(p, bytes, "this");
    long before = start - p.address;
    if (before < 0 || before + bytes > MAX_BYTES) {
      before = 0;
    }
    ByteBuffer buffer = Native.BACKEND.newBuffer(start - before, (int) (before + bytes), p.owner);
    return buffer.order(ByteOrder.nativeOrder()).position((int) before);
  }
}
