package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Finds and reads the files of a class path, as JavaCPP's classes expect. */
final class Resources {
  private Resources() {}

  /** Returns a resource; if its name is relative, from the class's package or one above. */
  static URL find(Class<?> type, String name) {
    for (String folder : name.startsWith("/") ? List.of("") : foldersFrom(type)) {
      URL url = at(type, folder + name);
      if (url != null) {
        return url;
      }
    }
    return null;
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

  /** Returns the version that Maven recorded in an artifact's jar, or null. */
  static String versionOf(Class<?> type, String group, String artifact) throws IOException {
    URL url = at(type, "/META-INF/maven/" + group + "/" + artifact + "/pom.properties");
    if (url == null) {
      return null;
    }
    try (InputStream in = url.openStream()) {
      Properties recorded = new Properties();
      recorded.load(in);
      return recorded.getProperty("version");
    }
  }

  /** Does the work of {@code Loader.extractResource}. */
  static File extract(URL url, File place, String prefix, String suffix) throws IOException {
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
    copy(source, target.toAbsolutePath());
    return target.toFile();
  }

  private static void copy(Path source, Path target) throws IOException {
    if (!Files.isDirectory(source)) {
      Files.createDirectories(target.getParent());
      Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
      return;
    }
    try (var children = Files.newDirectoryStream(source)) {
      for (Path child : children) {
        copy(child, target.resolve(child.getFileName()));
      }
    }
  }
}
