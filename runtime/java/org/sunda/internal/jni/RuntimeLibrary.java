package org.sunda.internal.jni;

import java.nio.file.Path;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;

/**
 * Unpacks libsunda_rt from this jar, and has JNI load it, which gives {@link Natives} its methods.
 *
 * <p>JNI gives a library to one class loader only, so each copy of this class has its own file.
 */
public final class RuntimeLibrary {
  // Where the library finds the name of Natives. As a literal, it is one lock for every runtime.
  private static final String PROPERTY = "sunda:natives";
  private static final int MOST_COPIES = 4;

  private static Path file;
  private static volatile boolean isConnected;

  private RuntimeLibrary() {}

  public static boolean isConnected() {
    return isConnected;
  }

  /** This is no static initialiser, so that it can be tried again once a full cache has room. */
  public static synchronized Path connect() {
    // The JVM takes a moment to let go of the file of a class loader that it has unloaded.
    for (int copy = 1; !isConnected; copy++) {
      file =
          NativeCache.unpack(
              RuntimeLibrary.class, Host.platform() + "/" + System.mapLibraryName("sunda_rt"));
      try {
        load(file);
        isConnected = true;
      } catch (UnsatisfiedLinkError e) {
        if (copy == MOST_COPIES) {
          throw new UnsatisfiedLinkError(e.getMessage() + ". " + Host.SYSTEM.adviseOn(e, file));
        }
      }
    }
    return file;
  }

  public static long open(Path library, String symbol) {
    connect();
    return Natives.load(Natives.text(library.toString()), Natives.text(symbol));
  }

  public static long findGlobal(String symbol) {
    connect();
    return Natives.findGlobal(Natives.text(symbol));
  }

  private static void load(Path library) {
    synchronized (PROPERTY) {
      System.setProperty(PROPERTY, Natives.class.getName().replace('.', '/'));
      try {
        System.load(library.toString());
      } finally {
        System.clearProperty(PROPERTY);
      }
    }
  }
}
