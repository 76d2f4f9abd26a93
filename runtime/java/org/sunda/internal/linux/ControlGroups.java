package org.sunda.internal.linux;

import java.util.List;

/** The memory limit of this process's control group, under cgroup v1 or v2. */
final class ControlGroups {
  // Tests point this at a folder of their own. It is no setting for users.
  private static final String ROOT = System.getProperty("org.sunda.internal.root", "");

  private ControlGroups() {}

  /** Returns the machine's memory if that is less. */
  static long memoryLimit() {
    long limit = PhysicalMemory.total();
    for (String line : PhysicalMemory.read(ROOT + "/proc/self/cgroup").split("\n")) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && fields[1].isEmpty()) {
        limit = lowest(limit, "/sys/fs/cgroup", fields[2], "/memory.max");
      } else if (fields.length == 3 && List.of(fields[1].split(",")).contains("memory")) {
        limit = lowest(limit, "/sys/fs/cgroup/memory", fields[2], "/memory.limit_in_bytes");
      }
    }
    return limit;
  }

  /** Any group above may have a limit, and a container may see its own group as the topmost. */
  private static long lowest(long limit, String mount, String group, String file) {
    long lowest = limit;
    for (int end = group.length(); end >= 0; end = group.lastIndexOf('/', end - 1)) {
      String text = PhysicalMemory.read(ROOT + mount + group.substring(0, end) + file).strip();
      try {
        lowest = Math.min(lowest, Long.parseLong(text));
      } catch (NumberFormatException expected) {
        // The file is absent, or says "max".
      }
    }
    return lowest;
  }
}
