package org.sunda.maven;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A binding's native library, and its name in a jar, whose last folder is the platform. */
record NativeLibrary(String resource, byte[] bytes) {
  /** Finds it in the {@code lib} folder of a build. */
  static NativeLibrary in(Path folder) throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "*.jar")) {
      for (Path jar : jars) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
          for (ZipEntry entry : Collections.list(zip.entries())) {
            if (entry.getName().matches(".*/internal/[^/]+/libsunda_[^/]+")) {
              return new NativeLibrary(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
          }
        }
      }
    }
    throw new IOException("no jar in " + folder + " holds a native library");
  }

  String platform() {
    String[] names = resource.split("/");
    return names[names.length - 2];
  }

  void writeInto(Path folder) throws IOException {
    update(folder.resolve(resource), bytes);
  }

  void writeJar(Path file) throws IOException {
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(jar)) {
      ZipEntry entry = new ZipEntry(resource);
      entry.setTimeLocal(LocalDateTime.of(1980, 2, 1, 0, 0)); // The same input gives the same jar.
      zip.putNextEntry(entry);
      zip.write(bytes);
    }
    update(file, jar.toByteArray());
  }

  /** Leaves an unchanged file alone, so that later steps can be skipped. */
  private static void update(Path file, byte[] content) throws IOException {
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
      Files.createDirectories(file.getParent());
      Files.write(file, content);
    }
  }
}
