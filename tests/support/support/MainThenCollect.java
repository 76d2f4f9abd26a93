package support;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** Runs the class {@code Main}, then frees what it dropped, so that what remains is a leak. */
public final class MainThenCollect {
  private MainThenCollect() {}

  public static void main(String[] args) throws Exception {
    runMain(Class.forName("Main"), args);
    Checks.collect();
  }

  /** Either form of {@code main} will do: a class's static one, or a compact source file's. */
  static void runMain(Class<?> type, String[] args) throws ReflectiveOperationException {
    try {
      Method main = type.getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) args);
    } catch (NoSuchMethodException isCompact) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      Method main = type.getDeclaredMethod("main");
      constructor.setAccessible(true);
      main.setAccessible(true);
      main.invoke(constructor.newInstance());
    }
  }
}
