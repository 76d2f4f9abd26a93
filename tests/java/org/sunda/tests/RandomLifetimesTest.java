package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.sunda.tests.lifetimes.RandomLibrary;

/**
 * Random classes that keep and free objects must give the right values to a program that closes and
 * drops at random, with no invalid access; and with no leak if their bodies are in the header.
 * {@code -Dseeds=FIRST-LAST} picks the seeds. A failure leaves its folder behind.
 */
@Execution(ExecutionMode.CONCURRENT)
class RandomLifetimesTest {
  static Stream<Arguments> batches() {
    return RandomApiTest.batches().stream()
        .flatMap(seeds -> Stream.of(Arguments.of(seeds, true), Arguments.of(seeds, false)));
  }

  @ParameterizedTest
  @MethodSource("batches")
  void nothingIsUsedAfterItsFree(
      List<Integer> seeds,
      boolean areBodiesVisible,
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws Exception {
    StringBuilder header = new StringBuilder(RandomLibrary.INCLUDES);
    StringBuilder source = new StringBuilder("#include \"api.hpp\"\n");
    StringBuilder java =
        new StringBuilder(
            """
            import demo.*;
            import support.Exercise;
            public class Main {
              public static void main(String[] arguments) throws Exception {
            """);
    for (int seed : seeds) {
      RandomLibrary library = RandomLibrary.of(seed, areBodiesVisible);
      header.append(library.header());
      source.append(library.source());
      java.append(library.java());
    }
    Files.writeString(folder.resolve("api.hpp"), header);
    Files.writeString(folder.resolve("Main.java"), java + "  }\n}\n");
    if (!areBodiesVisible) {
      Files.writeString(folder.resolve("lib.cpp"), source);
    }

    Binding binding = Sanitizer.build(folder, folder.resolve("out"));
    check(Sanitizer.runMain(folder, binding, /* findsLeaks= */ areBodiesVisible), seeds, folder);
    Command longer = binding.java(List.of(folder.resolve("Main.java"))).with("-Dsteps=1500");
    check(Sanitizer.reusingAddresses(longer).with("Main").run(), seeds, folder);
  }

  private static void check(Command.Result result, List<Integer> seeds, Path folder) {
    assertFalse(result.err().contains("Sanitizer"), folder + "\n" + result.err());
    assertFalse(result.err().contains(Sanitizer.STALE_WRITE), folder + "\n" + result.err());
    assertEquals(
        seeds.stream().map(seed -> "seed " + seed + " is right").toList(),
        result.succeeded().out().lines().toList(),
        folder.toString());
  }
}
