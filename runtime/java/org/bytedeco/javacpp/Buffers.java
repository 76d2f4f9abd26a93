package org.bytedeco.javacpp;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.BufferWatch;
import org.sunda.internal.ownership.Mutability;

/** Makes direct buffers over pointers. */
final class Buffers {
  // The most that every back end lets a buffer hold.
  private static final long MAX_BYTES = Integer.MAX_VALUE - 8;

  private Buffers() {}

  /**
   * Returns a buffer with the pointer's position and limit, in bytes. Where those do not fit an
   * {@code int}, it starts at the position.
   */
  static ByteBuffer over(Pointer p) {
    long bytes = Bounds.remainingBytes(p);
    if (bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "A buffer holds at most "
              + MAX_BYTES
              + " bytes, and this pointer has "
              + bytes
              + " from its position to its limit. Set a lower limit, or use an indexer.");
    }
    long start = Bounds.atPosition(p, bytes, "this");
    long before = start - p.address;
    if (before < 0 || before + bytes > MAX_BYTES) {
      before = 0;
    }
    ByteBuffer buffer = BufferWatch.newBuffer(start - before, (int) (before + bytes), p.owner);
    if (p.followed != null) {
      buffer = FollowedText.copyOf(buffer);
    } else if (Mutability.isConstant(PointerInternals.ACCESS, p)) {
      buffer = buffer.asReadOnlyBuffer();
    }
    return Native.BACKEND.handOut(buffer.order(ByteOrder.nativeOrder()).position((int) before));
  }
}
