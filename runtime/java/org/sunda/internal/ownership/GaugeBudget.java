package org.sunda.internal.ownership;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Log;

/** Memory that is not resident, such as a device's, as a binding's {@code gauge} reports it. */
final class GaugeBudget extends Budget {
  private static final long USUAL_ROOM = 256L << 20;
  // The gauge is read at most this part of the time.
  private static final int PARTS_OF_TIME = 8;
  // A reading that takes less than this is simply taken again.
  private static final long QUICK_NANOS = 5_000;
  // The first few may all be slow on a busy machine, whatever the gauge is like.
  private static final int TRIAL_READINGS = 16;

  final long function;
  private final String name;
  private final AtomicBoolean hasWarned = new AtomicBoolean();
  private final AtomicLong readings = new AtomicLong();
  // Since the last collection began.
  private final AtomicLong lowest = new AtomicLong();
  // Threads that race on these take a reading more, or use one that is a moment old.
  private volatile long reading;
  private volatile long goodUntil = System.nanoTime();
  private volatile long leastNanos = Long.MAX_VALUE;

  GaugeBudget(long function, String name) {
    this.function = function;
    this.name = name;
  }

  @Override
  long measure() {
    long start = System.nanoTime();
    return start - goodUntil < 0 ? reading : read(start);
  }

  private long read(long start) {
    long bytes = Native.call(function);
    long end = System.nanoTime();
    leastNanos = Math.min(leastNanos, end - start);
    boolean isSlow = readings.incrementAndGet() > TRIAL_READINGS && leastNanos > QUICK_NANOS;
    goodUntil = isSlow ? end + leastNanos * (PARTS_OF_TIME - 1) : end;
    if (bytes >= 0) {
      reading = bytes;
      lowest.accumulateAndGet(bytes, Math::min);
    } else if (!hasWarned.getAndSet(true)) {
      Log.warn("The gauge " + name + " threw or was negative. Such readings are ignored.", null);
    }
    return reading;
  }

  /** A device's size is unknown and it may be nearly full, so this is less than memory gets. */
  @Override
  long roomAbove(long used) {
    return Math.max(USUAL_ROOM, used / 8);
  }

  @Override
  void beforeCollection() {
    lowest.set(read(System.nanoTime()));
  }

  /** A quick loop has used the freed memory again by now, and what it has made are no survivors. */
  @Override
  long afterFrees(boolean mustBeExact) {
    return Math.max(0, read(System.nanoTime()) - lowest.get());
  }
}
