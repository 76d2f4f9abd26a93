package support;

import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs the class {@code Main} of each folder that it is given, and marks where each one ends. */
public final class InTurn {
  private static final String END = "-- the end of a program --";

  private InTurn() {}

  public static void main(String[] folders) throws Exception {
    for (String folder : folders) {
      ClassLoader loader = new URLClassLoader(new URL[] {Path.of(folder).toUri().toURL()});
      try {
        MainThenCollect.runMain(loader.loadClass("Main"), new String[0]);
      } catch (InvocationTargetException e) {
        e.getCause().printStackTrace();
      }
      // The next may count the objects that are alive.
      Checks.collect();
      System.out.println(END);
      System.err.println(END);
    }
  }
}
