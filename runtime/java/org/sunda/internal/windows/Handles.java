package org.sunda.internal.windows;

import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.OpenFiles;

/** The process's handles: of files, sockets, threads, events and the like. */
final class Handles implements OpenFiles {
  private static final long MOST = 1 << 24;
  private static final int DISTANCE = 4;

  private volatile long last;

  @Override
  public long count() {
    recount();
    return last;
  }

  @Override
  public void recount() {
    try (Struct count = Struct.of(Integer.BYTES)) {
      Native.call(Win32.GET_PROCESS_HANDLE_COUNT.address(), Win32.THIS_PROCESS, count.address());
      last = count.intAt(0) != 0 ? count.intAt(0) : countBelowFirstFree();
    }
  }

  /** Wine gives no count. But it hands out the lowest free handle, so all below that are open. */
  private static long countBelowFirstFree() {
    long event = Native.call(Win32.CREATE_EVENT.address(), 0, 0, 0, 0);
    Native.call(Win32.CLOSE_HANDLE.address(), event);
    return event / DISTANCE;
  }

  @Override
  public long limit() {
    return MOST;
  }

  @Override
  public long free() {
    return MOST - last;
  }
}
