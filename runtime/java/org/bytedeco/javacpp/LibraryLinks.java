package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.bytedeco.javacpp.tools.Logger;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.Lists;
import org.sunda.internal.platform.Settings;
import org.sunda.internal.platform.Unpacker;

/** Gives libraries the other names, and the other places, in which native code looks for them. */
final class LibraryLinks {
  private LibraryLinks() {}

  /**
   * Returns a copy of a file in a folder that has these links too. The folder is named by them, so
   * that processes with other settings have other folders.
   */
  static Path beside(URL url, Map<String, Path> links) throws IOException {
    Path original = UnpackedJars.file(url);
    Path copy = UnpackedJars.unpack(url, original + " " + links, original.getFileName().toString());
    for (Map.Entry<String, Path> link : links.entrySet()) {
      link(copy.resolveSibling(link.getKey()), link.getValue());
    }
    return copy;
  }

  /** Returns a link with a resource's name. A relative target starts from the resource's folder. */
  static Path inPlaceOf(URL url, String target) throws IOException {
    Path original = UnpackedJars.fileOrFolder(url);
    Path folder = UnpackedJars.folderFor(original + " " + target);
    return link(folder.resolve(original.getFileName()), original.resolveSibling(target));
  }

  /** Does the work of {@code Loader.createLibraryLink}. */
  static String withoutVersion(
      String filename, ClassProperties settings, String entry, String... folders) {
    Path file = Path.of(filename).toAbsolutePath();
    String own = file.getFileName().toString();
    String plain = plainName(own, settings, entry);
    try {
      for (String folder : folders) {
        if (folder != null) {
          link(Path.of(folder, own), file);
          link(Path.of(folder, plain), file);
        }
      }
      return plain.equals(own) ? filename : link(file.resolveSibling(plain), file).toString();
    } catch (IOException e) {
      Logger.create(Loader.class).warn("Cannot link " + plain + " to " + file + ": " + e);
      return null;
    }
  }

  private static String plainName(String file, ClassProperties settings, String entry) {
    if (entry == null) {
      return file.replaceFirst("(\\.so)(\\.\\d+)+$|(\\.\\d+)+(\\.dylib)$", "$1$4");
    }
    LibraryName name = LibraryName.parse(entry, settings);
    return name.files().contains(file) ? Lists.last(name.files()) : file;
  }

  /** A link to something else is replaced, but a file that has the name is not. */
  private static Path link(Path name, Path file) throws IOException {
    if (Files.isSymbolicLink(name) && !(Files.exists(name) && Files.isSameFile(name, file))) {
      Files.deleteIfExists(name);
    }
    if (Files.exists(name)) {
      return name;
    }
    Files.createDirectories(name.toAbsolutePath().getParent());
    if (!Settings.isOff("canCreateSymbolicLink")) {
      Host.SYSTEM.link(name, file);
      return name;
    }
    try {
      // The system would load a copy as a second library.
      Files.createLink(name, file.toRealPath());
    } catch (FileSystemException cannotLink) {
      if (!Files.exists(name)) {
        Unpacker.write(name, out -> Files.copy(file, out));
      }
    }
    return name;
  }
}
