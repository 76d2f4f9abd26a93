package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Each folder of tests/cases is bound, and its {@code Main.java} must print its {@link
 * Expectation}. A line {@code NAME => TEXT} in {@code explained.txt} says that {@code sunda explain
 * NAME} has that text. {@code -Dcases=REGEX} picks folders.
 */
@Execution(ExecutionMode.CONCURRENT)
class CasesTest {
  static final Path CASES = Command.ROOT.resolve("tests/cases");

  @TestFactory
  Stream<DynamicNode> printWhatIsExpected(@TempDir Path scratch) throws IOException {
    return CaseGroup.of(_ -> true).stream()
        .map(group -> group.tests("cases", scratch, Binding::of, checkOf(group)));
  }

  private static CaseGroup.Check checkOf(CaseGroup group) {
    if (!SharedJvm.suits(group.names())) {
      return (folder, binding) ->
          check(folder, binding, binding.program(folder.resolve("Main.java")).run());
    }
    AtomicReference<SharedJvm> jvm = new AtomicReference<>();
    return (folder, binding) -> {
      synchronized (jvm) {
        if (jvm.get() == null) {
          jvm.set(SharedJvm.run(group.names(), binding));
        }
      }
      check(folder, binding, jvm.get().resultOf(folder.getFileName().toString()));
    };
  }

  private static void check(Path folder, Binding binding, Command.Result result) throws Exception {
    result.succeeded();
    assertEquals(new Expectation(folder, Platform.TESTED).output(), result.out(), result.err());
    assertEquals("", result.err());

    Path explained = folder.resolve("explained.txt");
    for (String line :
        Files.exists(explained) ? Files.readAllLines(explained) : List.<String>of()) {
      String[] parts = line.split(" => ", 2);
      String explanation = binding.explain(parts[0]);
      assertTrue(explanation.replaceAll("\\s+", " ").contains(parts[1]), line + "\n" + explanation);
    }
  }
}
