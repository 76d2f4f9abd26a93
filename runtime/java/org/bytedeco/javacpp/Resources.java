package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds and reads the files of a class path, as JavaCPP's classes expect. */
final class Resources {
  private Resources() {}

  /** Does the work of {@code Loader.findResources}. */
  static List<URL> findAll(Class<?> type, String name) throws IOException {
    ClassLoader own = type.getClassLoader();
    ClassLoader loader = own != null ? own : ClassLoader.getSystemClassLoader();
    for (String folder : name.startsWith("/") ? List.of("") : foldersFrom(type)) {
      String path = (folder + name).replaceAll("/+", "/").substring(1);
      // A URL's own equals would look up its host.
      Map<String, URL> urls = new LinkedHashMap<>();
      for (URL url : Collections.list(loader.getResources(path))) {
        urls.putIfAbsent(url.toString(), url);
      }
      // Some class loaders can find a resource, but cannot list them.
      URL only = urls.isEmpty() ? loader.getResource(path) : null;
      if (only != null || !urls.isEmpty()) {
        return only != null ? List.of(only) : List.copyOf(urls.values());
      }
    }
    return List.of();
  }

  /** Asks the class's loader, since a named module would only look in itself. */
  static URL at(Class<?> type, String absoluteName) {
    ClassLoader loader = type.getClassLoader();
    return loader == null
        ? type.getResource(absoluteName)
        : loader.getResource(absoluteName.substring(1));
  }

  /** Returns {@code a/b/} for a class of the package {@code a.b}. */
  static String folderOf(Class<?> type) {
    String name = type.getName();
    return name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/');
  }

  /** Returns {@code /a/b/}, {@code /a/} and {@code /} for a class of the package {@code a.b}. */
  static List<String> foldersFrom(Class<?> type) {
    String folder = "/" + folderOf(type);
    List<String> folders = new ArrayList<>();
    for (int end = folder.length() - 1; end >= 0; end = folder.lastIndexOf('/', end - 1)) {
      folders.add(folder.substring(0, end + 1));
    }
    return folders;
  }

  /** Does the work of {@code Loader.extractResource}. */
  static File extract(URL url, File place, String prefix, String suffix, boolean keepsSame)
      throws IOException {
    Path source = UnpackedJars.fileOrFolder(url);
    Path target;
    if (prefix != null || suffix != null) {
      Path folder = place != null ? place.toPath() : Path.of(System.getProperty("java.io.tmpdir"));
      target =
          Files.isDirectory(source)
              ? Files.createTempDirectory(folder, prefix)
              : Files.createTempFile(folder, prefix, suffix);
    } else if (place == null) {
      target = Files.createTempDirectory("sunda").resolve(source.getFileName());
    } else {
      target = place.isDirectory() ? place.toPath().resolve(source.getFileName()) : place.toPath();
    }
    Folders.copy(source, target.toAbsolutePath(), keepsSame);
    return target.toFile();
  }
}
