package org.sunda.internal.linux;

import java.io.File;
import java.util.BitSet;
import org.sunda.internal.memory.Descriptors;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** The process's file descriptors, as {@code /proc} lists them. */
final class FileDescriptors extends Descriptors {
  private static final File FOLDER = new File("/proc/self/fd");
  private static final int RLIMIT_NOFILE = 7;
  private static final int F_GETFD = 1;

  // Threads that race here write the same limits.
  private volatile long limits;

  @Override
  protected long errnoAddress() {
    return Native.call(Posix.ERRNO_LOCATION.address());
  }

  @Override
  protected long currentLimit() {
    long block = limits;
    if (block == 0) {
      block = Native.BACKEND.allocatePermanent(2 * Long.BYTES);
      limits = block;
    }
    Native.call(Posix.GETRLIMIT.address(), RLIMIT_NOFILE, block);
    long soft = Memory.getLong(block);
    return soft < 0 ? Integer.MAX_VALUE : soft;
  }

  @Override
  protected boolean isOpen(int descriptor) {
    return (int) Native.call(Posix.FCNTL.address(), descriptor, F_GETFD) >= 0;
  }

  @Override
  protected BitSet listOpen() {
    String[] names = FOLDER.list();
    if (names == null) {
      return FOLDER.exists() ? null : new BitSet();
    }
    BitSet open = new BitSet();
    for (String name : names) {
      open.set(Integer.parseInt(name));
    }
    return open;
  }
}
