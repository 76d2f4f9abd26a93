package org.sunda.internal.platform;

import java.util.Locale;
import org.sunda.internal.linux.Linux;
import org.sunda.internal.windows.Windows;

/** The system that this JVM runs on. */
public final class Host {
  public static final OperatingSystem SYSTEM =
      System.getProperty("os.name").startsWith("Windows") ? new Windows() : new Linux();

  /** Whether each thread sees another's writes in the order that it made them, as on x86-64. */
  public static final boolean KEEPS_WRITE_ORDER = System.getProperty("os.arch").equals("amd64");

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
