package org.sunda.internal.call;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;

/** Sets a {@code std::promise} when a {@link CompletableFuture} completes. */
public final class Promises {
  private static final Cleaner CLEANER = Cleaner.create();

  /** Gives a value to the promise at an address. */
  public interface Setter<T> {
    void set(long promise, T value);
  }

  /** Only its source refers to it. So if that can no longer complete, the promise is broken. */
  private static final class Keeper<T> implements BiConsumer<T, Throwable> {
    private final long promise;
    private final Setter<T> fulfil;
    private final Setter<String> fail;
    private final Cleaner.Cleanable deletion;

    Keeper(long promise, Setter<T> fulfil, Setter<String> fail, LongConsumer delete) {
      this.promise = promise;
      this.fulfil = fulfil;
      this.fail = fail;
      deletion = CLEANER.register(this, () -> delete.accept(promise));
    }

    @Override
    public void accept(T value, Throwable failure) {
      try {
        if (failure == null) {
          fulfil.set(promise, value);
        } else {
          boolean isWrapped = failure instanceof CompletionException && failure.getCause() != null;
          fail.set(promise, String.valueOf(isWrapped ? failure.getCause() : failure));
        }
      } catch (RuntimeException valueCannotCross) {
        fail.set(promise, valueCannotCross.toString());
      } finally {
        deletion.clean();
        Reference.reachabilityFence(this);
      }
    }
  }

  private Promises() {}

  /** Takes over {@code promise}, and deletes it once it is set. */
  public static <T> void follow(
      CompletableFuture<T> source,
      long promise,
      Setter<T> fulfil,
      Setter<String> fail,
      LongConsumer delete) {
    source.whenComplete(new Keeper<>(promise, fulfil, fail, delete));
  }
}
