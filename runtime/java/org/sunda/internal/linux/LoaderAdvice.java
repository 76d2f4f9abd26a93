package org.sunda.internal.linux;

import java.io.IOException;
import java.nio.file.Path;
import org.sunda.internal.platform.NativeCache;

/** Says what to do about a library that the system's loader has refused. */
final class LoaderAdvice {
  private LoaderAdvice() {}

  static String of(UnsatisfiedLinkError failure, Path library) {
    String cause = failure.getMessage();
    if (cause.contains("version `GLIBC_")) {
      return "This system's C library is older than the one that the binding was built for. Build"
          + " the binding on the oldest system that must run it.";
    }
    if (cause.contains("version `GLIBCXX_") || cause.contains("version `CXXABI_")) {
      return "That libstdc++ is too old for this binding. A process has only the first copy that"
          + " it loads, often the JVM's own: start Java with LD_PRELOAD set to a newer"
          + " libstdc++.so.6, such as the one "
          + (NativeCache.isBundled(library)
              ? "in " + library.getParent()
              : "that the C++ library came with")
          + ".";
    }
    if (cause.contains("undefined symbol") || cause.contains("version `")) {
      return "A library is not the version that this binding was built with. Put that version"
          + " first on LD_LIBRARY_PATH, or build the binding again.";
    }
    if (cause.contains("executable stack")) {
      return "This system refuses such a library, and it is not where it was when the binding was"
          + " built, or is on LD_LIBRARY_PATH. Build the binding again, or with --bundle.";
    }
    if (cause.contains("failed to map segment")) {
      return "Its folder may be mounted noexec: set -Dorg.bytedeco.javacpp.cachedir to another.";
    }
    return "Install the library that it names, or put its folder on LD_LIBRARY_PATH.";
  }

  static String ofCopying(IOException failure) {
    return "Nor can the libraries be copied to ask for no executable stack: "
        + failure
        + NativeCache.ADVICE;
  }
}
