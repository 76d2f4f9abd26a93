import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Loads an application with the runtime twice, on a thread that outlives it, and drops it. */
final class Redeploy {
  public static void main(String[] args) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator))
      urls.add(new File(entry).toURI().toURL());
    for (int i = 0; i < 2; i++) {
      AtomicBoolean isRunning = new AtomicBoolean(true);
      WeakReference<ClassLoader> loader = deploy(urls, isRunning);
      System.out.println("unloaded while C++ calls it " + isUnloaded(loader, 10));
      isRunning.set(false);
      System.out.println("unloaded " + isUnloaded(loader, 600));
    }
  }

  @SuppressWarnings("unchecked")
  private static WeakReference<ClassLoader> deploy(List<URL> urls, AtomicBoolean isRunning)
      throws ReflectiveOperationException {
    ClassLoader parent = ClassLoader.getPlatformClassLoader();
    ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), parent);
    Object application = loader.loadClass("Application").getConstructor().newInstance();
    ((Consumer<AtomicBoolean>) application).accept(isRunning);
    return new WeakReference<>(loader);
  }

  private static boolean isUnloaded(WeakReference<ClassLoader> loader, int rounds)
      throws InterruptedException {
    for (int i = 0; i < rounds && !loader.refersTo(null); i++) {
      System.gc();
      Thread.sleep(50);
    }
    return loader.refersTo(null);
  }
}
