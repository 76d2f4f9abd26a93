package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.tools.Logger;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.Rewritten;
import org.sunda.internal.platform.Settings;

/** Loads native libraries, and tells what is known about the platform and about C++ classes. */
@SuppressWarnings("rawtypes")
public class Loader {
  private static Properties platformSettings;

  /** Names the platform. */
  public static class Detector {
    public Detector() {}

    /** Returns a name such as {@code linux-x86_64}, or {@code -Dorg.bytedeco.javacpp.platform}. */
    public static String getPlatform() {
      return Host.platform();
    }
  }

  /** What needs native code. JNI code built by JavaCPP refuses to load without this class. */
  public static class Helper {
    public Helper() {}

    /** Returns the number of the machine's hardware threads, of which this JVM may use fewer. */
    public static int totalProcessors() {
      return Host.SYSTEM.processors().threads();
    }

    public static int totalCores() {
      return Host.SYSTEM.processors().cores();
    }

    public static int totalChips() {
      return Host.SYSTEM.processors().chips();
    }

    /** Returns a symbol of the global scope or of a library of JavaCPP's, or null. */
    public static Pointer addressof(String symbol) {
      long address = Host.SYSTEM.findGlobal(symbol);
      return at(address != 0 ? address : Native.BACKEND.findInJniLibraries(symbol));
    }

    /** Loads a library so that those loaded later can use its symbols. */
    public static void loadGlobal(String filename) {
      LoadedLibraries.loadGlobally(filename);
    }

    /** Returns JNI's {@code JavaVM*}, or null if the launcher has hidden it. */
    public static Pointer getJavaVM() {
      return at(JavaVm.ADDRESS);
    }

    /** Returns a {@code jobject} that keeps the object alive until it is deleted. */
    public static Pointer newGlobalRef(Object object) {
      return at(Backends.newGlobalReference(object));
    }

    public static Object accessGlobalRef(Pointer globalRef) {
      return Pointer.isNull(globalRef) ? null : Backends.referentOf(globalRef.address());
    }

    /** Makes the pointer null too, so that using it again does no harm. */
    public static void deleteGlobalRef(Pointer globalRef) {
      if (!Pointer.isNull(globalRef)) {
        Backends.deleteGlobalReference(globalRef.address());
        globalRef.setNull();
      }
    }

    private static Pointer at(long address) {
      Pointer pointer = new Pointer();
      pointer.address = address;
      return address == 0 ? null : pointer;
    }
  }

  public Loader() {}

  /** Returns the platform's name, such as {@code linux-x86_64}. */
  public static String getPlatform() {
    return Host.platform();
  }

  public static String getCanonicalPath(File file) throws IOException {
    return getCanonicalFile(file).getPath();
  }

  /** Follows links, which {@link File#getCanonicalFile} does not do on Windows. */
  public static File getCanonicalFile(File file) throws IOException {
    return file.exists() ? file.toPath().toRealPath().toFile() : file.getCanonicalFile();
  }

  /** Returns the settings of this platform. Later loads see a change to them. */
  public static Properties loadProperties() {
    return loadProperties(false);
  }

  public static synchronized Properties loadProperties(boolean forceReload) {
    if (forceReload || platformSettings == null) {
      platformSettings = loadProperties(getPlatform(), null);
    }
    return platformSettings;
  }

  /**
   * Returns the settings of a platform, which {@code -Dorg.bytedeco.javacpp.platform.*} add to. So
   * does the resource {@code org/bytedeco/javacpp/properties/NAME.properties}, if there is one.
   *
   * @param defaults the platform whose settings serve for an unknown one, or null
   */
  public static Properties loadProperties(String name, String defaults) {
    return PlatformSettings.of(name, defaults);
  }

  /** Returns what the annotations of a class say for the platform that {@code properties} names. */
  public static ClassProperties loadProperties(Class cls, Properties properties, boolean inherit) {
    return loadProperties(new Class[] {cls}, properties, inherit);
  }

  /** The same for several classes together. */
  public static ClassProperties loadProperties(
      Class[] cls, Properties properties, boolean inherit) {
    ClassProperties settings = new ClassProperties(properties);
    for (int i = 0; cls != null && i < cls.length; i++) {
      if (cls[i] != null) {
        settings.load(cls[i], inherit);
      }
    }
    return settings;
  }

  /** Whether a class's annotations allow the platform that {@code properties} names. */
  public static boolean checkPlatform(Class<?> cls, Properties properties) {
    return checkPlatform(cls, properties, isLoadLibraries());
  }

  /** With {@code acceptAllExtensions}, any extension does unless {@code properties} names one. */
  public static boolean checkPlatform(
      Class<?> cls, Properties properties, boolean acceptAllExtensions) {
    return Platforms.of(properties, acceptAllExtensions).supports(cls);
  }

  public static boolean checkPlatform(Platform platform, Properties properties) {
    return checkPlatform(platform, properties, isLoadLibraries());
  }

