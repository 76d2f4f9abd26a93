package org.sunda.internal.platform;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Unpacks native libraries from jars, into a directory that only this user can write.
 *
 * <p>A file's folder is named by its size and CRC-32. The checksum catches a damaged file; it is
 * the directory's permissions that keep other users out.
 *
 * <p>Every program runs this before its first call, so what only a cold cache or a bundle needs is
 * in other classes.
 */
public final class NativeCache {
  /** Follows the name of something whose format this runtime does not know. */
  public static final String TOO_NEW =
      " was made by a newer Sunda than this runtime. Use the runtime jar that came with it.";

  /** The modification time of a file that was found intact. Any write changes it. */
  static final long CHECKED = 946_684_800_000L;

  /** A folder's modification time says when it was last used, to within this. */
  static final long FRESH_MILLIS = 60 * 60 * 1000;

  static final String PARTIAL = ".partial";
  static final String ADVICE =
      ". Set -D" + Settings.PREFIX + "cachedir to a directory of your own with free space.";

  private static final int WRITABLE_BY_OTHERS = 0022;
  private static final long ABANDONED_AFTER_MILLIS = 60 * 60 * 1000;

  private static final Map<String, String> LIBRARY_BY_PACKAGE = new ConcurrentHashMap<>();
  private static final List<String> CLAIMS = new ArrayList<>();

  private NativeCache() {}

  /**
   * Returns an intact copy of a binding's library, named as for {@link Class#getResource}, beside
   * whatever is bundled with it. No other caller in this JVM has been given the same file.
   *
   * @throws UnsatisfiedLinkError if the resource is missing or the cache cannot be used
   */
  public static Path unpack(Class<?> anchor, String resource) {
    Path library = unpackOrNull(anchor, resource);
    if (library == null) {
      throw new UnsatisfiedLinkError(
          (resource + " is not on the class path of " + anchor.getName())
              + ". Add the jar that holds the native library for this platform.");
    }
    return library;
  }

  /** The same, but returns null if the resource is missing. */
  public static Path unpackOrNull(Class<?> anchor, String resource) {
    String name =
        resource.startsWith("/")
            ? resource.substring(1)
            : anchor.getPackageName().replace('.', '/') + "/" + resource;
    Path library;
    try {
      library = findAndUnpack(anchor, name);
    } catch (IOException e) {
      UnsatisfiedLinkError error = new UnsatisfiedLinkError(e.getMessage());
      error.initCause(e);
      throw error;
    }
    if (library != null) {
      LIBRARY_BY_PACKAGE.put(anchor.getPackageName(), library.toString());
    }
    return library;
  }

  private static Path findAndUnpack(Class<?> anchor, String name) throws IOException {
    String parent = name.substring(0, name.lastIndexOf('/') + 1);
    String file = name.substring(parent.length());
    Resource library = Resource.inJarOf(anchor, name);
    if (library == null) {
      Resource index = Resource.find(anchor, parent + Bundle.INDEX);
      if (index != null) {
        Path folder = Bundle.unpack(anchor, index, parent + Bundle.LIBRARIES);
        library = Bundle.require(anchor, parent + Bundle.LIBRARIES + file);
        return ensure(library, claim(folder, library.key() + "-" + file));
      }
      library = Resource.find(anchor, name);
    }
    return library == null
        ? null
        : ensure(library, claim(noteUse(directory().resolve(library.key())), file));
  }

  /**
   * Names a copy for one class loader. The system loads a file only once, and a binding's library
   * can call back into only one runtime. Interned strings are what all runtimes in a JVM share.
   */
  private static Path claim(Path folder, String name) {
    for (int copy = 1; ; copy++) {
      String file = copy == 1 ? name : copy + "-" + name;
      String claim = "Sunda loads " + folder.getFileName() + "/" + file;
      if (claim.intern() == claim) {
        synchronized (CLAIMS) {
          CLAIMS.add(claim);
        }
        return folder.resolve(file);
      }
    }
  }

  /** Whether a library that {@link #unpack(Class, String)} returned is part of a bundle. */
  static boolean isBundled(Path library) {
    return library.getParent().getFileName().toString().startsWith(Bundle.FOLDER_PREFIX);
  }

  /** Returns the library last unpacked for the package of {@code type} or one above, or null. */
  public static String libraryOf(Class<?> type) {
    for (String name = type.getPackageName(); ; name = name.substring(0, name.lastIndexOf('.'))) {
      // A binding unpacks its library from its package "internal".
      String library =
          LIBRARY_BY_PACKAGE.getOrDefault(name + ".internal", LIBRARY_BY_PACKAGE.get(name));
      if (library != null || !name.contains(".")) {
        return library;
      }
    }
  }

