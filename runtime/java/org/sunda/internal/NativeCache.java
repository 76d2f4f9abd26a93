package org.sunda.internal;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;

/**
 * Unpacks native libraries from jars, into a directory that only this user can write.
 *
 * <p>A file's folder is named by its size and CRC-32, which the jar's index gives for free. The
 * checksum catches a damaged file; it is the directory's permissions that keep other users out.
 */
public final class NativeCache {
  private static final int WRITABLE_BY_OTHERS = 0022;
  private static final long ABANDONED_AFTER_MILLIS = 60 * 60 * 1000;
  private static final String PARTIAL = ".partial";
  private static final String ADVICE =
      ". Set -D" + Settings.PREFIX + "cachedir to a directory of your own with free space.";

  private static final Map<String, String> LIBRARY_BY_PACKAGE = new ConcurrentHashMap<>();

  private NativeCache() {}

  /**
   * Returns an intact copy of a resource, named as for {@link Class#getResource}.
   *
   * @throws UnsatisfiedLinkError if the resource is missing or the cache cannot be used
   */
  public static Path unpack(Class<?> anchor, String resource) {
    URL url = anchor.getResource(resource);
    if (url == null) {
      throw new UnsatisfiedLinkError(
          (resource + " is not on the class path of " + anchor.getName())
              + ". Add the jar that holds the native library for this platform.");
    }
    try {
      Path library = unpack(url, resource.substring(resource.lastIndexOf('/') + 1));
      LIBRARY_BY_PACKAGE.put(anchor.getPackageName(), library.toString());
      return library;
    } catch (IOException e) {
      UnsatisfiedLinkError error = new UnsatisfiedLinkError(e.getMessage());
      error.initCause(e);
      throw error;
    }
  }

  /** Returns the library last unpacked for the package of {@code type} or one above, or null. */
  public static String libraryOf(Class<?> type) {
    String name = type.getPackageName();
    while (!LIBRARY_BY_PACKAGE.containsKey(name) && name.contains(".")) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return LIBRARY_BY_PACKAGE.get(name);
  }

  /** Returns an intact copy of what {@code url} holds, as a file called {@code name}. */
  public static Path unpack(URL url, String name) throws IOException {
    String key = keyOf(url);
    Path root = directory();
    Path folder = root.resolve(key);
    Path file = folder.resolve(name);
    removeAbandoned(folder.toFile());
    if (isIntact(file.toFile(), key)) {
      return file;
    }
    try {
      createPrivate(folder);
      write(url, file, key);
    } catch (IOException e) {
      throw new IOException("Cannot unpack " + url + " into " + root + ": " + e + ADVICE, e);
    }
    return file;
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
    return (int) Files.getAttribute(directory, "unix:uid") == userId()
        && ((int) Files.getAttribute(directory, "unix:mode") & WRITABLE_BY_OTHERS) == 0;
  }

  private static int userId() {
    // Shares the one-word handle that every program needs anyway; the argument is ignored.
    return (int) Downcalls.call(Libc.GETEUID.address(), 0);
  }

  private static void createPrivate(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(
          directory,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
  }

  /** Writes under another name and renames, so that no JVM ever sees part of a file. */
  private static void write(URL url, Path file, String key) throws IOException {
    String writer = Long.toHexString(System.nanoTime()) + "-" + Thread.currentThread().threadId();
    Path partial = Files.createFile(file.resolveSibling(writer + PARTIAL));
    try {
      try (InputStream in = url.openStream();
          OutputStream out = Files.newOutputStream(partial)) {
        if (!copy(in, out).equals(key)) {
          throw new IOException("it does not match its checksum, so the jar is damaged");
        }
      }
      Files.setPosixFilePermissions(partial, PosixFilePermissions.fromString("rwx------"));
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Removes what killed JVMs left half written, if the cache can be written. */
  private static void removeAbandoned(File folder) {
    File[] files = folder.listFiles();
    long cutoff = System.currentTimeMillis() - ABANDONED_AFTER_MILLIS;
    for (File file : files == null ? new File[0] : files) {
      if (file.getName().endsWith(PARTIAL)
          && file.lastModified() > 0
          && file.lastModified() < cutoff) {
        file.delete();
      }
    }
  }

  private static boolean isIntact(File file, String key) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      return copy(in, null).equals(key);
    } catch (FileNotFoundException notUnpackedYet) {
      return false;
    }
  }

  private static String keyOf(URL url) throws IOException {
    if (url.openConnection() instanceof JarURLConnection jar) {
      ZipEntry entry = jar.getJarEntry();
      if (entry != null && entry.getCrc() >= 0 && entry.getSize() >= 0) {
        return key(entry.getSize(), entry.getCrc());
      }
    }
    try (InputStream in = url.openStream()) {
      return copy(in, null);
    }
  }

  /** Reads everything, writes it to {@code outOrNull}, and returns its key. */
  private static String copy(InputStream in, OutputStream outOrNull) throws IOException {
    CRC32 crc = new CRC32();
    long size = 0;
    byte[] chunk = new byte[1 << 16];
    for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
      crc.update(chunk, 0, read);
      size += read;
      if (outOrNull != null) {
        outOrNull.write(chunk, 0, read);
      }
    }
    return key(size, crc.getValue());
  }

  private static String key(long size, long crc) {
    return size + "-" + Long.toHexString(crc);
  }
}