  /** A {@code @Platform} that names no platform is for those of {@code defaultNames}, if any. */
  public static boolean checkPlatform(
      Platform platform,
      Properties properties,
      boolean acceptAllExtensions,
      String... defaultNames) {
    return platform == null
        || Platforms.of(properties, acceptAllExtensions).matches(platform, defaultNames);
  }

  /** Returns the version of JavaCPP whose API this runtime has, and whose jars it runs. */
  public static String getVersion() throws IOException {
    return Versions.JAVACPP;
  }

  public static String getVersion(String groupId, String artifactId) throws IOException {
    return getVersion(groupId, artifactId, walker().getCallerClass());
  }

  /** Returns the version of a Maven artifact on the class path of {@code cls}, or null. */
  public static String getVersion(String groupId, String artifactId, Class cls) throws IOException {
    return Versions.of(cls, groupId, artifactId);
  }

  public static boolean checkVersion(String groupId, String artifactId) {
    return checkVersion(groupId, artifactId, "-", true, walker().getCallerClass());
  }

  /** Whether a preset's version ends in {@link #getVersion()}, after the separator. */
  public static boolean checkVersion(
      String groupId, String artifactId, String separator, boolean logWarnings, Class cls) {
    return Versions.check(cls, groupId, artifactId, separator, logWarnings && isLoadLibraries());
  }

  /**
   * Whether JNI libraries are loaded, which {@code -Dorg.bytedeco.javacpp.loadLibraries} can stop.
   */
  public static boolean isLoadLibraries() {
    return !Settings.isOff("loadLibraries");
  }

  /** Loads the library of the calling class. Classes built by JavaCPP start with this. */
  public static String load() {
    return load(walker().getCallerClass(), loadProperties(), isPathsFirst());
  }

  public static String load(boolean pathsFirst) {
    return load(walker().getCallerClass(), loadProperties(), pathsFirst);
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
    if (cls == null) {
      return null;
    }
    // This is the way of a program that has only Sunda's bindings, so it reads no annotation.
    String library = NativeCache.libraryOf(Sizes.initialized(cls));
    return library != null && executable == null
        ? library
        : load(cls, loadProperties(), isPathsFirst(), executable);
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
    if (cls == null) {
      return null;
    }
    Sizes.initialized(cls);
    boolean mayHaveJni =
        isLoadLibraries() && (executable != null || isAnnotated(cls) && !Rewritten.is(cls));
    String library = mayHaveJni ? JniLoader.load(cls, properties, pathsFirst, executable) : null;
    return library != null ? library : NativeCache.libraryOf(cls);
  }

  private static boolean isAnnotated(Class<?> type) {
    return type != null
        && (type.getDeclaredAnnotations().length > 0
            || isAnnotated(type.getSuperclass())
            || isAnnotated(type.getEnclosingClass()));
  }

  public static String[] load(Class... classes) {
    return load(classes, true);
  }

  /** Calls {@link #load(Class)} for each class. One that cannot be loaded gets a null. */
  public static String[] load(Class[] classes, boolean logMessages) {
    String[] paths = new String[classes.length];
    for (int i = 0; i < classes.length; i++) {
      try {
        paths[i] = load(classes[i]);
      } catch (UnsatisfiedLinkError | NoClassDefFoundError e) {
        if (logMessages) {
          Logger.create(Loader.class).warn("Cannot load " + classes[i].getName() + ": " + e);
        }
      }
    }
    return paths;
  }

  private static boolean isPathsFirst() {
    return Settings.isOn("pathsFirst");
  }

  public static URL[] findLibrary(Class cls, ClassProperties properties, String libnameversion) {
    return findLibrary(cls, properties, libnameversion, isPathsFirst());
  }

  /** Returns the files that an entry of {@code link} or {@code preload} may be, best first. */
  public static URL[] findLibrary(
      Class cls, ClassProperties properties, String libnameversion, boolean pathsFirst) {
    List<String> files = LibraryName.parse(libnameversion, properties).files();
    return new LibrarySearch(cls, properties, pathsFirst).find(files).toArray(new URL[0]);
  }

  public static String loadLibrary(String libnameversion, String... preloaded) {
    return loadLibrary(walker().getCallerClass(), libnameversion, preloaded);
  }

  /** Loads a resource of that name, or else a library as {@link #findLibrary} finds it. */
  public static String loadLibrary(Class<?> cls, String libnameversion, String... preloaded) {
    return loadLibrary(cls, SingleLibrary.find(cls, libnameversion), libnameversion, preloaded);
  }

  public static String loadLibrary(URL[] urls, String libnameversion, String... preloaded) {
    return loadLibrary(null, urls, libnameversion, preloaded);
  }

  /**
   * Loads the first of {@code urls} that it can, or else from {@code java.library.path}.
   *
   * @param cls has no effect: the library belongs to this runtime's class loader
   * @param preloaded files that the library expects beside it
   * @return the library's path, or null if there is nothing to load
   */
  public static String loadLibrary(
      Class<?> cls, URL[] urls, String libnameversion, String... preloaded) {
    return isLoadLibraries() ? SingleLibrary.load(urls, libnameversion, preloaded) : null;
  }

