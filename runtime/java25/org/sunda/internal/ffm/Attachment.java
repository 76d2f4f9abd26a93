package org.sunda.internal.ffm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.Consumer;

/** A buffer has no room for an attachment, but its arena holds this until it is unreachable. */
record Attachment(Object attached) implements Consumer<MemorySegment> {
  @SuppressWarnings("restricted")
  static MemorySegment attach(MemorySegment memory, Object attached, Arena arena) {
    return memory.reinterpret(arena, new Attachment(attached));
  }

  @Override
  public void accept(MemorySegment unreachable) {
    Reference.reachabilityFence(attached);
  }
}
