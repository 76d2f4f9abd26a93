package org.sunda.internal;

import java.util.concurrent.locks.LockSupport;

/** Enforces JavaCPP's {@code maxBytes} and {@code maxPhysicalBytes}, off the allocation path. */
public final class MemoryLimits {
  public static final long MAX_BYTES = Settings.bytes("maxBytes", Runtime.getRuntime().maxMemory());
  public static final long MAX_PHYSICAL_BYTES =
      Settings.bytes(
          "maxPhysicalBytes", MAX_BYTES > 0 ? MAX_BYTES + 3 * Runtime.getRuntime().maxMemory() : 0);

  /** Each ledger may overshoot {@link #MAX_BYTES} by this much. */
  static final long BYTES_BETWEEN_CHECKS =
      MAX_BYTES > 0 ? Math.min(MAX_BYTES / 256, 1 << 20) : Long.MAX_VALUE;

  private static final int MAX_RETRIES = Settings.count("maxRetries", 10);
  private static final long RETRY_NANOS = 100_000_000;
  private static final long POLL_NANOS = 1_000_000;
  private static final long SAMPLE_NANOS = 50_000_000;

  private static volatile boolean overPhysicalLimit;
  // Only the collector's thread uses these two.
  private static long lastSample = System.nanoTime();
  private static long lastActivity;

  private MemoryLimits() {}

  static boolean isOverPhysicalLimit() {
    return overPhysicalLimit;
  }

  static boolean isSampleDue() {
    return System.nanoTime() - lastSample >= SAMPLE_NANOS;
  }

  /** Measures resident memory now and then while objects are made, so that allocation need not. */
  static void sample() {
    if (!isSampleDue()) {
      return;
    }
    lastSample = System.nanoTime();
    long activity = Ledger.activity();
    if (activity != lastActivity) {
      lastActivity = activity;
      measurePhysical();
    }
  }

  /** Collects until the limits hold. If they never do, frees {@code newest} and throws. */
  static void enforce(Owner newest, long bytes) {
    if (Collector.QUEUE == null) {
      return;
    }
    int retries = MAX_BYTES > 0 && bytes > MAX_BYTES ? 0 : MAX_RETRIES;
    for (; !isWithinLimits(); retries--) {
      if (retries <= 0) {
        OutOfMemoryError error = new OutOfMemoryError(describe(bytes));
        newest.close();
        throw error;
      }
      System.gc();
      awaitFrees();
    }
  }

  private static void awaitFrees() {
    long deadline = System.nanoTime() + RETRY_NANOS;
    do {
      Collector.help();
      if (overPhysicalLimit) {
        PhysicalMemory.trim();
      }
      // Parking would unmount a virtual thread, and strand its thread-local C++ guards.
      if (Thread.currentThread().isVirtual()) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(POLL_NANOS);
      }
    } while (!isWithinLimits() && System.nanoTime() < deadline);
  }

  private static boolean isWithinLimits() {
    if (overPhysicalLimit) {
      measurePhysical();
    }
    return !overPhysicalLimit && (MAX_BYTES <= 0 || Ledger.totalBytes() <= MAX_BYTES);
  }

  private static void measurePhysical() {
    overPhysicalLimit = MAX_PHYSICAL_BYTES > 0 && PhysicalMemory.resident() > MAX_PHYSICAL_BYTES;
  }

  private static String describe(long bytes) {
    boolean physical = overPhysicalLimit;
    String setting = physical ? "maxPhysicalBytes" : "maxBytes";
    return "Cannot allocate "
        + ByteCounts.format(bytes)
        + " bytes of native memory: "
        + (physical ? "physicalBytes" : "totalBytes")
        + " would be "
        + ByteCounts.format(physical ? PhysicalMemory.resident() : Ledger.totalBytes())
        + " with "
        + Ledger.totalCount()
        + " objects alive, and "
        + setting
        + " is "
        + ByteCounts.format(physical ? MAX_PHYSICAL_BYTES : MAX_BYTES)
        + ". Close objects sooner, or raise -D"
        + Settings.PREFIX
        + setting
        + " (0 means no limit).";
  }
}
