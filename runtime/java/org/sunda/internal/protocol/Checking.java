package org.sunda.internal.protocol;

import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;

/** The checking mode, in which what Sunda frees is poisoned and not used again for a long time. */
public final class Checking {
  public static final boolean IS_ON = Boolean.getBoolean("org.sunda.check");

  private Checking() {}

  /** Returns the function that frees a block from {@code malloc}. */
  public static long blockDeleter() {
    return IS_ON ? RuntimeFunctionsStruct.discard(NativeRuntime.functions()) : Libc.FREE.address();
  }

  /** For memory that is about to be used again, and so cannot be held back. */
  public static void poison(long address, long bytes) {
    if (IS_ON) {
      Memory.fill(address, bytes, Protocol.POISON);
    }
  }
}
