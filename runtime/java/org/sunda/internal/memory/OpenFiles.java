package org.sunda.internal.memory;

import java.io.File;
import java.util.BitSet;

/**
 * Counts this process's file descriptors, at the price of two system calls.
 *
 * <p>Listing them costs far more. But the system always hands out the lowest free number. So each
 * listing picks a tripwire, such as the hundredth number that is free. While that one is closed,
 * fewer than a hundred more are open, and the last count will do.
 */
public final class OpenFiles {
  private static final File FOLDER = new File("/proc/self/fd");
  private static final int RLIMIT_NOFILE = 7;
  private static final int F_GETFD = 1;
  // A count may be behind by this part of what is free, or of what is open.
  private static final int PARTS = 32;
  private static final int USUAL_STEP = 128;
  // No tripwire tells of closes, so a count also expires.
  private static final long LEAST_LIFE_NANOS = 1_000_000_000;
  private static final long LIFE_NANOS_EACH = 100_000;

  private record Listing(long count, long limit, int tripwire, long expiresAt) {}

  // Threads that race here list twice, and write the same limits.
  private static volatile Listing last;
  private static volatile long limits;

  private OpenFiles() {}

  /** Returns about how many are open. It leaves {@code errno} alone. */
  public static long count() {
    long errno = Native.call(Libc.ERRNO_LOCATION.address());
    int before = Memory.getInt(errno);
    Listing listing = last;
    if (listing == null
        || listing.limit != currentLimit()
        || (int) Native.call(Libc.FCNTL.address(), listing.tripwire, F_GETFD) >= 0
        || System.nanoTime() - listing.expiresAt > 0) {
      listing = list();
    }
    Memory.putInt(errno, before);
    return listing.count;
  }

  /** Makes the next count exact. */
  public static void recount() {
    list();
  }

  /** Returns how many could be open when they were last counted. */
  public static long limit() {
    Listing listing = last;
    return (listing == null ? list() : listing).limit;
  }

  /** Returns how many more could be opened when they were last counted. */
  public static long free() {
    Listing listing = last;
    return listing == null ? limit() : Math.max(0, listing.limit - listing.count);
  }

  private static long currentLimit() {
    long block = limits;
    if (block == 0) {
      block = Native.BACKEND.allocatePermanent(2 * Long.BYTES);
      limits = block;
    }
    Native.call(Libc.GETRLIMIT.address(), RLIMIT_NOFILE, block);
    long soft = Memory.getLong(block);
    return soft < 0 ? Integer.MAX_VALUE : soft;
  }

  private static Listing list() {
    long limit = currentLimit();
    String[] names = FOLDER.list();
    BitSet open = new BitSet();
    for (String name : names == null ? new String[0] : names) {
      open.set(Integer.parseInt(name));
    }
    // A listing takes a descriptor itself.
    long count = names == null && FOLDER.exists() ? limit : open.cardinality();
    long step = Math.min((limit - count) / PARTS, Math.max(USUAL_STEP, count / PARTS));
    int tripwire = open.nextClearBit(0);
    for (int i = 1; i < step; i++) {
      tripwire = open.nextClearBit(tripwire + 1);
    }
    long life = Math.max(LEAST_LIFE_NANOS, open.cardinality() * LIFE_NANOS_EACH);
    Listing listing = new Listing(count, limit, tripwire, System.nanoTime() + life);
    last = listing;
    return listing;
  }
}
