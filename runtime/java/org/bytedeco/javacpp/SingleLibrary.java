package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sunda.internal.platform.Settings;

/** Does the work of {@code Loader.loadLibrary}: a library that the caller names, and no preset. */
final class SingleLibrary {
  private SingleLibrary() {}

  static URL[] find(Class<?> type, String entry) {
    try {
      URL[] named = Loader.findResources(type, entry);
      return named.length > 0
          ? named
          : Loader.findLibrary(type, new ClassProperties(Loader.loadProperties()), entry);
    } catch (IOException e) {
      throw JniLoader.cannotUnpack(e);
    }
  }

  static String load(URL[] given, String entry, String[] neighbours) {
    LibraryName name = LibraryName.parse(entry, null);
    Path loaded = LoadedLibraries.fileOf(name.key());
    if (loaded != null || name.files().isEmpty()) {
      return loaded == null ? null : loaded.toString();
    }
    List<URL> urls = new ArrayList<>(List.of(given));
    urls.addAll(LibrarySearch.inPaths(name.files(), LibrarySearch.jvmPaths()));
    if (Settings.isOff("cacheLibraries")) {
      urls.removeIf(url -> !UnpackedJars.isFile(url));
    }
    List<UnsatisfiedLinkError> failures = new ArrayList<>();
    for (URL url : urls) {
      Path file = unpack(url, neighbours);
      if (LoadedLibraries.tryLoad(name, file, failures)) {
        return file.toString();
      }
    }
    throw failures.isEmpty()
        ? new UnsatisfiedLinkError(
            name.files().get(0) + " is neither on the class path nor on java.library.path.")
        : failures.get(0);
  }

  private static Path unpack(URL url, String[] neighbours) {
    Map<String, Path> links = new TreeMap<>();
    for (String neighbour : neighbours == null ? new String[0] : neighbours) {
      if (neighbour != null) {
        Path file = Path.of(neighbour).toAbsolutePath();
        links.put(file.getFileName().toString(), file);
      }
    }
    try {
      return links.isEmpty() || UnpackedJars.isFile(url)
          ? UnpackedJars.file(url)
          : LibraryLinks.beside(url, links);
    } catch (IOException e) {
      throw JniLoader.cannotUnpack(e);
    }
  }
}
