package org.sunda.internal.ownership;

import java.util.function.LongConsumer;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Log;
import org.sunda.internal.protocol.Protocol;

/** Runs a destructor, and throws what it did: a failed flush must not look like success. */
public final class Destructors {
  private static LongConsumer thrower;

  private Destructors() {}

  /** Says how a thunk's word becomes its exception, which only a higher layer knows. */
  public static void throwFailuresWith(LongConsumer thrower) {
    Destructors.thrower = thrower;
  }

  static void run(long deleter, long handle, Runnable action) {
    if (deleter != 0) {
      Gate.passToFree();
      // A close is near the depth at which the JIT stops inlining, so this skips Native.call.
      long word = Native.BACKEND.call(false, deleter, handle);
      if (word == Protocol.FAILED && thrower != null) {
        thrower.accept(word);
      }
    } else if (action != null) {
      action.run();
    }
  }

  /** For a free that no close is waiting for. */
  static void log(RuntimeException failure) {
    Log.warn("A destructor threw, with no close() to throw from", failure);
  }
}
