package org.sunda.internal.call;

/**
 * Bounds the time that views spend going through containers. A short look is always taken. Longer
 * ones share an allowance that grows with time, so together they take a few percent of a processor
 * at most. A view that there is no time to check is taken to be valid.
 */
final class Effort {
  static final long FREE_STEPS = 64;
  private static final int MOST_SAVED = 1 << 20;
  // What must be left for a look whose length is not known.
  static final long PLENTY = MOST_SAVED / 2;
  private static final long NANOS_PER_STEP = 1000;
  // Refills are this far apart at least, so that threads seldom write.
  private static final long LEAST_REFILL = 1000;

  // A lost update only gives or takes some steps.
  private static volatile int saved = MOST_SAVED;
  private static volatile long refilledAt = System.nanoTime();

  private Effort() {}

  /** Whether a look may take so many steps in all. */
  static boolean allows(long steps) {
    return steps <= FREE_STEPS || steps <= saved || steps <= refill();
  }

  private static long refill() {
    long now = System.nanoTime();
    long earned = (now - refilledAt) / NANOS_PER_STEP;
    if (earned >= LEAST_REFILL) {
      refilledAt = now;
      saved = (int) Math.min(MOST_SAVED, saved + earned);
    }
    return saved;
  }

  /** Ends a look that took so many steps. */
  static void spend(long steps) {
    if (steps > FREE_STEPS) {
      saved = (int) Math.max(0, saved - steps);
    }
  }
}
