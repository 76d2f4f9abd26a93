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

  /** Returns a buffer from the position to the limit, cut off at the most that one can hold. */
  @SuppressWarnings("restricted")
  static ByteBuffer over(Pointer p) {
    long bytes = Math.min(Bounds.remainingBytes(p), MAX_BYTES);
    MemorySegment memory = Memory.segment(Bounds.atPosition(p, bytes, "this"), bytes);
    if (p.owner != null) {
      memory = memory.reinterpret(Arena.ofAuto(), new Attachment(p.owner));
    }
    return memory.asByteBuffer().order(ByteOrder.nativeOrder());
  }
}
