package org.sunda.internal.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Linux says of a thread. To the JVM, one that is in native code is always running. */
public final class ThreadStatus {
  public static final ThreadStatus UNKNOWN = new ThreadStatus(null);

  private final String file;

  private ThreadStatus(String file) {
    this.file = file;
  }

  public static ThreadStatus ofCurrentThread() {
    try {
      Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
      return new ThreadStatus("/proc/" + task + "/stat");
    } catch (IOException absent) {
      return UNKNOWN;
    }
  }

  /** Whether it is known to be waiting, as for a lock, a socket or a timer. */
  public boolean isAsleep() {
    String stat = file == null ? "" : PhysicalMemory.read(file);
    // The state follows the name, which is in parentheses.
    return stat.startsWith(") S", stat.lastIndexOf(')'));
  }
}
