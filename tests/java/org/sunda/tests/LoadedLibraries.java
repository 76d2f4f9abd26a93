package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files that a process had mapped into its memory. */
record LoadedLibraries(List<Path> files) {
  /** Reads a copy of {@code /proc/self/maps}. */
  static LoadedLibraries from(Path maps) throws IOException {
    return new LoadedLibraries(
        Files.readAllLines(maps).stream()
            .filter(line -> line.contains("/"))
            .map(line -> Path.of(line.substring(line.indexOf('/'))))
            .distinct()
            .toList());
  }

  /** Each of {@code names} starts the name of just one file, and that is below {@code folder}. */
  void assertFrom(Path folder, String... names) throws IOException {
    Path real = folder.toRealPath();
    for (String name : names) {
      List<Boolean> areInside =
          files.stream()
              .filter(file -> file.getFileName().toString().startsWith(name))
              .map(file -> file.startsWith(real))
              .toList();
      assertEquals(List.of(true), areInside, name + " in " + files);
    }
  }

  void assertNoneFrom(Path folder) throws IOException {
    Path real = folder.toRealPath();
    assertEquals(List.of(), files.stream().filter(file -> file.startsWith(real)).toList());
  }
}
