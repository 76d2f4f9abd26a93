package org.sunda.tool;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;

/** A mistake of the user's. The compiler shows its message, which names the cause and the fix. */
public final class BadInput extends RuntimeException {
  /** The exit status by which the compiler knows one. */
  static final int STATUS = 3;

  BadInput(String message) {
    super(message);
  }

  /** Loads or runs a user's class, which is blamed for whatever that throws. */
  public static <T> T guard(String className, Callable<T> action) {
    try {
      return action.call();
    } catch (BadInput e) {
      throw e;
    } catch (Exception | LinkageError e) {
      throw new BadInput(className + ": " + explain(e));
    }
  }

  private static String explain(Throwable thrown) {
    Throwable cause = thrown;
    while (cause.getCause() != null && isWrapper(cause)) {
      cause = cause.getCause();
    }
    if (cause instanceof ClassNotFoundException) {
      return "it needs the class " + cause.getMessage() + ". Add that to --class-path.";
    }
    StackTraceElement[] frames = cause.getStackTrace();
    String place = frames.length == 0 ? "" : " at " + frames[0];
    return "it throws " + cause + place + ". Correct the class.";
  }

  private static boolean isWrapper(Throwable thrown) {
    return thrown instanceof InvocationTargetException
        || thrown instanceof LinkageError
        || thrown instanceof TypeNotPresentException;
  }
}
