package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.platform.Daemons;

/**
 * Completes a {@link CompletableFuture} when a C++ future is ready.
 *
 * <p>A {@code std::future} cannot call anyone, so one thread asks each in turn, less often the
 * longer that none is ready. A thread that waited inside C++ for each would be too many threads,
 * and would hold up the JVM's exit.
 */
public final class Futures {
  private static final long SHORTEST_PAUSE_NANOS = 50_000;
  private static final long LONGEST_PAUSE_NANOS = 4_000_000;

  private static final List<Pending<?, ?>> ARRIVED = new ArrayList<>();
  // Null while nothing is pending. The lock of ARRIVED guards it.
  private static Thread watcher;

  private record Pending<F extends Pointer, T>(
      F future, Predicate<F> isReady, Function<F, T> get, CompletableFuture<T> result) {
    /** Returns whether there is nothing more to wait for. */
    boolean poll() {
      try {
        if (result.isDone()) {
          // Its destructor may wait for its task, so the collector is left to run that.
          return true;
        }
        if (!isReady.test(future)) {
          return false;
        }
        // A deferred function runs in get(), and the next stages after it. Neither may block here.
        result.completeAsync(this::take);
      } catch (RuntimeException | Error e) {
        result.completeExceptionally(e);
      }
      return true;
    }

    private T take() {
      T value = null;
      try {
        value = get.apply(future);
        return value;
      } finally {
        // A wrapper may be a view of the future, or borrow from it.
        if (!(value instanceof Pointer)) {
          future.close();
        }
      }
    }
  }

  private Futures() {}

  /** Takes over {@code future}, which nothing else may use. */
  public static <F extends Pointer, T> CompletableFuture<T> of(
      F future, Predicate<F> isReady, Function<F, T> get) {
    // The caller's scope may close long before the value comes.
    future.retainReference();
    Pending<F, T> pending = new Pending<>(future, isReady, get, new CompletableFuture<>());
    if (!pending.poll()) {
      watch(pending);
    }
    return pending.result();
  }

  public static <F extends Pointer> CompletableFuture<Void> ofVoid(
      F future, Predicate<F> isReady, Consumer<F> get) {
    return of(
        future,
        isReady,
        ready -> {
          get.accept(ready);
          return null;
        });
  }

  private static void watch(Pending<?, ?> pending) {
    synchronized (ARRIVED) {
      ARRIVED.add(pending);
      if (watcher == null) {
        Thread thread = Daemons.of("Sunda futures", Futures::run);
        thread.start();
        watcher = thread;
      }
      LockSupport.unpark(watcher);
    }
  }

  private static void run() {
    List<Pending<?, ?>> waiting = new ArrayList<>();
    for (long pause = SHORTEST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
      long start = System.nanoTime();
      boolean isBusy = waiting.removeIf(Pending::poll);
      synchronized (ARRIVED) {
        isBusy |= waiting.addAll(ARRIVED);
        ARRIVED.clear();
        if (waiting.isEmpty()) {
          watcher = null;
          return;
        }
      }
      pause = isBusy ? SHORTEST_PAUSE_NANOS : pause;
      Thread.interrupted();
      // With very many futures, asking must not take a whole processor.
      LockSupport.parkNanos(Math.max(pause, 4 * (System.nanoTime() - start)));
    }
  }
}
