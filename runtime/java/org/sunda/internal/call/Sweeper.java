package org.sunda.internal.call;

import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs a task after a garbage collection, for what C++ does not report when it happens. */
public final class Sweeper {
  /** Starts its thread on first use. */
  private static final class Lazy {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private final AtomicBoolean isDue = new AtomicBoolean();
  private final Runnable task;

  public Sweeper(Runnable task) {
    this.task = task;
  }

  public void runAfterNextCollection() {
    if (!isDue.getAndSet(true)) {
      Lazy.CLEANER.register(new Object(), this::run);
    }
  }

  private void run() {
    isDue.set(false);
    task.run();
  }
}