  /**
   * Gives a library its name without a version, by which a linker knows it. Each of {@code paths}
   * gets both names.
   *
   * @param libnameversion as in {@code link}, or null to go by the file's name
   * @return the path with that name, or null if it cannot be made
   */
  public static String createLibraryLink(
      String filename, ClassProperties properties, String libnameversion, String... paths) {
    return LibraryLinks.withoutVersion(filename, properties, libnameversion, paths);
  }

  /** Returns the paths of the libraries that were loaded for classes built by JavaCPP, by name. */
  public static Map<String, String> getLoadedLibraries() {
    return LoadedLibraries.all();
  }

  /** Returns the directory that native libraries are unpacked into, creating it if need be. */
  public static File getCacheDir() throws IOException {
    return NativeCache.directory().toFile();
  }

  /** Removes what was unpacked into the cache, but for libraries that a program is using. */
  public static void clearCacheDir() throws IOException {
    NativeCache.clear(LoadedLibraries.files());
  }

  /** Returns a directory for this JVM alone, which is removed at its exit if it is empty. */
  public static File getTempDir() {
    return Folders.temporary();
  }

  /** Removes a directory and all that is in it. It follows no link. */
  public static void deleteDirectory(File directory) throws IOException {
    Folders.delete(directory.toPath());
  }

  /** Returns the first of {@link #findResources(Class, String)}, or null. */
  public static URL findResource(Class cls, String name) throws IOException {
    URL[] urls = findResources(cls, name, 1);
    return urls.length > 0 ? urls[0] : null;
  }

  /** A relative name is in the class's package, or else in the nearest one above that has it. */
  public static URL[] findResources(Class cls, String name) throws IOException {
    return findResources(cls, name, -1);
  }

  /** Returns at most {@code maxLength} of them, unless that is negative. */
  public static URL[] findResources(Class cls, String name, int maxLength) throws IOException {
    List<URL> urls = Resources.findAll(cls, name);
    return urls.stream().limit(maxLength < 0 ? urls.size() : maxLength).toArray(URL[]::new);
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

  /** Unless {@code target} is null, returns a link to that, which has the resource's name. */
  public static File cacheResource(URL url, String target) throws IOException {
    return target == null ? cacheResource(url) : LibraryLinks.inPlaceOf(url, target).toFile();
  }

  public static File[] cacheResources(String name) throws IOException {
    return cacheResources(walker().getCallerClass(), name);
  }

  /** Like {@link #cacheResource(Class, String)}, from each jar that has the resource. */
  public static File[] cacheResources(Class cls, String name) throws IOException {
    URL[] urls = findResources(cls, name);
    File[] files = new File[urls.length];
    for (int i = 0; i < urls.length; i++) {
      files[i] = cacheResource(urls[i]);
    }
    return files;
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
    return extractResource(url, directoryOrFile, prefix, suffix, false);
  }

  /** With {@code cacheDirectory}, a file that is there already and unchanged is left alone. */
  public static File extractResource(
      URL url, File directoryOrFile, String prefix, String suffix, boolean cacheDirectory)
      throws IOException {
    return Resources.extract(url, directoryOrFile, prefix, suffix, cacheDirectory);
  }

  public static File[] extractResources(String name, File directory, String prefix, String suffix)
      throws IOException {
    return extractResources(walker().getCallerClass(), name, directory, prefix, suffix);
  }

  /** Like {@link #extractResource(URL, File, String, String)}, from each jar that has it. */
  public static File[] extractResources(
      Class cls, String name, File directory, String prefix, String suffix) throws IOException {
    URL[] urls = findResources(cls, name);
    File[] files = new File[urls.length];
    for (int i = 0; i < urls.length; i++) {
      files[i] = extractResource(urls[i], directory, prefix, suffix);
    }
    return files;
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

  /** Calls {@link Helper#totalProcessors}. */
  public static int totalProcessors() {
    return Helper.totalProcessors();
  }

  /** Calls {@link Helper#totalCores}. */
  public static int totalCores() {
    return Helper.totalCores();
  }

  /** Calls {@link Helper#totalChips}. */
  public static int totalChips() {
    return Helper.totalChips();
  }

  /** Calls {@link Helper#addressof}. */
  public static Pointer addressof(String symbol) {
    return Helper.addressof(symbol);
  }

  /** Calls {@link Helper#loadGlobal}. */
  public static void loadGlobal(String filename) {
    Helper.loadGlobal(filename);
  }

  /** Calls {@link Helper#getJavaVM}. */
  public static Pointer getJavaVM() {
    return Helper.getJavaVM();
  }

  /** Calls {@link Helper#newGlobalRef}. */
  public static Pointer newGlobalRef(Object object) {
    return Helper.newGlobalRef(object);
  }

  /** Calls {@link Helper#accessGlobalRef}. */
  public static Object accessGlobalRef(Pointer globalRef) {
    return Helper.accessGlobalRef(globalRef);
  }

  /** Calls {@link Helper#deleteGlobalRef}. */
  public static void deleteGlobalRef(Pointer globalRef) {
    Helper.deleteGlobalRef(globalRef);
  }
}
