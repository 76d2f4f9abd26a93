package org.sunda.internal.call;

import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Host;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/** Reads memory that may have been freed, also by another thread at this very moment. */
final class Probe {
  /** What stands for a word that is no longer in memory. No pointer has this value. */
  static final long GONE = -1;

  /** A larger block may go back to the system as it is freed. */
  static final long SMALL_BLOCK_BYTES = 32 << 10;

  // Addresses that agree above these bits are in the same one of malloc's heaps.
  private static final int HEAP_BITS = 26;
  private static final boolean KEEPS_SMALL_BLOCKS = Host.SYSTEM.marksFreedBlocks();
  private static final long FUNCTION = RuntimeFunctionsStruct.probe(NativeRuntime.functions());

  private Probe() {}

  /** Returns the word or {@link #GONE}. It costs a native call. */
  static long word(long address) {
    return Native.call(FUNCTION, address);
  }

  /**
   * The same in a block of that size, which is quicker for a small one.
   *
   * @param known an address that has been in use, and that {@code address} was found through
   */
  static long wordNear(long known, long address, long blockBytes) {
    boolean isThere =
        KEEPS_SMALL_BLOCKS
            && blockBytes <= SMALL_BLOCK_BYTES
            && (known ^ address) >>> HEAP_BITS == 0;
    return isThere ? Memory.getLong(address) : word(address);
  }
}
