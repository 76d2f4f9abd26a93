package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.SecondRuntime;

/**
 * Loads the JNI library of a class that JavaCPP built. A program that has only Sunda's bindings
 * never loads this class.
 */
final class JniLoader {
  private JniLoader() {}

  /**
   * Returns the path of the class's library, or of its program if it stands for one.
   *
   * @param program which of several, or null for the first
   * @return null if the class has neither
   */
  static String load(Class<?> type, Properties platform, boolean isPathsFirst, String program) {
    ClassProperties settings = Loader.loadProperties(type, platform, true);
    if (!settings.isLoaded()) {
      initializeGlobals(type, settings);
      return null;
    }
    SecondRuntime.warnIfPresent();
    try {
      Path file =
          settings.get("platform.executable").isEmpty()
              ? loadLibrary(type, settings, isPathsFirst)
              : unpackPrograms(type, settings, isPathsFirst, program);
      return file == null ? null : file.toString();
    } catch (IOException e) {
      UnsatisfiedLinkError error = new UnsatisfiedLinkError(e.getMessage());
      error.initCause(e);
      throw error;
    }
  }

  /** Each loads its own library, so those of inherited presets come first. */
  private static void initializeGlobals(Class<?> type, ClassProperties settings) {
    for (String global : settings.get("global")) {
      try {
        Class.forName(global, true, type.getClassLoader());
      } catch (ClassNotFoundException expected) {
        // A preset that has only a target may name a package by it.
      }
    }
  }

  private static Path loadLibrary(Class<?> type, ClassProperties settings, boolean isPathsFirst)
      throws IOException {
    initializeGlobals(type, settings);
    LibraryName name = LibraryName.parse(settings.getProperty("platform.library", ""));
    Path loaded = LoadedLibraries.fileOf(name.key());
    if (loaded != null) {
      return loaded;
    }
    LibrarySearch search = new LibrarySearch(type, settings, isPathsFirst);
    URL url = name.files().isEmpty() ? null : require(type, settings, search, name.files());
    LibraryDependencies dependencies = new LibraryDependencies(settings, search);
    List<UnsatisfiedLinkError> failures = dependencies.load();
    if (url == null) {
      return null;
    }
    Path file = dependencies.unpackLibrary(url);
    try {
      LoadedLibraries.load(name, file);
    } catch (UnsatisfiedLinkError e) {
      throw explain(type, file, e, failures);
    }
    return file;
  }

  private static Path unpackPrograms(
      Class<?> type, ClassProperties settings, boolean isPathsFirst, String wanted)
      throws IOException {
    List<String> programs = settings.get("platform.executable");
    String chosen = wanted == null ? programs.get(0) : wanted;
    if (!programs.contains(chosen)) {
      throw new IllegalArgumentException(
          type.getName() + " has no program " + chosen + ". It has " + programs + ".");
    }
    String file = chosen + Host.SYSTEM.programSuffix();
    List<String> files = new ArrayList<>();
    for (String folder : settings.get("platform.executablepath")) {
      files.add(folder + (folder.endsWith("/") ? "" : "/") + file);
    }
    files.add(file);
    LibrarySearch search = new LibrarySearch(type, settings, isPathsFirst);
    URL url = require(type, settings, search, files);
    return new LibraryDependencies(settings, search).unpackProgram(url);
  }

  private static URL require(
      Class<?> type, ClassProperties settings, LibrarySearch search, List<String> files)
      throws IOException {
    URL url = search.find(files);
    if (url == null) {
      throw new UnsatisfiedLinkError(
          (type.getName() + " needs " + files.get(0))
              + ", which is neither on the class path nor on java.library.path. Add the jar with"
              + " its native code: the same artifact as its classes, with the classifier "
              + (settings.getProperty("platform") + "."));
    }
    return url;
  }

  /** The system names the library that it could not find, which may be one that failed to load. */
  private static UnsatisfiedLinkError explain(
      Class<?> type, Path file, UnsatisfiedLinkError failure, List<UnsatisfiedLinkError> earlier) {
    StringBuilder text = new StringBuilder("Cannot load the library of " + type.getName() + ": ");
    text.append(failure.getMessage()).append(". ");
    if (!earlier.isEmpty()) {
      text.append("Before that: ").append(earlier.get(0).getMessage()).append(". ");
    }
    if (Host.SYSTEM.canJvmLoadFrom(file.getParent())) {
      text.append(
          "Install the library that it names, or put the folder of a version that fits on ");
      text.append(Host.SYSTEM.libraryPathVariable()).append('.');
    } else {
      text.append("The JVM loads only from a folder whose name is in the system's code page");
      text.append(NativeCache.ADVICE);
    }
    UnsatisfiedLinkError error = new UnsatisfiedLinkError(text.toString());
    error.initCause(failure);
    earlier.forEach(error::addSuppressed);
    return error;
  }
}
