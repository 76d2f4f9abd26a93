package org.bytedeco.javacpp;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;

/** Makes, copies and removes folders for {@link Loader}. */
final class Folders {
  private static File temporary;

  private Folders() {}

  static synchronized File temporary() {
    if (temporary == null) {
      try {
        temporary = Files.createTempDirectory("sunda").toFile();
      } catch (IOException e) {
        throw new UncheckedIOException("Set -Djava.io.tmpdir to a folder that can be written", e);
      }
      temporary.deleteOnExit();
    }
    return temporary;
  }

  static void copy(Path source, Path target, boolean keepsSame) throws IOException {
    if (Files.isDirectory(source)) {
      Files.createDirectories(target);
      try (var children = Files.newDirectoryStream(source)) {
        for (Path child : children) {
          copy(child, target.resolve(child.getFileName()), keepsSame);
        }
      }
    } else if (!keepsSame || !Files.exists(target) || Files.mismatch(source, target) >= 0) {
      Files.createDirectories(target.getParent());
      Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  static void delete(Path path) throws IOException {
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    BasicFileAttributes status =
        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    // To Java, a junction on Windows is a folder that is also something other.
    if (status.isDirectory() && !status.isOther()) {
      try (var children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          delete(child);
        }
      }
    }
    Files.delete(path);
  }
}
