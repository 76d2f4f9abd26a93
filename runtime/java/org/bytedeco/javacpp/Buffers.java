package org.bytedeco.javacpp;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.function.Consumer;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;

/** Converts between pointers and direct buffers. */
final class Buffers {
  // The most that a memory segment lets a buffer hold.
  private static final long MAX_BYTES = Integer.MAX_VALUE - 8;

  /** A buffer has no room for an attachment, but its arena holds this until it is unreachable. */
  private record Attachment(Owner owner) implements Consumer<MemorySegment> {
    @Override
    public void accept(MemorySegment unreachable) {
      Reference.reachabilityFence(owner);
    }
  }

  private Buffers() {}

  static long addressAtPosition(Buffer direct) {
    return MemorySegment.ofBuffer(direct).address();
  }

  static int elementSize(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return 1;
    }
    if (buffer instanceof ShortBuffer || buffer instanceof CharBuffer) {
      return 2;
    }
    return buffer instanceof IntBuffer || buffer instanceof FloatBuffer ? 4 : 8;
  }

  /**
   * Returns a buffer with the pointer's position and limit, in bytes. Where those do not fit an
   * {@code int}, it starts at the position and holds as much as a buffer can.
   */
  @SuppressWarnings("restricted")
  static ByteBuffer over(Pointer p) {
    long bytes = Math.min(Bounds.remainingBytes(p), MAX_BYTES);
    long start = Bounds.atPosition(p, bytes, "this");
    long before = start - p.address;
    if (before < 0 || before + bytes > MAX_BYTES) {
      before = 0;
    }
    MemorySegment memory = Memory.segment(start - before, before + bytes);
    if (p.owner != null) {
      memory = memory.reinterpret(Arena.ofAuto(), new Attachment(p.owner));
    }
    return memory.asByteBuffer().order(ByteOrder.nativeOrder()).position((int) before);
  }
}
