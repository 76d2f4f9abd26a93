package org.sunda.internal.jni;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.tools.Logger;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Libc;

/**
 * The libraries that were loaded for JavaCPP's classes. There is no lock: loading runs static
 * initialisers, which load in turn, and the JVM already makes a second load wait for the first.
 */
public final class LoadedLibraries {
  private static final int RTLD_LAZY = 0x1;
  private static final int RTLD_GLOBAL = 0x100;

  private static final Map<String, Path> FILES = new ConcurrentHashMap<>();

  private LoadedLibraries() {}

  static Path fileOf(String key) {
    return FILES.get(key);
  }

  public static Map<String, String> all() {
    Map<String, String> all = new HashMap<>();
    FILES.forEach((key, file) -> all.put(key, file.toString()));
    return all;
  }

  /** Returns the address of a symbol in any of them, or zero. */
  public static long addressOf(String symbol) {
    return SymbolLookup.loaderLookup().find(symbol).orElse(MemorySegment.NULL).address();
  }

  @SuppressWarnings("restricted")
  static void load(LibraryName name, Path file) {
    if (FILES.containsKey(name.key())) {
      return;
    }
    new Logger().debug("Loading " + file);
    String path = file.toAbsolutePath().toString();
    if (name.isGlobal()) {
      loadGlobally(path);
    } else {
      System.load(path);
    }
    FILES.putIfAbsent(name.key(), file);
  }

  /** Loads a library so that all later ones see its symbols. */
  @SuppressWarnings("restricted")
  public static void loadGlobally(String path) {
    // The JVM's own loading says why it fails, and protects its stack guard.
    if (path.contains("/")) {
      System.load(Path.of(path).toAbsolutePath().toString());
    }
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(path).address();
      if (Downcalls.call(Libc.findOrZero("dlopen"), name, RTLD_LAZY | RTLD_GLOBAL) == 0) {
        throw new UnsatisfiedLinkError(
            "Cannot load " + path + ". Give its full path, or put its folder on LD_LIBRARY_PATH.");
      }
    }
  }
}
