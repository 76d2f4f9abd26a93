package org.sunda.internal.windows;

import java.util.BitSet;
import org.sunda.internal.memory.Descriptors;
import org.sunda.internal.memory.Native;

/**
 * The C library's descriptors, which are under each {@code FILE} and {@code std::fstream}. They run
 * out long before handles do.
 */
final class CrtDescriptors extends Descriptors {
  private static final int MOST = 8192;

  private volatile boolean isRaised;

  @Override
  protected long errnoAddress() {
    return Native.call(Win32.ERRNO.address());
  }

  /**
   * It allows only 512 streams at first. With as many as descriptors, one count serves for both.
   */
  @Override
  protected long currentLimit() {
    if (!isRaised) {
      Native.call(Win32.SETMAXSTDIO.address(), MOST);
      isRaised = true;
    }
    return (int) Native.call(Win32.GETMAXSTDIO.address());
  }

  @Override
  protected boolean isOpen(int descriptor) {
    return !openAmong(descriptor, descriptor + 1).isEmpty();
  }

  @Override
  protected BitSet listOpen() {
    return openAmong(0, MOST);
  }

  /** To ask of one that is closed would end the process, but for a handler that does nothing. */
  private static BitSet openAmong(int first, int end) {
    long setHandler = Win32.SET_INVALID_PARAMETER_HANDLER.address();
    long handleOf = Win32.GET_OSFHANDLE.address();
    BitSet open = new BitSet(end);
    long usual = Native.call(setHandler, Win32.GET_CURRENT_THREAD_ID.address());
    try {
      for (int descriptor = first; descriptor < end; descriptor++) {
        open.set(descriptor, Native.call(handleOf, descriptor) != -1);
      }
    } finally {
      Native.call(setHandler, usual);
    }
    return open;
  }
}
