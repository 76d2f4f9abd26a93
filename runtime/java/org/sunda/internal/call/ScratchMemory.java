package org.sunda.internal.call;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.sunda.internal.Memory;

/** A block that is handed out from its start, and grows between calls to fit what they ask for. */
final class ScratchMemory {
  private static final long ALIGNMENT = 16;
  private static final long FIRST_SIZE = 1024;
  private static final long LARGEST_SIZE = 256 * 1024;

  private MemorySegment block = Arena.ofAuto().allocate(FIRST_SIZE, ALIGNMENT);
  private long used;
  private long wanted;
  private long[] spilled = {};

  long allocate(long bytes) {
    long size = (bytes + ALIGNMENT) & -ALIGNMENT;
    wanted += size;
    if (used + size <= block.byteSize()) {
      used += size;
      return block.address() + used - size;
    }
    long[] more = Arrays.copyOf(spilled, spilled.length + 1);
    more[spilled.length] = Memory.malloc(size);
    spilled = more;
    return more[more.length - 1];
  }

  void reset() {
    if (spilled.length > 0) {
      for (long address : spilled) {
        Memory.free(address);
      }
      spilled = new long[0];
      if (wanted <= LARGEST_SIZE) {
        block = Arena.ofAuto().allocate(Math.min(2 * wanted, LARGEST_SIZE), ALIGNMENT);
      }
    }
    used = 0;
    wanted = 0;
  }
}
