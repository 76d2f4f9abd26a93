package org.sunda.internal.platform;

import java.util.Locale;

/** Reads JavaCPP's system properties, which may be spelled in camel case or in lower case. */
public final class Settings {
  public static final String PREFIX = "org.bytedeco.javacpp.";

  /** Whether to keep {@link AllocationTraces}. It is here so that others need not load that. */
  public static final boolean TRACES_ALLOCATIONS = isOn("nativeAllocationTracer");

  private Settings() {}

  public static String get(String name) {
    String value = System.getProperty(PREFIX + name);
    return value != null ? value : System.getProperty(PREFIX + name.toLowerCase(Locale.ROOT));
  }

  public static boolean isOn(String name) {
    return isTrue(get(name));
  }

  /** For a setting that is on by default. */
  public static boolean isOff(String name) {
    return get(name) != null && !isOn(name);
  }

  public static boolean isTrue(String value) {
    return value != null
        && (value.isEmpty() || value.equalsIgnoreCase("true") || value.equalsIgnoreCase("t"));
  }

  /** Reads a size such as {@code 512M}, or a percentage of the maximum heap. */
  public static long bytes(String name, long fallback) {
    String value = get(name);
    if (value == null || value.isEmpty()) {
      return fallback;
    }
    try {
      return ByteCounts.parse(value, Runtime.getRuntime().maxMemory());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("-D" + PREFIX + name + ": " + e.getMessage(), e);
    }
  }

  public static int count(String name, int fallback) {
    String value = get(name);
    if (value == null || value.isEmpty()) {
      return fallback;
    }
    try {
      return Integer.parseInt(value.strip());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "-D" + PREFIX + name + ": \"" + value + "\" is not a whole number", e);
    }
  }
}
