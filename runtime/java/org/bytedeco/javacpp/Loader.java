package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Map;
import java.util.Properties;
import org.bytedeco.javacpp.tools.Logger;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.Settings;

/** Loads native libraries, and tells what is known about the platform and about C++ classes. */
@SuppressWarnings("rawtypes")
public class Loader {
  private static final String JAVACPP_VERSION = "1.5.13";
  private static final String RUNTIME_PACKAGE = "org.bytedeco.javacpp.";

  /** JNI code built by JavaCPP refuses to load unless it finds a class of this name. */
  private static final class Helper {}

  public Loader() {}

  /** Returns the platform's name, such as {@code linux-x86_64}. */
  public static String getPlatform() {
    return Host.platform();
  }

  /**
   * Returns the settings of this platform, which {@code org.bytedeco.javacpp.platform.*} add to.
   */
  public static Properties loadProperties() {
    return Platforms.current();
  }

  /** Returns what the annotations of a class say for the platform that {@code properties} names. */
  public static ClassProperties loadProperties(Class cls, Properties properties, boolean inherit) {
    ClassProperties settings = new ClassProperties(properties);
    settings.load(cls, inherit);
    return settings;
  }

  /** Returns the version of JavaCPP whose API this runtime has, and whose jars it runs. */
  public static String getVersion() throws IOException {
    return JAVACPP_VERSION;
  }

  /** Returns the version of a Maven artifact on the caller's class path, or null. */
  public static String getVersion(String groupId, String artifactId) throws IOException {
    return Resources.versionOf(walker().getCallerClass(), groupId, artifactId);
  }

  /**
   * Returns whether a preset was built by JavaCPP {@link #getVersion()}, and warns if by another.
   */
  public static boolean checkVersion(String groupId, String artifactId) {
    String version;
    try {
      version = Resources.versionOf(walker().getCallerClass(), groupId, artifactId);
    } catch (IOException e) {
      throw new UncheckedIOException("The jar of " + groupId + ":" + artifactId + " is damaged", e);
    }
    boolean matches = version != null && ("-" + version).endsWith("-" + JAVACPP_VERSION);
    if (version != null && !matches) {
      new Logger()
          .warn(
              (groupId + ":" + artifactId + ":" + version + " may not run on Sunda's runtime.")
                  + (" Use its version that ends in -" + JAVACPP_VERSION + "."));
    }
    return matches;
  }

  /**
   * Whether JNI libraries are loaded, which {@code -Dorg.bytedeco.javacpp.loadLibraries} can stop.
   */
  public static boolean isLoadLibraries() {
    return Settings.get("loadLibraries") == null || Settings.isOn("loadLibraries");
  }

  /** Loads the library of the calling class. Classes built by JavaCPP start with this. */
  public static String load() {
    Class<?> caller = walker().getCallerClass();
    return load(caller, loadProperties(), Settings.isOn("pathsFirst"));
  }

  /**
   * Initialises a class, and loads its native library. Using a generated class does the same, so
   * this only chooses the moment.
   *
   * @return the path of the library, or of the program that the class stands for; null if none
   */
  public static String load(Class cls) {
    return load(cls, (String) null);
  }

  /** Like {@link #load(Class)}, for a class that stands for several programs. */
  public static String load(Class cls, String executable) {
    String library = NativeCache.libraryOf(Sizes.initialized(cls));
    return library != null || cls.getName().startsWith(RUNTIME_PACKAGE)
        ? library
        : load(cls, loadProperties(), Settings.isOn("pathsFirst"), executable);
  }

  public static String load(Class cls, Properties properties, boolean pathsFirst) {
    return load(cls, properties, pathsFirst, null);
  }

