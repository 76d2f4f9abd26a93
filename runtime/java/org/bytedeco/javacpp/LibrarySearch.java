package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sunda.internal.platform.Lists;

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
    // A jar with an extension, such as linux-x86_64-gpu, wins over the plain one.
    List<String> extensions = new ArrayList<>(Lists.reversed(settings.get("platform.extension")));
    extensions.add("");
    for (String extension : extensions) {
      for (String parent : parents) {
        String platform = settings.getProperty("platform") + extension;
        resourceFolders.add(parent + (parent.endsWith("/") ? "" : "/") + platform + "/");
      }
    }
    paths.addAll(settings.get("platform.preloadpath"));
    paths.addAll(settings.get("platform.linkpath"));
    paths.addAll(List.of(System.getProperty("java.library.path", "").split(File.pathSeparator)));
    paths.remove("");
  }

  /** Returns where the first of these files is, or null. */
  URL find(List<String> files) throws IOException {
    URL found = isPathsFirst ? inPaths(files) : inResources(files);
    return found != null ? found : isPathsFirst ? inResources(files) : inPaths(files);
  }

  private URL inResources(List<String> files) {
    for (String file : files) {
      for (String folder : resourceFolders) {
        URL url = Resources.at(type, folder + file);
        if (url != null) {
          return url;
        }
      }
    }
    return null;
  }

  private URL inPaths(List<String> files) throws IOException {
    for (String file : files) {
      for (String folder : paths) {
        // A Path would refuse some of what PATH has on Windows.
        File path = new File(folder, file);
        if (path.isFile()) {
          return path.toPath().toUri().toURL();
        }
      }
    }
    return null;
  }
}
