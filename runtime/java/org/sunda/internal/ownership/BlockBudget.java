package org.sunda.internal.ownership;

/**
 * The bytes that {@code maxBytes} limits. With a large heap a collection takes a while to come, so
 * it starts before the limit, where threads would have to wait for it.
 */
final class BlockBudget extends Budget {
  BlockBudget() {
    restart(0);
  }

  @Override
  long measure() {
    return Ledger.roughBytes();
  }

  @Override
  long roomAbove(long used) {
    return Math.max((MemoryLimits.MAX_BYTES - used) / 2, MemoryLimits.MAX_BYTES / 16);
  }

  @Override
  boolean applies() {
    return MemoryLimits.MAX_BYTES > 0 && !GarbageCollections.isFullQuick();
  }
}