  /**
   * Like {@link #load(Class, String)}, with settings in place of {@link #loadProperties()}.
   *
   * @param pathsFirst whether a library in a folder wins over one in a jar
   */
  public static String load(
      Class cls, Properties properties, boolean pathsFirst, String executable) {
    Sizes.initialized(cls);
    String library =
        isLoadLibraries() && !cls.getName().startsWith(RUNTIME_PACKAGE)
            ? JniLoader.load(cls, properties, pathsFirst, executable)
            : null;
    return library != null ? library : NativeCache.libraryOf(cls);
  }

  /** Calls {@link #load(Class)} for each class. */
  public static String[] load(Class... classes) {
    String[] paths = new String[classes.length];
    for (int i = 0; i < classes.length; i++) {
      paths[i] = load(classes[i]);
    }
    return paths;
  }

  /** Loads a library so that those loaded later can use its symbols. */
  public static void loadGlobal(String filename) {
    LoadedLibraries.loadGlobally(filename);
  }

  /** Returns the paths of the libraries that were loaded for classes built by JavaCPP, by name. */
  public static Map<String, String> getLoadedLibraries() {
    return LoadedLibraries.all();
  }

  /** Returns the directory that native libraries are unpacked into, creating it if need be. */
  public static File getCacheDir() throws IOException {
    return NativeCache.directory().toFile();
  }

  /** Returns a resource, or null. A relative name is in the class's package, or in one above. */
  public static URL findResource(Class cls, String name) throws IOException {
    return Resources.find(cls, name);
  }

  public static File cacheResource(String name) throws IOException {
    return cacheResource(walker().getCallerClass(), name);
  }

  /** Unpacks a file or folder from the class path into the cache. Returns null if there is none. */
  public static File cacheResource(Class cls, String name) throws IOException {
    URL url = findResource(cls, name);
    return url == null ? null : cacheResource(url);
  }

  public static File cacheResource(URL url) throws IOException {
    return UnpackedJars.fileOrFolder(url).toFile();
  }

  public static File extractResource(String name, File directory, String prefix, String suffix)
      throws IOException {
    return extractResource(walker().getCallerClass(), name, directory, prefix, suffix);
  }

  /**
   * Like {@link #extractResource(URL, File, String, String)}; null if there is no such resource.
   */
  public static File extractResource(
      Class cls, String name, File directory, String prefix, String suffix) throws IOException {
    URL url = findResource(cls, name);
    return url == null ? null : extractResource(url, directory, prefix, suffix);
  }

  /**
   * Makes a copy of a file or folder, which the caller may change and must delete. It has a new
   * name if there is a prefix or suffix, and else its own.
   *
   * @param directoryOrFile where to put it, or null for a temporary directory
   */
  public static File extractResource(URL url, File directoryOrFile, String prefix, String suffix)
      throws IOException {
    return Resources.extract(url, directoryOrFile, prefix, suffix);
  }

  /**
   * Returns the nearest of {@code cls} and the classes around it with settings, or the outermost.
   */
  public static Class getEnclosingClass(Class cls) {
    return PresetReader.enclosing(cls);
  }

  /** Returns the class of a frame of the stack, where 1 is the caller's; null if there is none. */
  public static Class getCallerClass(int i) {
    return walker()
        .walk(frames -> frames.skip(i).findFirst())
        .map(StackWalker.StackFrame::getDeclaringClass)
        .orElse(null);
  }

  private static StackWalker walker() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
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

  /** Returns JNI's {@code JavaVM*}, or null if the launcher has hidden it. */
  public static Pointer getJavaVM() {
    Pointer vm = new Pointer();
    vm.address = JavaVm.ADDRESS;
    return vm.address == 0 ? null : vm;
  }

  /** Returns the address of a symbol in the global scope or in a library of JavaCPP's, or null. */
  public static Pointer addressof(String symbol) {
    Pointer found = new Pointer();
    found.address = Host.SYSTEM.findGlobal(symbol);
    if (found.address == 0) {
      found.address = Native.BACKEND.findInJniLibraries(symbol);
    }
    return found.address == 0 ? null : found;
  }
}
