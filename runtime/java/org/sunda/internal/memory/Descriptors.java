package org.sunda.internal.memory;

import java.util.BitSet;
import org.sunda.internal.platform.OpenFiles;

/**
 * Counts the C library's file descriptors, at the price of two calls.
 *
 * <p>Listing them costs far more. But the lowest free number is always handed out first. So each
 * listing picks a tripwire, such as the hundredth number that is free. While that one is closed,
 * fewer than a hundred more are open, and the last count will do.
 */
public abstract class Descriptors implements OpenFiles {
  // A count may be behind by this part of what is free, or of what is open.
  private static final int PARTS = 32;
  private static final int USUAL_STEP = 128;
  // No tripwire tells of closes, so a count also expires.
  private static final long LEAST_LIFE_NANOS = 1_000_000_000;
  private static final long LIFE_NANOS_EACH = 100_000;

  private record Listing(long count, long limit, int tripwire, long expiresAt) {}

  // Threads that race here list twice.
  private volatile Listing last;

  protected Descriptors() {}

  protected abstract long errnoAddress();

  protected abstract long currentLimit();

  protected abstract boolean isOpen(int descriptor);

  /** Returns null if none is left to list them with. */
  protected abstract BitSet listOpen();

  @Override
  public final long count() {
    long errno = errnoAddress();
    int before = Memory.getInt(errno);
    Listing listing = last;
    if (listing == null
        || listing.limit != currentLimit()
        || isOpen(listing.tripwire)
        || System.nanoTime() - listing.expiresAt > 0) {
      listing = list();
    }
    Memory.putInt(errno, before);
    return listing.count;
  }

  @Override
  public final void recount() {
    list();
  }

  @Override
  public final long limit() {
    Listing listing = last;
    return (listing == null ? list() : listing).limit;
  }

  @Override
  public final long free() {
    Listing listing = last;
    return listing == null ? limit() : Math.max(0, listing.limit - listing.count);
  }

  private Listing list() {
    long limit = currentLimit();
    BitSet listed = listOpen();
    BitSet open = listed == null ? new BitSet() : listed;
    long count = listed == null ? limit : open.cardinality();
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
