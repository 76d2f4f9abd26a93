package org.sunda.maven;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Works on files so that those which stay the same keep their times, by which Maven goes. */
final class Folders {
  interface Reader<T> {
    T read(Path root) throws IOException;
  }

  private Folders() {}

  /** Reads an entry of a class path as a folder, though it may be a jar. */
  static <T> T read(Path entry, Reader<T> reader) throws IOException {
    if (!Files.isRegularFile(entry)) {
      return reader.read(entry);
    }
    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
      return reader.read(jar.getPath("/"));
    }
  }

  /** Returns the relative names of all files under a folder, which need not exist. */
  static List<String> namesUnder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    Path real = folder.toRealPath();
    try (Stream<Path> files = Files.walk(real)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> real.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  static boolean areSame(Path one, Path other) throws IOException {
    return Files.isRegularFile(one) && Files.isRegularFile(other) && Files.mismatch(one, other) < 0;
  }

  static void copyIfChanged(Path source, Path target) throws IOException {
    if (!areSame(source, target)) {
      Files.createDirectories(target.getParent());
      Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** Removes the files under a folder, but for those that are named. */
  static void keepOnly(Path folder, Collection<String> kept) throws IOException {
    for (String name : namesUnder(folder)) {
      if (!kept.contains(name)) {
        Files.delete(folder.resolve(name));
      }
    }
  }
}
