package org.sunda.internal.windows;

import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.OpenFiles;

/** The process's handles: of files, sockets, threads, events and the like. */
final class Handles implements OpenFiles {
  private static final long MOST = 1 << 24;
  // A snapshot takes a millisecond or two.
  private static final long SNAPSHOT_LIFE_NANOS = 20_000_000;

  // Threads that race here count twice.
  private volatile long last;
  private volatile long expiresAt = System.nanoTime();

  @Override
  public long count() {
    if (System.nanoTime() - expiresAt >= 0) {
      recount();
    }
    return last;
  }

  @Override
  public void recount() {
    try (Struct count = Struct.of(Integer.BYTES)) {
      Native.call(Win32.GET_PROCESS_HANDLE_COUNT.address(), Win32.THIS_PROCESS, count.address());
      if (count.intAt(0) != 0) {
        last = count.intAt(0);
      } else {
        // Wine tells only in this way.
        last = ProcessSnapshot.take().handles();
        expiresAt = System.nanoTime() + SNAPSHOT_LIFE_NANOS;
      }
    }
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
