package org.sunda.internal.linux;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sunda.internal.platform.ThreadStatus;

/** What {@code /proc} says of a thread. */
final class TaskStatus extends ThreadStatus {
  private final String file;

  private TaskStatus(String file) {
    this.file = file;
  }

  static ThreadStatus ofCurrentThread() {
    try {
      Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
      return new TaskStatus("/proc/" + task + "/stat");
    } catch (IOException absent) {
      return UNKNOWN;
    }
  }

  @Override
  public boolean isAsleep() {
    String stat = PhysicalMemory.read(file);
    // The state follows the name, which is in parentheses.
    return stat.startsWith(") S", stat.lastIndexOf(')'));
  }
}
