package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles the programs that tests run. They can use the classes of tests/support. */
final class Javac {
  private Javac() {}

  static String classPath(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** Returns the source of a class {@code Main} that runs these statements. */
  static String mainClass(String statements) {
    return "public class Main { public static void main(String[] args) { " + statements + " } }";
  }

  static List<Path> sourcesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }

  static void compile(List<Path> sources, List<Path> jars, Path classes, String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("--release", String.valueOf(TestedJvm.RELEASE)));
    arguments.addAll(List.of("-proc:none", "-cp", classPath(jars), "-d", classes.toString()));
    arguments.addAll(List.of("-sourcepath", Command.ROOT.resolve("tests/support").toString()));
    sources.forEach(source -> arguments.add(source.toString()));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertEquals(0, status, messages.toString(StandardCharsets.UTF_8));
  }
}
