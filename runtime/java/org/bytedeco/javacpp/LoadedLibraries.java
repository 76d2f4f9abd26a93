package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.tools.Logger;
import org.sunda.internal.platform.Host;

/**
 * The libraries that were loaded for JavaCPP's classes. There is no lock: loading runs static
 * initialisers, which load in turn, and the JVM already makes a second load wait for the first.
 */
final class LoadedLibraries {
  private static final Logger LOGGER = Logger.create(Loader.class);
  private static final Map<String, Path> FILES = new ConcurrentHashMap<>();
  private static final Set<String> CLAIMS = new HashSet<>();

  private LoadedLibraries() {}

  static Path fileOf(String key) {
    return FILES.get(key);
  }

  static Map<String, String> all() {
    Map<String, String> all = new HashMap<>();
    FILES.forEach((key, file) -> all.put(key, file.toString()));
    return all;
  }

  static Collection<Path> files() {
    return FILES.values();
  }

  /**
   * Returns the file, or a copy if a runtime in another class loader has it. JNI code serves only
   * the classes of one.
   */
  static Path ownCopyOf(Path file) throws IOException {
    Path own = file;
    for (int copy = 2; !claim(own); copy++) {
      own =
          UnpackedJars.unpack(
              file.toUri().toURL(), file + " copies", copy + "-" + file.getFileName());
    }
    return own;
  }

  /** Interned strings are what all runtimes in a JVM share. A claim ends with its runtime. */
  private static synchronized boolean claim(Path file) {
    String claim = "Sunda loads " + file.toAbsolutePath();
    return CLAIMS.contains(claim) || (claim.intern() == claim && CLAIMS.add(claim));
  }

  /** Returns whether the library is now loaded. If not, it adds the reason to {@code failures}. */
  static boolean tryLoad(LibraryName name, Path file, List<UnsatisfiedLinkError> failures) {
    try {
      load(name, file);
      return true;
    } catch (UnsatisfiedLinkError e) {
      failures.add(e);
      return false;
    }
  }

  @SuppressWarnings("restricted")
  private static void load(LibraryName name, Path file) {
    if (FILES.containsKey(name.key())) {
      return;
    }
    if (LOGGER.isDebugEnabled()) {
      LOGGER.debug("Loading " + file);
    }
    String path = file.toAbsolutePath().toString();
    boolean isOwn = claim(file);
    try {
      if (name.isGlobal()) {
        loadGlobally(path);
      } else {
        System.load(path);
      }
    } catch (UnsatisfiedLinkError e) {
      // The JVM refuses what another class loader has, but it is in the process all the same.
      if (isOwn) {
        throw e;
      }
    }
    FILES.putIfAbsent(name.key(), file);
  }

  /** Loads a library so that all later ones see its symbols. */
  @SuppressWarnings("restricted")
  static void loadGlobally(String path) {
    // The JVM's own loading says why it fails, and protects its stack guard.
    if (path.contains("/") || path.contains(File.separator)) {
      System.load(Path.of(path).toAbsolutePath().toString());
    }
    if (!Host.SYSTEM.loadGlobally(path)) {
      throw new UnsatisfiedLinkError(
          "Cannot load "
              + path
              + ". Give its full path, or put its folder on "
              + Host.SYSTEM.libraryPathVariable()
              + ".");
    }
  }
}
