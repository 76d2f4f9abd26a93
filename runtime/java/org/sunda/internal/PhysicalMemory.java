package org.sunda.internal;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Memory as Linux reports it. Each figure is in bytes, and 0 where it cannot be read. */
public final class PhysicalMemory {
  private PhysicalMemory() {}

  /** Returns this process's resident memory, without the files that it has mapped. */
  public static long resident() {
    return read("/proc/self/status", "RssAnon:");
  }

  public static long total() {
    return read("/proc/meminfo", "MemTotal:");
  }

  public static long available() {
    return read("/proc/meminfo", "MemFree:");
  }

  /** Asks the C library to give free memory back to the system, and returns whether it did. */
  public static boolean trim() {
    long function = Libc.findOrZero("malloc_trim");
    return function != 0 && (int) Downcalls.call(function, 0) != 0;
  }

  private static long read(String file, String label) {
    String text;
    try (InputStream in = new FileInputStream(file)) {
      text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException noProcFileSystem) {
      return 0;
    }
    int start = text.indexOf(label);
    if (start < 0) {
      return 0;
    }
    String kilobytes = text.substring(start + label.length(), text.indexOf("kB", start));
    return 1024 * Long.parseLong(kilobytes.strip());
  }
}
