package org.sunda.internal.ownership;

import org.sunda.internal.memory.Malloc;
import org.sunda.internal.platform.ByteCounts;
import org.sunda.internal.platform.MemoryQuota;
import org.sunda.internal.platform.PhysicalMemory;
import org.sunda.internal.platform.Settings;

/** Enforces JavaCPP's {@code maxBytes} and {@code maxPhysicalBytes}, off the allocation path. */
public final class MemoryLimits {
  public static final long MAX_BYTES = Settings.bytes("maxBytes", Runtime.getRuntime().maxMemory());

  /** Each ledger may overshoot {@link #MAX_BYTES} by this much. */
  static final long BYTES_BETWEEN_CHECKS =
      MAX_BYTES > 0 ? Math.min(MAX_BYTES / 256, 1 << 20) : Long.MAX_VALUE;

  private static final long UNSET = -1;
  private static final long CHOSEN_PHYSICAL_BYTES =
      Settings.bytes("maxPhysicalBytes", derivedPhysicalBytes());
  private static final int MAX_RETRIES = Settings.count("maxRetries", 10);
  private static final long RETRY_NANOS = 100_000_000;
  private static final int GROUPS_IN_ERROR = 10;

  private MemoryLimits() {}

  /** JavaCPP's rule, but only for a program that has chosen its {@code maxBytes}. */
  private static long derivedPhysicalBytes() {
    if (Settings.bytes("maxBytes", UNSET) == UNSET) {
      return UNSET;
    }
    return MAX_BYTES > 0 ? MAX_BYTES + 3 * Runtime.getRuntime().maxMemory() : 0;
  }

  /** Returns the limit on resident memory, or 0 for none. */
  public static long maxPhysicalBytes() {
    return CHOSEN_PHYSICAL_BYTES == UNSET ? MemoryQuota.usableBytes() : CHOSEN_PHYSICAL_BYTES;
  }

  static boolean exceedsPhysicalLimit(long resident) {
    return maxPhysicalBytes() > 0 && resident > maxPhysicalBytes();
  }

  /** Collects until the limits hold. If they never do, frees {@code newest} and throws. */
  static void enforce(Owner newest, long bytes) {
    if (Collector.QUEUE == null) {
      return;
    }
    Governor.attend();
    int retries = MAX_BYTES > 0 && bytes > MAX_BYTES ? 0 : MAX_RETRIES;
    for (; isOverPhysicalLimit() || isOverMaxBytes(); retries--) {
      if (retries <= 0) {
        try {
          throw new OutOfMemoryError(describe(bytes));
        } finally {
          newest.close();
        }
      }
      Collector.requestCollection();
      awaitFrees();
    }
  }

  private static void awaitFrees() {
    long deadline = System.nanoTime() + RETRY_NANOS;
    do {
      Governor.nap();
      long freed = Collector.freed();
      Collector.help();
      if (Governor.isOverLimit() && freed != Collector.freed()) {
        Malloc.trim();
      }
    } while ((isOverPhysicalLimit() || isOverMaxBytes()) && System.nanoTime() < deadline);
    if (isOverPhysicalLimit()) {
      Malloc.trim();
    }
  }

  private static boolean isOverPhysicalLimit() {
    return Governor.isOverLimit() && exceedsPhysicalLimit(PhysicalMemory.resident());
  }

  private static boolean isOverMaxBytes() {
    return MAX_BYTES > 0 && Ledger.totalBytes() > MAX_BYTES;
  }

  private static String describe(long bytes) {
    boolean physical = !isOverMaxBytes();
    String setting = physical ? "maxPhysicalBytes" : "maxBytes";
    boolean isContainer = physical && CHOSEN_PHYSICAL_BYTES == UNSET;
    return ("Cannot allocate " + ByteCounts.format(bytes) + " bytes of native memory: ")
        + (physical ? "physicalBytes" : "totalBytes")
        + " would be "
        + ByteCounts.format(physical ? PhysicalMemory.resident() : Ledger.totalBytes())
        + (" with " + Ledger.totalCount() + " objects alive, and " + setting + " is ")
        + ByteCounts.format(physical ? maxPhysicalBytes() : MAX_BYTES)
        + (isContainer ? ", nearly all that the container or machine has" : "")
        + (". Close objects sooner, or raise -D" + Settings.PREFIX + setting)
        + " (0 means no limit).\n"
        + Census.report(GROUPS_IN_ERROR);
  }
}
