package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sunda.tests.apis.RandomApi;
import org.sunda.tests.apis.Report;

/**
 * Random APIs must bind whole, and give Java the values that a C++ program gets from the same
 * calls. {@code -Dseeds=FIRST-LAST} picks the seeds. A failure leaves its folder behind.
 */
@Execution(ExecutionMode.CONCURRENT)
class RandomApiTest {
  /** Much of a small build is the standard headers and the start of javac. */
  private static final int SEEDS_PER_BUILD = 25;

  private static final String INCLUDE = "-I" + Command.ROOT.resolve("tests/support");

  static List<List<Integer>> batches() {
    String[] range = System.getProperty("seeds", "1-6").split("-");
    return IntStream.rangeClosed(
            Integer.parseInt(range[0]), Integer.parseInt(range[range.length - 1]))
        .boxed()
        .gather(Gatherers.windowFixed(SEEDS_PER_BUILD))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("batches")
  void javaAndCppAgree(List<Integer> seeds, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws Exception {
    List<RandomApi> apis = seeds.stream().map(RandomApi::of).toList();
    StringBuilder includes = new StringBuilder();
    for (RandomApi api : apis) {
      Files.writeString(folder.resolve(api.name() + ".hpp"), api.header());
      includes.append("#include \"").append(api.name()).append(".hpp\"\n");
    }
    Files.writeString(folder.resolve("api.hpp"), includes);
    List<String> expected = runCpp(apis, folder).lines().toList();
    assertTrue(expected.size() > 4 * apis.size(), expected::toString);

    Binding binding = new Binding(folder.resolve("out"));
    Binding.building(folder, binding.output()).with(INCLUDE).run().succeeded();
    assertLinesMatch(expected, runJava(apis, binding, folder).lines().toList(), folder.toString());
  }

  private static String runCpp(List<RandomApi> apis, Path folder) throws Exception {
    StringBuilder text = new StringBuilder("#include \"api.hpp\"\nint main() {\n");
    apis.forEach(api -> text.append("{\n").append(api.cpp()).append("}\n"));
    Files.writeString(folder.resolve("main.cpp"), text + "}\n");
    Command compiler = Platform.TESTED.compiler(folder).with("-w", INCLUDE, "main.cpp");
    if (Platform.TESTED.isEmulated()) {
      compiler.with("-static");
    }
    compiler.with("-o", "main.exe").run().succeeded();
    return Platform.TESTED.program(folder, folder.resolve("main.exe")).run().succeeded().out();
  }

  private static String runJava(List<RandomApi> apis, Binding binding, Path folder)
      throws Exception {
    StringBuilder text =
        new StringBuilder(
            """
            import static support.Digests.*;
            import demo.global.api;
            import org.bytedeco.javacpp.Pointer;
            public class Main {
              public static void main(String[] arguments) {
            """);
    apis.forEach(api -> text.append("    %s();\n".formatted(api.name())));
    apis.forEach(
        api -> text.append("  }\n  static void %s() {\n%s".formatted(api.name(), api.java())));
    Report report = new Report(Files.readString(binding.output().resolve("report.json")));
    Path main = Files.writeString(folder.resolve("Main.java"), report.fillIn(text + "  }\n}\n"));
    Command.Result result = binding.program(main).run().succeeded();
    assertEquals("", result.err());
    return result.out();
  }
}
