package org.bytedeco.pytorch.extras;

import java.time.Duration;

/** Ends a loop that tries something again and again. */
final class Deadline {
  static final int PAUSE_MILLIS = 50;

  private final long start = System.nanoTime();
  private final Duration timeout;

  Deadline(Duration timeout) {
    this.timeout = timeout;
  }

  /** Throws if the time is up. */
  void check(String awaited, Exception lastFailure) {
    if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
      throw new IllegalStateException(
          "Timed out waiting " + timeout.toMillis() + "ms for " + awaited, lastFailure);
    }
  }

  /** The same, and otherwise waits until it is worth trying again. */
  void pause(String awaited, Exception lastFailure) {
    check(awaited, lastFailure);
    try {
      Thread.sleep(PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for " + awaited, e);
    }
  }
}
