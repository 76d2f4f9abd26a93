package org.bytedeco.javacpp.tools;

import org.sunda.internal.platform.Settings;

/** Prints messages. Debugging ones need {@code -Dorg.bytedeco.javacpp.logger.debug}. */
public class Logger {
  public Logger() {}

  @SuppressWarnings("rawtypes")
  public static Logger create(Class cls) {
    return new Logger();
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
    if (isDebugEnabled()) {
      System.out.println("Debug: " + s);
    }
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
