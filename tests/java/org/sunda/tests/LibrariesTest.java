package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each folder of tests/libraries has a real library's first task, as {@code twin.cpp} and as {@code
 * Main.java}. Both must print {@code expected.txt}, and the binding gets no configuration.
 */
@EnabledIfSystemProperty(named = "libraries", matches = ".+")
class LibrariesTest {
  private static final Path OUTPUT = Command.ROOT.resolve("build/survey");
  private static final Map<String, String> ROWS = new ConcurrentSkipListMap<>();

  private record Task(Path folder, Path prefix, Properties about) {
    static Task in(Path folder) throws IOException {
      Properties about = new Properties();
      try (Reader reader = Files.newBufferedReader(folder.resolve("task.properties"))) {
        about.load(reader);
      }
      return new Task(folder, Path.of(System.getenv("SUNDA_SURVEY")), about);
    }

    Object[] words(String key) {
      return Stream.of(about.getProperty(key, "").split(" "))
          .filter(word -> !word.isEmpty())
          .map(word -> word.replace("$PREFIX", prefix.toString()))
          .toArray();
    }

    Command withFlags(Command command) {
      return command
          .with(words("flags"))
          .with("-I", prefix.resolve("include"), "-L", prefix.resolve("lib"));
    }

    String version() throws IOException {
      String start = about.getProperty("package") + "-";
      try (Stream<Path> records = Files.list(prefix.resolve("conda-meta"))) {
        return records
            .map(record -> record.getFileName().toString())
            .filter(name -> name.matches(start + "\\d[^-]*-[^-]*"))
            .map(name -> name.substring(start.length(), name.lastIndexOf('-')))
            .findFirst()
            .orElseThrow();
      }
    }

    void note(String outcome) throws IOException {
      String name = folder.getFileName().toString();
      ROWS.put(
          name,
          "| [%s](../tests/libraries/%s/Main.java) %s | %s | %s | %s |"
              .formatted(name, name, version(), about.get("style"), about.get("task"), outcome));
    }
  }

  @TestFactory
  Stream<DynamicTest> firstTasksRunWithNoConfiguration(@TempDir Path scratch) throws IOException {
    List<Path> folders;
    try (Stream<Path> all = Files.list(Command.ROOT.resolve("tests/libraries"))) {
      String pattern = System.getProperty("libraries");
      folders =
          all.filter(each -> each.getFileName().toString().matches(pattern)).sorted().toList();
    }
    assertFalse(folders.isEmpty(), "no folder of tests/libraries matches");
    return folders.stream()
        .map(
            folder ->
                DynamicTest.dynamicTest(
                    folder.getFileName().toString(), () -> check(Task.in(folder), scratch)));
  }

  private static void check(Task task, Path scratch) throws Exception {
    task.note("Fails");
    String expected = Files.readString(task.folder().resolve("expected.txt"));
    assertEquals(expected, runTwin(task, Files.createTempDirectory(scratch, "twin")));

    Binding binding = new Binding(OUTPUT.resolve(task.folder().getFileName()));
    Command build =
        Command.sunda(task.folder())
            .with("build", "-o", binding.output(), "--package", "demo")
            .with("--global", "demo.global.api")
            .with(task.words("headers"));
    task.withFlags(build).run().succeeded();
    Command program = binding.program(task.folder().resolve("Main.java"));
    Command.Result result = program.in(Files.createTempDirectory(scratch, "java")).run();
    assertEquals(expected, result.succeeded().out());
    assertEquals("", result.err());
    task.note("Runs");
  }

  private static String runTwin(Task task, Path directory) throws Exception {
    Path twin = directory.resolve("twin");
    Command compile = new Command(task.folder(), "clang++").with("-std=c++20", "twin.cpp");
    task.withFlags(compile)
        .with("-Wl,-rpath," + task.prefix().resolve("lib"), "-o", twin)
        .run()
        .succeeded();
    return new Command(directory, twin).run().succeeded().out();
  }

  @AfterAll
  static void writeTable() throws IOException {
    List<String> lines = new ArrayList<>(List.of("| Library | Style | First task | From Java |"));
    lines.add("|---|---|---|---|");
    lines.addAll(ROWS.values());
    Files.write(Files.createDirectories(OUTPUT).resolve("table.md"), lines);
  }
}
