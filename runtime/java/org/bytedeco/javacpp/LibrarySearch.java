package org.bytedeco.javacpp;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sunda.internal.platform.Lists;
import org.sunda.internal.platform.Settings;

/** Finds the native files of one class: on its class path, or in the folders that it names. */
final class LibrarySearch {
  private final Class<?> type;
  private final boolean isPathsFirst;
  private final Set<String> resourceFolders = new LinkedHashSet<>();
  private final Set<String> paths = new LinkedHashSet<>();

  LibrarySearch(Class<?> type, ClassProperties settings, boolean isPathsFirst) {
    this.type = type;
    this.isPathsFirst = isPathsFirst;
    Set<String> parents = new LinkedHashSet<>(settings.get("platform.preloadresource"));
    parents.addAll(settings.get("platform.linkresource"));
    parents.addAll(Resources.foldersFrom(type));
    for (Class<?> preset : Lists.reversed(settings.getInheritedClasses())) {
      parents.addAll(Resources.foldersFrom(preset));
    }
    String libraryPath = settings.getProperty("platform.library.path", "");
    if (!libraryPath.isEmpty()) {
      resourceFolders.add(("/" + libraryPath + "/").replace("//", "/"));
    }
    // A jar with an extension, such as linux-x86_64-gpu, wins over the plain one.
    List<String> extensions = new ArrayList<>(Lists.reversed(settings.get("platform.extension")));
    extensions.add("");
    for (String extension : extensions) {
      for (String parent : parents) {
        String platform = settings.getProperty("platform") + extension;
        resourceFolders.add(parent + (parent.endsWith("/") ? "" : "/") + platform + "/");
      }
    }
    if (Settings.isOff("findLibraries")) {
      resourceFolders.clear();
    } else {
      paths.addAll(settings.get("platform.preloadpath"));
      paths.addAll(settings.get("platform.linkpath"));
    }
    paths.addAll(jvmPaths());
  }

  /**
   * Returns where {@code System.loadLibrary} looks. An image from jlink has its own in the last.
   */
  static List<String> jvmPaths() {
    List<String> folders = new ArrayList<>();
    for (String property : List.of("java.library.path", "sun.boot.library.path")) {
      folders.addAll(List.of(System.getProperty(property, "").split(File.pathSeparator)));
    }
    return folders;
  }

  /** Returns all that there are of these files, best first. */
  List<URL> find(List<String> files) {
    List<URL> found = new ArrayList<>(inResources(files));
    found.addAll(isPathsFirst ? 0 : found.size(), inPaths(files, paths));
    return found;
  }

  private List<URL> inResources(List<String> files) {
    boolean mayUnpack = !Settings.isOff("cacheLibraries");
    List<URL> found = new ArrayList<>();
    for (String file : files) {
      for (String folder : resourceFolders) {
        URL url = Resources.at(type, folder + file);
        if (url != null && (mayUnpack || UnpackedJars.isFile(url))) {
          found.add(url);
        }
      }
    }
    return found;
  }

  static List<URL> inPaths(List<String> files, Collection<String> folders) {
    List<URL> found = new ArrayList<>();
    for (String file : files) {
      // A Path would refuse some of what PATH has on Windows.
      List<File> places =
          new File(file).isAbsolute()
              ? List.of(new File(file))
              : folders.stream()
                  .filter(folder -> !folder.isEmpty())
                  .map(folder -> new File(folder, file))
                  .toList();
      for (File place : places) {
        if (place.isFile()) {
          found.add(urlOf(place));
        }
      }
    }
    return found;
  }

  private static URL urlOf(File file) {
    try {
      return file.toPath().toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
