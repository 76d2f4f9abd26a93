package org.sunda.internal.platform;

import java.util.List;

/** The memory that this process can have: its control group's limit, or else the machine's. */
public final class MemoryQuota {
  // Tests point this at a folder of their own. It is no setting for users.
  private static final String ROOT = System.getProperty("org.sunda.internal.root", "");
  // The rest is for page tables, code, and what is allocated between two measurements.
  private static final int USABLE_PERCENT = 95;

  private static volatile long usableBytes;

  private MemoryQuota() {}

  /** Returns 0 if unknown, as it is for as long as the process is out of descriptors. */
  public static long usableBytes() {
    if (usableBytes == 0) {
      usableBytes = findLimit() / 100 * USABLE_PERCENT;
    }
    return usableBytes;
  }

  private static long findLimit() {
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
