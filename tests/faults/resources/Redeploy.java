import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Loads the runtime again in a class loader of its own, drops an object there, and lets go. */
final class Redeploy {
  public static void main(String[] args) throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("org.sunda:type=NativeMemory");
    WeakReference<ClassLoader> loader = deploy(server, name);
    Figures.collectUntil(() -> loader.refersTo(null));
    Figures.collectUntil(() -> !server.isRegistered(name));
    System.out.println("unloaded");
  }

  private static WeakReference<ClassLoader> deploy(MBeanServer server, ObjectName name)
      throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      urls.add(new File(entry).toURI().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Class<?> type = loader.loadClass("org.bytedeco.javacpp.BytePointer");
      // The loader will be closed when the other is freed, and must have its classes by then.
      ((AutoCloseable) type.getConstructor(long.class).newInstance(8)).close();
      Object dropped = type.getConstructor(long.class).newInstance(8);
      while (!server.isRegistered(name)) Thread.sleep(20);
      System.out.println("count " + server.getAttribute(name, "TotalCount"));
      Reference.reachabilityFence(dropped);
      return new WeakReference<>(loader);
    }
  }
}
