package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The programs in tests/faults, bound and compiled once for all the tests that run them. */
final class FaultPrograms {
  static final Path SOURCES = Command.ROOT.resolve("tests/faults");
  private static final Path OUTPUT = Command.ROOT.resolve("build/maven/faults");
  private static final Path CLASSES = OUTPUT.resolve("classes");

  private static Binding shared;

  private FaultPrograms() {}

  /** Runs {@code java WORDS}, which must end well and print no error, and returns its output. */
  static String run(String words) throws Exception {
    Command.Result result = command(words).run().succeeded();
    assertEquals("", result.err());
    return result.out();
  }

  static Command command(String words) throws Exception {
    return command(shared(), words);
  }

  /** For another binding of the same header. */
  static Command command(Binding binding, String words) throws Exception {
    shared();
    return Command.java(OUTPUT)
        .with("-cp", binding.classPath() + File.pathSeparator + CLASSES)
        .with((Object[]) words.split(" "));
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
      Binding binding = Binding.of(SOURCES, Files.createDirectories(OUTPUT).resolve("binding"));
      List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", CLASSES.toString()));
      arguments.addAll(List.of("-sourcepath", Command.ROOT.resolve("tests/support").toString()));
      arguments.addAll(List.of("-cp", binding.classPath()));
      try (Stream<Path> files = Files.list(SOURCES)) {
        files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
      }
      ByteArrayOutputStream messages = new ByteArrayOutputStream();
      int status =
          ToolProvider.getSystemJavaCompiler()
              .run(null, messages, messages, arguments.toArray(String[]::new));
      assertEquals(0, status, messages.toString(StandardCharsets.UTF_8));
      shared = binding;
    }
    return shared;
  }
}
