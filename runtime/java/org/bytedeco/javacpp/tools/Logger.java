package org.bytedeco.javacpp.tools;

import org.sunda.internal.platform.Settings;

/** Prints messages. {@code -Dorg.bytedeco.javacpp.logger.debug} asks callers for more. */
public class Logger {
  public Logger() {}

  /** Returns one that prints, or under {@code -Dorg.bytedeco.javacpp.logger=slf4j} SLF4J's. */
  @SuppressWarnings("rawtypes")
  public static Logger create(Class cls) {
    String chosen = Settings.get("logger");
    boolean isSlf4j = "slf4j".equalsIgnoreCase(chosen) || "slf4jlogger".equalsIgnoreCase(chosen);
    return isSlf4j ? new Slf4jLogger(cls) : new Logger();
  }

  public boolean isDebugEnabled() {
    return Settings.isOn("logger.debug");
  }

  public boolean isInfoEnabled() {
    return true;
  }

  public boolean isWarnEnabled() {
    return true;
  }

  public boolean isErrorEnabled() {
    return true;
  }

  public void debug(String s) {
    System.out.println("Debug: " + s);
  }

  public void info(String s) {
    System.out.println("Info: " + s);
  }

  public void warn(String s) {
    System.err.println("Warning: " + s);
  }

  public void error(String s) {
    System.err.println("Error: " + s);
  }
}
