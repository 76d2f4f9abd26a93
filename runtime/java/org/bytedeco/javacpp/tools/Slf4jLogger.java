package org.bytedeco.javacpp.tools;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.sunda.internal.platform.Settings;

/** Logs through SLF4J. It calls that by reflection, so that the runtime needs no other jar. */
public class Slf4jLogger extends Logger {
  private final Class<?> api;
  private final Object logger;

  @SuppressWarnings("rawtypes")
  public Slf4jLogger(Class cls) {
    try {
      api = Class.forName("org.slf4j.Logger");
      Method factory = Class.forName("org.slf4j.LoggerFactory").getMethod("getLogger", Class.class);
      logger = factory.invoke(null, cls);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Cannot log through SLF4J. Put slf4j-api on the class path, or leave out -D"
              + (Settings.PREFIX + "logger."),
          e);
    }
  }

  private Object call(String name, Object... texts) {
    Class<?>[] types = new Class<?>[texts.length];
    Arrays.fill(types, String.class);
    try {
      return api.getMethod(name, types).invoke(logger, texts);
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new IllegalStateException("SLF4J's " + name + " failed", cause);
    }
  }

  @Override
  public boolean isDebugEnabled() {
    return (boolean) call("isDebugEnabled");
  }

  @Override
  public boolean isInfoEnabled() {
    return (boolean) call("isInfoEnabled");
  }

  @Override
  public boolean isWarnEnabled() {
    return (boolean) call("isWarnEnabled");
  }

  @Override
  public boolean isErrorEnabled() {
    return (boolean) call("isErrorEnabled");
  }

  @Override
  public void debug(String s) {
    call("debug", s);
  }

  @Override
  public void info(String s) {
    call("info", s);
  }

  @Override
  public void warn(String s) {
    call("warn", s);
  }

  @Override
  public void error(String s) {
    call("error", s);
  }
}
