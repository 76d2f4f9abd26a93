package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs the lifetime cases again, with their thunks built under AddressSanitizer. A case that leaks
 * on purpose says why in {@code leaked.txt}, whose last line is the sanitizer's total.
 */
@Execution(ExecutionMode.CONCURRENT)
class SanitizerTest {
  @TestFactory
  Stream<DynamicNode> findsNoInvalidAccessOrLeak(@TempDir Path scratch) throws IOException {
    return CaseGroup.of(name -> name.matches("lifetime-.*|java-subclasses")).stream()
        .map(group -> group.tests("sanitized", scratch, Sanitizer::build, SanitizerTest::check));
  }

  private static void check(Path folder, Binding binding) throws Exception {
    Command.Result result = Sanitizer.runMain(folder, binding);
    Path leaked = folder.resolve("leaked.txt");
    if (Files.exists(leaked)) {
      String summary = "AddressSanitizer: " + Files.readAllLines(leaked).getLast();
      assertTrue(result.err().contains(summary), result.err());
    } else {
      result.succeeded();
    }
    assertEquals(Files.readString(folder.resolve("expected.txt")), result.out());
  }

  @Test
  void findsPlantedFaults(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write(
        "api.hpp",
        """
        inline int* volatile stale = nullptr;
        inline int readFreed() {
          delete (stale = new int(1));
          return *stale;
        }
        struct Sack { char grain[1234]; };
        inline Sack* (*volatile make)() = [] { return new Sack(); };
        inline Sack* unowned() { return make(); }
        """);
    Binding binding = Sanitizer.build(folder, folder.resolve("out"));
    assertReports(project, binding, "readFreed()", "heap-use-after-free");
    assertReports(project, binding, "unowned()", "1234 byte(s) leaked in 1 allocation(s)");
  }

  private static void assertReports(Project project, Binding binding, String call, String report)
      throws Exception {
    project.write("Main.java", Javac.mainClass("demo.global.api." + call + ";"));
    Command.Result result = Sanitizer.runMain(project.folder(), binding);
    assertNotEquals(0, result.status());
    assertTrue(result.err().contains(report), result.err());
  }
}
