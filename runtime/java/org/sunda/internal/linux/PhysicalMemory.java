package org.sunda.internal.linux;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Memory as Linux reports it. Each figure is in bytes, and 0 where it cannot be read. */
final class PhysicalMemory {
  private static volatile long lastResident;

  private PhysicalMemory() {}

  /** Returns this process's resident memory, without the files that it has mapped. */
  static long resident() {
    String status = read("/proc/self/status");
    if (status.isEmpty()) {
      // The process may be out of descriptors, which has freed no memory.
      return lastResident;
    }
    // ZGC keeps the Java heap in shared memory.
    long resident =
        figure(status, "RssAnon:") > 0
            ? figure(status, "RssAnon:") + figure(status, "RssShmem:")
            : withoutSharedPages(figure(status, "VmRSS:"));
    lastResident = resident;
    return resident;
  }

  /** For gVisor and old kernels. Where they do not say what is shared, mapped files count too. */
  private static long withoutSharedPages(long bytes) {
    String[] pages = read("/proc/self/statm").split(" ");
    double all = pages.length > 2 ? Long.parseLong(pages[1]) : 0;
    return all == 0 ? bytes : bytes - (long) (bytes * (Long.parseLong(pages[2].strip()) / all));
  }

  static long total() {
    return figure(read("/proc/meminfo"), "MemTotal:");
  }

  static long available() {
    return figure(read("/proc/meminfo"), "MemFree:");
  }

  /** Returns nothing if there is no such file. */
  static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException absent) {
      return "";
    }
  }

  private static long figure(String text, String label) {
    int start = text.indexOf(label);
    if (start < 0) {
      return 0;
    }
    String kilobytes = text.substring(start + label.length(), text.indexOf("kB", start));
    return 1024 * Long.parseLong(kilobytes.strip());
  }
}
