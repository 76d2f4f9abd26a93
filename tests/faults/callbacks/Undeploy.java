import demo.Crate;
import demo.global.api;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** Drops an application that has stopped the runtime's threads, as one written for JavaCPP does. */
final class Undeploy {
  public static final class Stopping implements Consumer<Boolean> {
    // While this is alive the threads do not end by themselves.
    private static final Pointer HELD = new BytePointer(8);

    @Override
    public void accept(Boolean callsBack) {
      try (Crate crate = new Crate()) {
        int kilos = callsBack ? api.onWorker(crate::kilos) : crate.kilos();
        System.out.println("sum " + (kilos + HELD.capacity()));
      }
      Pointer.interruptDeallocatorThread();
    }
  }

  public static void main(String[] args) throws Exception {
    WeakReference<ClassLoader> loader = deploy(Boolean.parseBoolean(args[0]));
    for (int i = 0; i < 600 && !loader.refersTo(null); i++) {
      System.gc();
      Thread.sleep(50);
    }
    System.out.println("unloaded " + loader.refersTo(null));
  }

  @SuppressWarnings("unchecked")
  private static WeakReference<ClassLoader> deploy(boolean callsBack) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      urls.add(new File(entry).toURI().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object application = loader.loadClass("Undeploy$Stopping").getConstructor().newInstance();
      ((Consumer<Boolean>) application).accept(callsBack);
      return new WeakReference<>(loader);
    }
  }
}
