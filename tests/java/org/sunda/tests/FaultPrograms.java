package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The programs in tests/faults, bound and compiled once for all the tests that run them. */
final class FaultPrograms {
  static final Path SOURCES = Command.ROOT.resolve("tests/faults");
  private static final Path OUTPUT = Command.ROOT.resolve("build/maven/faults/" + Platform.TESTED);

  private static Binding shared;

  private FaultPrograms() {}

  /** Runs {@code java WORDS}, which must end well and print no error, and returns its output. */
  static String run(String words) throws Exception {
    Command.Result result = command(words).run().succeeded();
    assertEquals("", result.err());
    return result.out();
  }

  static Command command(String words) throws Exception {
    return command(shared(), OUTPUT, words);
  }

  /** Returns {@code java} with these programs, and another binding of the same header. */
  static Command java(Binding binding) throws Exception {
    shared();
    return java(binding, OUTPUT);
  }

  /** Returns the number on the line that starts with {@code name}. */
  static long figure(String output, String name) {
    Matcher line = Pattern.compile("(?m)^" + name + " (-?\\d+)$").matcher(output);
    assertTrue(line.find(), "no " + name + " in:\n" + output);
    return Long.parseLong(line.group(1));
  }

  static void assertBelow(long limit, String output, String name) {
    assertTrue(figure(output, name) < limit, name + " is not below " + limit + ":\n" + output);
  }

  private static synchronized Binding shared() throws Exception {
    if (shared == null) {
      shared = build(SOURCES, Files.createDirectories(OUTPUT));
    }
    return shared;
  }

  /** Binds a folder's header, and compiles its programs, into {@code output}. */
  static Binding build(Path folder, Path output) throws Exception {
    Binding binding = Binding.of(folder, output.resolve("binding"));
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> sources = files.filter(file -> file.toString().endsWith(".java")).toList();
      Javac.compile(sources, binding.jars(), output.resolve("classes"));
    }
    return binding;
  }

  /** Returns {@code java WORDS} for what {@link #build} has put in {@code output}. */
  static Command command(Binding binding, Path output, String words) throws IOException {
    return java(binding, output).with((Object[]) words.split(" "));
  }

  private static Command java(Binding binding, Path output) throws IOException {
    return Command.java(output)
        .with("-cp", binding.classPath() + File.pathSeparator + output.resolve("classes"));
  }
}
