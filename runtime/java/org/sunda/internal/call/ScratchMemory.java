package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.Checking;

/** A block that is handed out from its start, and grows between calls to fit what they ask for. */
final class ScratchMemory {
  private static final long ALIGNMENT = 16;
  private static final long FIRST_SIZE = 1024;
  private static final long LARGEST_SIZE = 256 * 1024;

  // The collector frees it, once its thread has ended.
  private ByteBuffer block;
  private long start;
  private long next;
  private long end;
  private long[] spilled;
  private long spilledBytes;

  ScratchMemory() {
    newBlock(FIRST_SIZE);
  }

  private void newBlock(long bytes) {
    block = ByteBuffer.allocateDirect((int) (bytes + ALIGNMENT));
    start = (Native.BACKEND.addressOf(block) + ALIGNMENT - 1) & -ALIGNMENT;
    next = start;
    end = next + bytes;
  }

  long allocate(long bytes) {
    long size = (bytes + ALIGNMENT) & -ALIGNMENT;
    long address = next;
    if (size > end - address) {
      return spill(size);
    }
    next = address + size;
    return address;
  }

  private long spill(long size) {
    long[] more = spilled == null ? new long[1] : Arrays.copyOf(spilled, spilled.length + 1);
    more[more.length - 1] = Memory.malloc(size);
    spilled = more;
    spilledBytes += size;
    return more[more.length - 1];
  }

  /** Returns what frees all that has been handed out, and goes on in other memory. */
  Runnable giveUp() {
    ByteBuffer used = block;
    long[] extra = spilled == null ? new long[0] : spilled;
    newBlock(FIRST_SIZE);
    spilled = null;
    spilledBytes = 0;
    return () -> {
      Arrays.stream(extra).forEach(Memory::free);
      Reference.reachabilityFence(used);
    };
  }

  void reset() {
    Checking.poison(start, next - start);
    if (spilled != null) {
      freeSpilled();
    }
    next = start;
  }

  private void freeSpilled() {
    long wanted = next - start + spilledBytes;
    for (long address : spilled) {
      Memory.free(address);
    }
    spilled = null;
    spilledBytes = 0;
    if (wanted <= LARGEST_SIZE) {
      newBlock(Math.min(2 * wanted, LARGEST_SIZE));
    }
  }
}