  /** Returns an intact copy of what {@code url} holds, as a file called {@code name}. */
  public static Path unpack(URL url, String name) throws IOException {
    Resource resource = Resource.at(url);
    Path file = directory().resolve(resource.key()).resolve(name);
    hold(file);
    return ensure(resource, file);
  }

  /** Makes {@code file}, which is in the cache, an intact copy of what {@code url} holds. */
  public static Path unpack(URL url, Path file) throws IOException {
    hold(file);
    return ensure(Resource.at(url), file);
  }

  /**
   * Keeps a folder from being pruned in the next hours. That is enough for a library that is loaded
   * at once, and then no longer needs its file.
   */
  private static Path noteUse(Path folder) {
    File file = folder.toFile();
    if (System.currentTimeMillis() - file.lastModified() > FRESH_MILLIS
        && file.getParentFile().canWrite()) {
      CachePruner.stampAndPrune(folder);
    }
    return folder;
  }

  /** For what may be opened at any time. Its folder stays for as long as this process lives. */
  static void hold(Path place) throws IOException {
    Path cache = directory();
    if (place.startsWith(cache) && !place.equals(cache)) {
      CacheHolds.take(noteUse(cache.resolve(place.getName(cache.getNameCount()))));
    }
  }

  private static Path ensure(Resource resource, Path file) throws IOException {
    removeAbandoned(file.getParent().toFile());
    if (!isChecked(file, resource.key())) {
      Unpacker.restore(resource, file);
    }
    return file;
  }

  /** Whether the file was intact when it was last read through, and has not been written since. */
  static boolean isChecked(Path path, String key) {
    File file = path.toFile();
    return file.lastModified() == CHECKED && key.startsWith(file.length() + "-");
  }

  /** Returns the cache, creating it if need be. */
  public static Path directory() throws IOException {
    String chosen = Settings.get("cacheDir");
    if (chosen != null && !chosen.isEmpty()) {
      return open(Path.of(chosen));
    }
    String xdg = System.getenv("XDG_CACHE_HOME");
    Path caches =
        xdg == null || xdg.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(xdg);
    // Services and containers often have no home, or a read-only one.
    Path fallback =
        Path.of(System.getProperty("java.io.tmpdir"), "sunda-" + System.getProperty("user.name"));
    if (!caches.isAbsolute()) {
      return open(fallback);
    }
    try {
      Path usual = open(caches.resolve("sunda").resolve("native"));
      return Files.isWritable(usual) ? usual : open(fallback);
    } catch (IOException homeIsUnusable) {
      return open(fallback);
    }
  }

  private static Path open(Path directory) throws IOException {
    try {
      createPrivate(directory);
      if (!isPrivate(directory)) {
        // A shared directory such as /tmp gets a folder for each user.
        Path mine = directory.resolve("sunda-" + userId());
        createPrivate(mine);
        if (!isPrivate(mine) || Files.isSymbolicLink(mine)) {
          throw new IOException("another user owns or can write to " + mine);
        }
        return mine.toAbsolutePath();
      }
      return directory.toAbsolutePath();
    } catch (IOException e) {
      throw new IOException(
          "Cannot use " + directory + " as the native library cache: " + e + ADVICE, e);
    }
  }

  private static boolean isPrivate(Path directory) throws IOException {
    Map<String, Object> status = Files.readAttributes(directory, "unix:uid,mode");
    return (int) status.get("uid") == userId()
        && ((int) status.get("mode") & WRITABLE_BY_OTHERS) == 0;
  }

  private static int userId() throws IOException {
    try {
      return (int) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    } catch (IOException noProc) {
      Path mine = Files.createTempFile("sunda", null);
      try {
        return (int) Files.getAttribute(mine, "unix:uid");
      } finally {
        Files.delete(mine);
      }
    }
  }

  static void createPrivate(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Unpacker.createPrivate(directory);
    }
  }

  /** Removes what killed JVMs left half written, if the cache can be written. */
  private static void removeAbandoned(File folder) {
    File[] files = folder.listFiles();
    long cutoff = System.currentTimeMillis() - ABANDONED_AFTER_MILLIS;
    for (File file : files == null ? new File[0] : files) {
      long written = file.getName().endsWith(PARTIAL) ? file.lastModified() : 0;
      // A file gets its stamp just before it is renamed.
      if (written > 0 && written < cutoff && written != CHECKED) {
        file.delete();
      }
    }
  }
}
