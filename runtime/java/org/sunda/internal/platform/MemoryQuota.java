package org.sunda.internal.platform;

/** The memory that this process can have: its container's limit, or else the machine's. */
public final class MemoryQuota {
  // The rest is for page tables, code, and what is allocated between two measurements.
  private static final int USABLE_PERCENT = 95;

  private static volatile long usableBytes;

  private MemoryQuota() {}

  /** Returns 0 if unknown, as it is for as long as the process is out of descriptors. */
  public static long usableBytes() {
    if (usableBytes == 0) {
      usableBytes = Host.SYSTEM.memoryLimit() / 100 * USABLE_PERCENT;
    }
    return usableBytes;
  }
}
