package org.sunda.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads and edits a jar. */
record Jar(Path file) {
  /** What follows {@code folder} in the names that start with it. */
  List<String> namesIn(String folder) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.startsWith(folder))
          .map(name -> name.substring(folder.length()))
          .toList();
    }
  }

  String text(String name) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      return new String(Files.readAllBytes(zip.getPath(name)), UTF_8);
    }
  }

  void put(String name, byte[] bytes) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      Files.write(zip.getPath(name), bytes);
    }
  }

  void remove(String name) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      Files.delete(zip.getPath(name));
    }
  }

  Jar copyInto(Path folder) throws IOException {
    return new Jar(Files.copy(file, folder.resolve(file.getFileName())));
  }
}
