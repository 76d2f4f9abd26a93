package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Each {@code X.java} of a preset's tests that has an {@code X.txt} must print that text. */
@Execution(ExecutionMode.CONCURRENT)
class PresetProgramsTest {
  @TestFactory
  List<DynamicTest> printWhatIsExpected(@TempDir Path scratch) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Preset preset : Preset.chosen()) {
      Path classes = Files.createDirectory(scratch.resolve(preset.name()));
      List<Path> sources = new ArrayList<>(preset.sources());
      sources.addAll(preset.examples());
      // A scope or a guard is a resource that its block never mentions.
      Javac.compile(
          sources, preset.binding().jars(), classes, "-Xlint:all,-serial,-try", "-Werror");
      List<Path> programs =
          preset.sources().stream()
              .filter(source -> Files.exists(expected(source)))
              .filter(PresetProgramsTest::isInChosenTier)
              .toList();
      assertFalse(programs.isEmpty(), preset.name() + " has no test programs");
      for (Path source : programs) {
        preset.check(name(source), () -> run(preset, source, classes)).forEach(tests::add);
      }
    }
    return tests;
  }

  private static void run(Preset preset, Path source, Path classes) throws Exception {
    Path folder = Files.createTempDirectory(classes.getParent(), name(source));
    Command.Result result =
        Command.java(folder)
            .with("-Djava.io.tmpdir=" + folder)
            .with("-cp", preset.binding().classPath() + File.pathSeparator + classes)
            .with(name(source), preset.tests())
            .run()
            .succeeded();
    assertEquals(Files.readString(expected(source)), result.out(), name(source));
  }

  /** The programs of a folder named slow run with {@code -Dslow=true}, and then no others do. */
  private static boolean isInChosenTier(Path source) {
    return source.getParent().endsWith("slow") == Command.IS_SLOW_RUN;
  }

  private static String name(Path source) {
    return source.getFileName().toString().replace(".java", "");
  }

  private static Path expected(Path source) {
    return source.resolveSibling(name(source) + ".txt");
  }
}
