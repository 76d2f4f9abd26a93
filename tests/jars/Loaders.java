import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs app.Both from two class loaders in turn. They take from the class path what it has. */
public class Loaders {
  public static void main(String[] entries) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : entries) urls.add(new File(entry).toURI().toURL());
    Callable<?> first = load(urls);
    Callable<?> second = load(urls);
    for (Callable<?> program : List.of(first, second, first, second)) {
      System.out.println(program.call());
    }
  }

  private static Callable<?> load(List<URL> urls) throws ReflectiveOperationException {
    ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new));
    return (Callable<?>) loader.loadClass("app.Both").getConstructor().newInstance();
  }
}
