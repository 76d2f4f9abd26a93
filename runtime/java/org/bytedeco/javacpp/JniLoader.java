package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.Lists;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.SecondRuntime;
import org.sunda.internal.platform.Settings;

/**
 * Loads the JNI library of a class that JavaCPP built. A program that has only Sunda's bindings
 * never loads this class.
 */
final class JniLoader {
  /** What a class that only inherits {@code presets.javacpp} names. This runtime stands for it. */
  private static final String RUNTIME_LIBRARY = "jnijavacpp";

  private JniLoader() {}

  /**
   * Returns the path of the class's library, or of its program if it stands for one.
   *
   * @param program which of several, or null for the first
   * @return null if the class has neither
   */
  static String load(Class<?> type, Properties platform, boolean isPathsFirst, String program) {
    ClassProperties settings = Loader.loadProperties(type, platform, true);
    boolean isProgram = !settings.get("platform.executable").isEmpty();
    if (program != null && !isProgram) {
      throw new IllegalArgumentException(type.getName() + " stands for no program.");
    }
    if (!isProgram) {
      initializeGlobals(type, settings);
      if (!settings.isLoaded()) {
        return null;
      }
      Class<?> anchor = SundaBindings.anchorFor(type, settings);
      if (anchor != null) {
        return NativeCache.libraryOf(anchor);
      }
    }
    SecondRuntime.warnIfPresent();
    try {
      Path file =
          isProgram
              ? unpackPrograms(type, settings, isPathsFirst, program)
              : loadLibrary(type, settings, isPathsFirst);
      return file == null ? null : file.toString();
    } catch (IOException e) {
      throw cannotUnpack(e);
    }
  }

  static UnsatisfiedLinkError cannotUnpack(IOException cause) {
    UnsatisfiedLinkError error = new UnsatisfiedLinkError(cause.getMessage());
    error.initCause(cause);
    return error;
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
    LibraryName name = LibraryName.parse(settings.getProperty("platform.library", ""), settings);
    Path loaded = LoadedLibraries.fileOf(name.key());
    if (loaded != null) {
      return loaded;
    }
    LibrarySearch search = new LibrarySearch(type, settings, isPathsFirst);
    boolean isNeeded =
        !name.files().isEmpty()
            && (!name.key().equals(RUNTIME_LIBRARY) || SundaBindings.hasNativeMethods(type));
    List<URL> urls = isNeeded ? search.find(name.files()) : List.of();
    if (isNeeded && urls.isEmpty()) {
      throw missing(type, settings, name.files().get(0));
    }
    LibraryDependencies dependencies = new LibraryDependencies(settings, search);
    List<UnsatisfiedLinkError> earlier = dependencies.load();
    List<UnsatisfiedLinkError> failures = new ArrayList<>();
    Path file = null;
    // One for a GPU may need what this machine lacks, and then the plain one serves.
    for (URL url : urls) {
      file = LoadedLibraries.ownCopyOf(dependencies.unpackLibrary(url));
      if (LoadedLibraries.tryLoad(name, file, failures)) {
        return file;
      }
    }
    if (isNeeded) {
      throw explain(type, file, failures.get(0), earlier);
    }
    return null;
  }

  /** It unpacks them all, since one may run another. Some exist only on some platforms. */
  private static Path unpackPrograms(
      Class<?> type, ClassProperties settings, boolean isPathsFirst, String wanted)
      throws IOException {
    List<String> programs = settings.get("platform.executable");
    if (wanted != null && !programs.contains(wanted)) {
      throw new IllegalArgumentException(
          type.getName() + " has no program " + wanted + ". It has " + programs + ".");
    }
    LibrarySearch search = new LibrarySearch(type, settings, isPathsFirst);
    LibraryDependencies dependencies = new LibraryDependencies(settings, search);
    Path chosen = null;
    for (String program : programs) {
      List<URL> urls = search.find(filesOf(program, settings));
      Path file = urls.isEmpty() ? null : dependencies.unpackProgram(urls.get(0));
      if (chosen == null && (wanted == null || wanted.equals(program))) {
        chosen = file;
      }
    }
    if (chosen == null) {
      String program = wanted == null ? programs.get(0) : wanted;
      throw missing(type, settings, Lists.last(filesOf(program, settings)));
    }
    return chosen;
  }

  /** What follows a {@code #} is only another name for it. */
  private static List<String> filesOf(String program, ClassProperties settings) {
    String file = program.replaceFirst("#.*", "") + Host.SYSTEM.programSuffix();
    List<String> files = new ArrayList<>();
    for (String folder : settings.get("platform.executablepath")) {
      files.add(folder + (folder.endsWith("/") ? "" : "/") + file);
    }
    files.add(file);
    return files;
  }

  private static UnsatisfiedLinkError missing(
      Class<?> type, ClassProperties settings, String file) {
    String start = type.getName() + " needs " + file + ", which is ";
    for (String setting : List.of("findLibraries", "cacheLibraries")) {
      if (Settings.isOff(setting)) {
        return new UnsatisfiedLinkError(
            (start + "not on java.library.path. Put it there, or leave out -D")
                + (Settings.PREFIX + setting + "=false, so that it can come from a jar."));
      }
    }
    return new UnsatisfiedLinkError(
        (start + "neither on the class path nor on java.library.path. Add the jar with")
            + " its native code: the same artifact as its classes, with the classifier "
            + (settings.getProperty("platform") + "."));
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
