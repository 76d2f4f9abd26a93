package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.net.URL;
import java.util.Locale;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Libc;
import org.sunda.internal.NativeCache;
import org.sunda.internal.Settings;

/** Loads native libraries, and tells what is known about the platform and about C++ classes. */
@SuppressWarnings("rawtypes")
public class Loader {
  public Loader() {}

  /** Returns the platform's name, such as {@code linux-x86_64}. */
  public static String getPlatform() {
    String chosen = Settings.get("platform");
    if (chosen != null) {
      return chosen;
    }
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace(" ", "");
    String processor = System.getProperty("os.arch");
    return (system.startsWith("windows") ? "windows" : system)
        + "-"
        + switch (processor) {
          case "amd64" -> "x86_64";
          case "aarch64" -> "arm64";
          default -> processor;
        };
  }

  /** Calls {@link #load(Class)} for the calling class. */
  public static String load() {
    return load(
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass());
  }

  /**
   * Initialises a class, which for a generated one loads its native library. Using the class does
   * the same, so this only chooses the moment.
   *
   * @return the path of the library, or null if the class has none
   */
  public static String load(Class cls) {
    return NativeCache.libraryOf(Sizes.initialized(cls));
  }

  /** Calls {@link #load(Class)} for each class. */
  public static String[] load(Class... classes) {
    String[] paths = new String[classes.length];
    for (int i = 0; i < classes.length; i++) {
      paths[i] = load(classes[i]);
    }
    return paths;
  }

  /** Returns the directory that native libraries are unpacked into, creating it if need be. */
  public static File getCacheDir() throws IOException {
    return NativeCache.directory().toFile();
  }

  /** Unpacks a file from the class path into the cache. Returns null if there is no such file. */
  public static File cacheResource(Class cls, String name) throws IOException {
    URL url = cls.getResource(name);
    return url == null ? null : cacheResource(url);
  }

  public static File cacheResource(URL url) throws IOException {
    return NativeCache.unpack(url, new File(url.getPath()).getName()).toFile();
  }

  /** Returns the top-level class that {@code cls} is nested in, or {@code cls} itself. */
  public static Class getEnclosingClass(Class cls) {
    Class<?> outermost = cls;
    while (outermost.getEnclosingClass() != null) {
      outermost = outermost.getEnclosingClass();
    }
    return outermost;
  }

  /** Returns the size in bytes of the C++ type; that of a pointer if it is unknown. */
  public static int sizeof(Class<? extends Pointer> type) {
    return Pointer.sizeof(type);
  }

  /** Returns the offset in bytes of a C++ field, or -1 if it is unknown. */
  public static int offsetof(Class<? extends Pointer> type, String member) {
    return Sizes.offsetOf(Sizes.initialized(type), member);
  }

  /** Called by JNI code built by JavaCPP. The member {@code "sizeof"} stands for the size. */
  static Class putMemberOffset(String typeName, String member, int offset)
      throws ClassNotFoundException {
    Class<?> type = Class.forName(typeName.replace('/', '.'), false, Loader.class.getClassLoader());
    if (member != null) {
      putMemberOffset(type.asSubclass(Pointer.class), member, offset);
    }
    return type;
  }

  static void putMemberOffset(Class<? extends Pointer> type, String member, int offset) {
    Sizes.put(type, member, offset);
  }

  /** Returns the number of processors that this JVM may use. */
  public static int totalProcessors() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Returns the address of a symbol in the process's global scope, or null. */
  public static Pointer addressof(String symbol) {
    try (Arena arena = Arena.ofConfined()) {
      Pointer found = new Pointer();
      found.address = Downcalls.call(Libc.DLSYM.address(), 0, arena.allocateFrom(symbol).address());
      return found.address == 0 ? null : found;
    }
  }
}
