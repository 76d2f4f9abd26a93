import java.io.File;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code Blas} as two applications of one server, each with all the jars of its own. */
public class Twice {
  public static void main(String[] args) throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      jars.add(new File(entry).toURI().toURL());
    }
    List<ClassLoader> loaders = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      loaders.add(
          new URLClassLoader(jars.toArray(new URL[0]), ClassLoader.getPlatformClassLoader()));
      loaders
          .get(i)
          .loadClass("Blas")
          .getMethod("main", String[].class)
          .invoke(null, (Object) args);
    }
    Reference.reachabilityFence(loaders);
  }
}
