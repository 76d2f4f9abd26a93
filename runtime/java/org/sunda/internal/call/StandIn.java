package org.sunda.internal.call;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Layouts;

/**
 * A copy of a constant, for a {@code char*} or {@code void*} that C++ may or may not write through.
 *
 * <p>{@code length(char*)} only reads, so it works on a string literal as it would in C. {@code
 * toUpper(char*)} changes the copy, which is seen after the call.
 */
final class StandIn extends BytePointer {
  private static final long MOST_LASTING_BYTES = 16 << 20;
  private static final long BYTES_PER_ENTRY = 128;

  private record Range(long address, long bytes) {}

  // C++ may store a constant's address for good, so its copy stays too.
  private static final Map<Range, ByteBuffer> LASTING = new HashMap<>();
  private static long lastingBytes;

  private final Pointer constant;
  private final byte[] original;

  private StandIn(Pointer constant, long address, int bytes) {
    super((Pointer) null);
    this.constant = constant;
    original = bytesAt(address, bytes);
    long copy = lastingCopy(new Range(address, bytes));
    if (copy != 0) {
      Wrappers.view(this, copy, 0, null);
    } else {
      BytePointer block = new BytePointer(bytes + 1L).retainReference();
      Wrappers.view(this, block.address(), 0, Wrappers.owner(block));
    }
    if (wasWritten()) {
      Memory.write(address(), original, 0, bytes);
    }
  }

  static Pointer of(Pointer constant, long used, boolean isText) {
    long address = Args.addressOrNull(constant, "the constant");
    if (address == 0) {
      return constant;
    }
    long bytes;
    if (Lengths.isKnown(constant)) {
      bytes = Args.BOUNDS.bytesLeft(constant);
    } else {
      boolean isObject = Layouts.find(constant.getClass()) instanceof NativeClass;
      bytes =
          Math.max(used, isText ? Memory.strlen(address) + 1 : isObject ? constant.sizeof() : 0);
    }
    return bytes <= 0 || bytes > Integer.MAX_VALUE / 2
        ? constant
        : new StandIn(constant, address, (int) bytes);
  }

  /** Returns zero once there are too many. */
  private static synchronized long lastingCopy(Range range) {
    long cost = range.bytes() + BYTES_PER_ENTRY;
    if (!LASTING.containsKey(range) && lastingBytes + cost <= MOST_LASTING_BYTES) {
      lastingBytes += cost;
      LASTING.put(range, ByteBuffer.allocateDirect((int) range.bytes() + Integer.BYTES));
    }
    return LASTING.containsKey(range) ? Native.BACKEND.addressOf(LASTING.get(range)) : 0;
  }

  private static byte[] bytesAt(long address, int count) {
    byte[] bytes = new byte[count];
    Memory.read(address, bytes, 0, count);
    return bytes;
  }

  Pointer constant() {
    return constant;
  }

  boolean wasWritten() {
    return !Arrays.equals(original, bytesAt(address(), original.length));
  }
}
