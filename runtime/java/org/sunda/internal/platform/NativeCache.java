package org.sunda.internal.platform;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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
  public static final long CHECKED = 946_684_800_000L;

  /** A folder's modification time says when it was last used, to within this. */
  static final long FRESH_MILLIS = 60 * 60 * 1000;

  /** Ends the name of a file that is not to be used. One that is left over gets removed. */
  public static final String PARTIAL = ".partial";

  public static final String ADVICE =
      ". Set -D" + Settings.PREFIX + "cachedir to a directory of your own with free space.";

  private static final long ABANDONED_AFTER_MILLIS = 60 * 60 * 1000;

  private static final Map<String, String> LIBRARY_BY_PACKAGE = new ConcurrentHashMap<>();
  private static final List<String> CLAIMS = new ArrayList<>();

  private NativeCache() {}

  /**
   * Returns an intact copy of a library for {@code System.load}, named as for {@link
   * Class#getResource}. No other caller in this JVM has been given the same file.
   *
   * @throws UnsatisfiedLinkError if the resource is missing or the cache cannot be used
   */
  public static Path unpack(Class<?> anchor, String resource) {
    Path library = unpack(anchor, resource, true);
    if (library == null) {
      throw new UnsatisfiedLinkError(
          (resource + " is not on the class path of " + anchor.getName())
              + ". Add the jar that holds the native library for this platform.");
    }
    return library;
  }

  /** The same for a binding's, beside whatever is bundled with it. It is null if missing. */
  public static Path unpackBinding(Class<?> anchor, String resource) {
    return unpack(anchor, resource, false);
  }

  private static Path unpack(Class<?> anchor, String resource, boolean isForJvm) {
    String name =
        resource.startsWith("/")
            ? resource.substring(1)
            : anchor.getPackageName().replace('.', '/') + "/" + resource;
    Path library;
    try {
      library = findAndUnpack(anchor, name, isForJvm);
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

  private static Path findAndUnpack(Class<?> anchor, String name, boolean isForJvm)
      throws IOException {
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
    if (library == null) {
      return null;
    }
    Path cache = directory();
    if (isForJvm && !Host.SYSTEM.canJvmLoadFrom(cache)) {
      cache = usualDirectory();
    }
    // A later binding may ask for it by this name, which no other library must then have.
    String own = !isForJvm && Host.SYSTEM.importsByFileName() ? library.key() + "-" + file : file;
    return ensure(library, claim(noteUse(cache.resolve(library.key())), own));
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

  /** Whether a library that {@link #unpackBinding} returned is part of a bundle. */
  public static boolean isBundled(Path library) {
    return library.getParent().getFileName().toString().startsWith(Bundle.FOLDER_PREFIX);
  }

  /** Returns the library last unpacked for the package of {@code type} or one above, or null. */
  public static String libraryOf(Class<?> type) {
    for (String name = Rewritten.anchorOf(type).getPackageName();
        ;
        name = name.substring(0, name.lastIndexOf('.'))) {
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

  /** The same for a place whose name says nothing of its content, which is read each time. */
  public static Path unpackAndCompare(URL url, Path file) throws IOException {
    Unpacker.restore(Resource.at(url), file);
    return file;
  }

  /** Removes what it has unpacked, but for the given files, bundles and what others hold. */
  public static void clear(Collection<Path> inUse) throws IOException {
    CachePruner.clear(directory(), inUse);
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

  /** Returns a folder for libraries that belong together, which stays while this process lives. */
  public static Path holdFolder(UUID key) throws IOException {
    Path folder = directory().resolve(Bundle.FOLDER_PREFIX + key);
    hold(folder);
    createPrivate(folder);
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
    return usualDirectory();
  }

  /** Services and containers often have no home, or a read-only one. */
  private static Path usualDirectory() throws IOException {
    List<Path> places = Host.SYSTEM.cachePlaces();
    for (int i = 0; i < places.size() - 1; i++) {
      try {
        Path opened = open(places.get(i));
        if (Files.isWritable(opened)) {
          return opened;
        }
      } catch (IOException isUnusable) {
        continue;
      }
    }
    return open(places.get(places.size() - 1));
  }

  private static Path open(Path directory) throws IOException {
    try {
      createPrivate(directory);
      if (!Host.SYSTEM.isPrivate(directory)) {
        // A shared directory such as /tmp gets a folder for each user.
        Path mine = directory.resolve("sunda-" + Host.SYSTEM.userId());
        createPrivate(mine);
        if (!Host.SYSTEM.isPrivate(mine) || isLink(mine)) {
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

  /** To Java, a junction on Windows is a folder that is also something other. */
  private static boolean isLink(Path folder) throws IOException {
    BasicFileAttributes status =
        Files.readAttributes(folder, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return status.isSymbolicLink() || status.isOther();
  }

  public static void createPrivate(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Host.SYSTEM.createPrivate(directory);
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
