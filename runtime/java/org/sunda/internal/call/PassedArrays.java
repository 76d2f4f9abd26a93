package org.sunda.internal.call;

import java.nio.Buffer;
import java.util.ArrayList;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/**
 * Where one call's arrays and buffers are in native memory. An array that is passed twice gets one
 * copy, so that C++ sees through one parameter what it writes through the other.
 */
final class PassedArrays {
  /**
   * @param source an array, or a buffer that shows none
   * @param offset where the copy starts in the source, in bytes
   */
  private record Copy(Object source, long offset, long bytes, long address) {}

  private final ArrayList<Copy> copies = new ArrayList<>();

  /** Returns the address of these bytes in an earlier copy, or 0 if none has them all. */
  long find(Object data, long bytes) {
    for (int i = 0; i < copies.size(); i++) {
      Copy copy = copies.get(i);
      long start = offsetOf(data) - copy.offset;
      if (copy.source == sourceOf(data) && start >= 0 && start + bytes <= copy.bytes) {
        return copy.address + start;
      }
    }
    return 0;
  }

  void add(Object data, long bytes, long address) {
    copies.add(new Copy(sourceOf(data), offsetOf(data), bytes, address));
  }

  /** Notes a direct buffer, which serves as its own copy. Returns its address. */
  long addDirect(Buffer buffer) {
    long address = Native.BACKEND.addressOf(buffer);
    add(buffer, (long) buffer.remaining() * Memory.elementSize(buffer), address);
    return address;
  }

  private static Object sourceOf(Object data) {
    return data instanceof Buffer buffer && buffer.hasArray() ? buffer.array() : data;
  }

  private static long offsetOf(Object data) {
    if (data instanceof Buffer buffer) {
      long first = buffer.position() + (buffer.hasArray() ? buffer.arrayOffset() : 0L);
      return first * Memory.elementSize(buffer);
    }
    return 0;
  }

  /** Returns the bytes from an address to the end of the copy that it is in, or -1. */
  long bytesAfter(long address) {
    long most = -1;
    for (Copy copy : copies) {
      if (address >= copy.address) {
        most = Math.max(most, copy.address + copy.bytes - address);
      }
    }
    return most;
  }

  void clear() {
    if (!copies.isEmpty()) {
      copies.clear();
    }
  }
}
