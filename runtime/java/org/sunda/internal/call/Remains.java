package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The strings and arrays of a call that has thrown, which last as long as the objects that it
 * threw.
 *
 * <p>{@code parse(text)} may throw a {@code SyntaxError} that has a {@code string_view} into {@code
 * text}. The call's {@link Scratch} then gives up its memory, in place of using it again.
 */
final class Remains {
  private final List<Runnable> endings = new ArrayList<>();
  // The call is the first.
  private final AtomicInteger users = new AtomicInteger(1);

  /** Adds a step of freeing them. The steps run in this order. */
  void endWith(Runnable ending) {
    endings.add(ending);
  }

  void retain() {
    users.incrementAndGet();
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      endings.forEach(Runnable::run);
      endings.clear();
    }
  }
}
