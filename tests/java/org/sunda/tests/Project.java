package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A test's folder, whose {@code api.hpp} is bound into {@code out}. */
record Project(Path folder) {
  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  Binding binding() {
    return new Binding(folder.resolve("out"));
  }

  Command build() {
    return Binding.building(folder, binding().output());
  }

  /** What a Java expression gives on the bindings. */
  String evaluate(String expression) throws IOException, InterruptedException {
    Path main = write("Main.java", "void main() { IO.print(" + expression + "); }");
    return binding().program(main).run().succeeded().out();
  }

  /** A hash of each jar and Java file of the output. */
  Map<Path, Integer> products() throws IOException {
    Path output = binding().output();
    Map<Path, Integer> hashes = new TreeMap<>();
    try (Stream<Path> files =
        Stream.concat(Files.walk(output.resolve("lib")), Files.walk(output.resolve("src")))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        hashes.put(output.relativize(file), Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    assertTrue(hashes.containsKey(Path.of("lib/demo.jar")), hashes::toString);
    return hashes;
  }
}
