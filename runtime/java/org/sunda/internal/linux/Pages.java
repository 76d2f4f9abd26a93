package org.sunda.internal.linux;

import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** Asks the kernel whether a page is there. */
final class Pages {
  private static final long READ = Libc.findOrZero("process_vm_readv");
  private static final long PROCESS = ProcessHandle.current().pid();
  // A sandbox or an emulator may lack it, which shows in that not even code can be read.
  private static final boolean CAN_TRY = READ != 0 && tryToRead(READ);

  private Pages() {}

  static boolean canRead(long address) {
    return CAN_TRY ? tryToRead(address) : isMapped(address);
  }

  /** This fails where a load would fault. */
  private static boolean tryToRead(long address) {
    // Two ranges, each an address and a length, and then the byte that is read.
    long ranges = Memory.malloc(5L * Long.BYTES);
    try {
      Memory.putLong(ranges, ranges + 4L * Long.BYTES);
      Memory.putLong(ranges + Long.BYTES, 1);
      Memory.putLong(ranges + 2L * Long.BYTES, address);
      Memory.putLong(ranges + 3L * Long.BYTES, 1);
      return Native.call(READ, PROCESS, ranges, 1, ranges + 2L * Long.BYTES, 1, 0) == 1;
    } finally {
      Memory.free(ranges);
    }
  }

  /** This is enough for what malloc has given back, since it unmaps that. */
  private static boolean isMapped(long address) {
    long page = address & -(int) Native.call(Posix.GETPAGESIZE.address());
    long answer = Memory.malloc(1);
    try {
      return (int) Native.call(Posix.MINCORE.address(), page, 1, answer) == 0;
    } finally {
      Memory.free(answer);
    }
  }
}
