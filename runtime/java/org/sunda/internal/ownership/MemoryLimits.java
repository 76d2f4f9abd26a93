package org.sunda.internal.ownership;

import org.sunda.internal.platform.ByteCounts;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.MemoryQuota;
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
    Governor.wakeIfAsleep();
    if (Collector.QUEUE == null) {
      return;
    }
    if (MAX_BYTES > 0 && Ledger.roughBytes() > MAX_BYTES / 2) {
      Budgets.check(Budgets.BLOCKS);
    }
    Brake.apply();
    if (!Admission.isBusy() && areKeptWithout(0)) {
      return;
    }
    boolean isAdmitted = false;
    try {
      isAdmitted = (MAX_BYTES <= 0 || bytes <= MAX_BYTES) && Admission.await(bytes);
      if (!isAdmitted) {
        throw new OutOfMemoryError(describe(bytes));
      }
    } finally {
      if (!isAdmitted) {
        newest.close();
      }
    }
  }

  /** Whether both limits hold, if so many of the counted bytes are left out. */
  static boolean areKeptWithout(long bytes) {
    return !isOverMaxBytes(bytes) && !isOverPhysicalLimit();
  }

  private static boolean isOverPhysicalLimit() {
    return Governor.isOverLimit() && exceedsPhysicalLimit(Host.SYSTEM.residentBytes());
  }

  private static boolean isOverMaxBytes(long bytesLeftOut) {
    return MAX_BYTES > 0 && Ledger.totalBytes() - bytesLeftOut > MAX_BYTES;
  }

  private static String describe(long bytes) {
    boolean physical = !isOverMaxBytes(0);
    String setting = physical ? "maxPhysicalBytes" : "maxBytes";
    boolean isContainer = physical && CHOSEN_PHYSICAL_BYTES == UNSET;
    return ("Cannot allocate " + ByteCounts.format(bytes) + " bytes of native memory: ")
        + (physical ? "physicalBytes" : "totalBytes")
        + " would be "
        + ByteCounts.format(physical ? Host.SYSTEM.residentBytes() : Ledger.totalBytes())
        + (" with " + Ledger.totalCount() + " objects alive, and " + setting + " is ")
        + ByteCounts.format(physical ? maxPhysicalBytes() : MAX_BYTES)
        + (isContainer ? ", nearly all that the container or machine has" : "")
        + (". Close objects sooner, or raise -D" + Settings.PREFIX + setting)
        + " (0 means no limit).\n"
        + Census.report(GROUPS_IN_ERROR);
  }
}
