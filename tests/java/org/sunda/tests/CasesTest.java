package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder of tests/cases is bound, and its {@code Main.java} must print {@code expected.txt}. A
 * line {@code NAME => TEXT} in {@code explained.txt} says that {@code sunda explain NAME} has that
 * text. {@code -Dcases=REGEX} picks folders.
 */
@Execution(ExecutionMode.CONCURRENT)
class CasesTest {
  static final Path CASES = Command.ROOT.resolve("tests/cases");

  static List<String> cases() throws IOException {
    try (Stream<Path> folders = Files.list(CASES)) {
      return folders
          .filter(Files::isDirectory)
          .map(folder -> folder.getFileName().toString())
          .filter(name -> name.matches(System.getProperty("cases", ".*")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void printsWhatIsExpected(String name, @TempDir Path output) throws Exception {
    Path folder = CASES.resolve(name);
    Binding binding = Binding.of(folder, output);
    Command.Result result = binding.program(folder.resolve("Main.java")).run().succeeded();
    assertEquals(Files.readString(folder.resolve("expected.txt")), result.out(), name);
    assertEquals("", result.err(), name);

    Path explained = folder.resolve("explained.txt");
    for (String line :
        Files.exists(explained) ? Files.readAllLines(explained) : List.<String>of()) {
      String[] parts = line.split(" => ", 2);
      String explanation = binding.explain(parts[0]);
      assertTrue(explanation.replaceAll("\\s+", " ").contains(parts[1]), line + "\n" + explanation);
    }
  }
}
