package org.sunda.internal.platform;

/** The runtime's warnings. Logging is slow to start, so the logger is not looked up before one. */
public final class Log {
  private Log() {}

  /** The cause may be null. */
  public static void warn(String message, Throwable cause) {
    System.getLogger("org.sunda").log(System.Logger.Level.WARNING, message, cause);
  }
}
