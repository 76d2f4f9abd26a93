package org.sunda.internal.call;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import org.bytedeco.javacpp.Loader;
import org.sunda.internal.Downcalls;
import org.sunda.internal.FirstCalls;
import org.sunda.internal.NativeCache;

/** Loads a binding's native library, and refuses one that does not match. */
final class NativeLibraries {
  /** The version of the interface to generated code. This runtime serves no other. */
  private static final int VERSION = 2;

  private NativeLibraries() {}

  @SuppressWarnings("restricted")
  static Services open(Class<?> anchor, String file, int version, long fingerprint) {
    if (version > VERSION) {
      throw new UnsatisfiedLinkError(anchor.getPackageName() + NativeCache.TOO_NEW);
    }
    if (version < VERSION) {
      throw new UnsatisfiedLinkError(
          anchor.getPackageName()
              + " was made by an older Sunda than this runtime. Run `sunda build` again.");
    }
    Path path = NativeCache.unpack(anchor, Loader.getPlatform() + "/" + file);
    SymbolLookup symbols;
    try {
      symbols = SymbolLookup.libraryLookup(path, Arena.global());
    } catch (IllegalArgumentException e) {
      throw explain(path, e);
    }
    long table = symbols.findOrThrow("sunda_table").address();
    Services services = new Services(table, anchor.getClassLoader());
    if (services.fingerprint() != fingerprint) {
      throw new UnsatisfiedLinkError(
          file
              + " does not come from the same build as the classes of "
              + anchor.getPackageName()
              + ". Keep one version of this binding on the class path.");
    }
    FirstCalls.connect(path, symbols, services.takeFailure());
    // Linking this call later, between a failed thunk and its fetch, could block.
    Failures.throwIfAny(Downcalls.call(services.takeFailure()), services);
    return services;
  }

  /** The lookup does not say why it failed, but {@code System.load} has the loader's own words. */
  @SuppressWarnings("restricted")
  private static UnsatisfiedLinkError explain(Path path, RuntimeException failure) {
    String cause = failure.getMessage();
    try {
      System.load(path.toString());
    } catch (UnsatisfiedLinkError e) {
      cause = e.getMessage();
    }
    return new UnsatisfiedLinkError(cause + ". " + adviceFor(cause, path));
  }

  private static String adviceFor(String cause, Path library) {
    if (cause.contains("version `GLIBC_")) {
      return "This system's C library is older than the one that the binding was built for. Build"
          + " the binding on the oldest system that must run it.";
    }
    boolean isOtherVersion = cause.contains("undefined symbol") || cause.contains("version `");
    if (isOtherVersion && NativeCache.isBundled(library)) {
      return "A process has only the first library of each name that it loads, and this one has"
          + " another version of one that the jar bundles. Start Java with LD_PRELOAD set to the"
          + " jar's copy, in "
          + library.getParent()
          + ".";
    }
    if (cause.contains("version `GLIBCXX_") || cause.contains("version `CXXABI_")) {
      return "That libstdc++ is too old for this binding. A process has only the first copy that"
          + " it loads, often the JVM's own: start Java with LD_PRELOAD set to a newer"
          + " libstdc++.so.6, such as the one that the C++ library came with.";
    }
    if (isOtherVersion) {
      return "A library is not the version that this binding was built with. Put that version"
          + " first on LD_LIBRARY_PATH, or build the binding again.";
    }
    if (cause.contains("failed to map segment")) {
      return "Its folder may be mounted noexec: set -Dorg.bytedeco.javacpp.cachedir to another.";
    }
    return "Install the library that it names, or put its folder on LD_LIBRARY_PATH.";
  }
}
