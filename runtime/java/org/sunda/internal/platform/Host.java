package org.sunda.internal.platform;

import java.util.Locale;

/** The system that this JVM runs on. */
public final class Host {
  private Host() {}

  /** Returns the platform's name, such as {@code linux-x86_64}. */
  public static String platform() {
    String chosen = Settings.get("platform");
    if (chosen != null) {
      return chosen;
    }
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace(" ", "");
    String processor = System.getProperty("os.arch");
    return (system.startsWith("windows") ? "windows" : system)
        + "-"
        + switch (processor) {
          case "amd64" -> "x86_64";
          case "aarch64" -> "arm64";
          default -> processor;
        };
  }
}
