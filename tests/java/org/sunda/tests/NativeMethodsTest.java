package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.sunda.tests.JavaCppJars.JAVACPP;
import static org.sunda.tests.JavaCppJars.join;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes with native methods, as people write them for JavaCPP: those of tests/natives. */
class NativeMethodsTest {
  private static final Path INPUT = Command.ROOT.resolve("tests/natives");

  @TempDir static Path scratch;
  private static Binding binding;

  @BeforeAll
  static void build() throws Exception {
    Platform.TESTED.sharedLibrary(INPUT, scratch, "kiln").with("kiln.cpp").run().succeeded();
    binding = new Binding(scratch.resolve("out"));
    building("**", compiled("classes", "classes"), binding).run().succeeded();
  }

  private static Path compiled(String sources, String name) throws Exception {
    Path classes = scratch.resolve(name);
    Javac.compile(Javac.sourcesUnder(INPUT.resolve(sources)), JAVACPP, classes);
    return classes;
  }

  private static Command building(String name, Object classPath, Binding result) {
    Command build = Command.sunda(scratch).with("build", "-o", result.output());
    if (Platform.TESTED.isEmulated()) {
      build.with("--target", Platform.TESTED);
      build.setting("SUNDA_LIBRARIES", Platform.TESTED.libraries());
    }
    if (Platform.TESTED.isWindows()) {
      build.with("-L", Platform.TESTED.libraries().resolve("bin"));
    }
    return build.with("--javacpp", name, "--class-path", classPath, "-I", INPUT, "-L", scratch);
  }

  private static void assertPrints(String program, Command command) throws Exception {
    assertEquals(
        Files.readAllLines(INPUT.resolve(program + ".txt")),
        command.run().succeeded().out().lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Basics", "Sales", "Pottery", "Safety"})
  void run(String program) throws Exception {
    assertPrints(program, binding.program(INPUT.resolve(program + ".java")));
  }

  @Test
  void classesThatWereRewrittenCanBeBuiltAgain() throws Exception {
    Binding again = new Binding(scratch.resolve("again"));
    building("shop.*", binding.classPath(), again).run().succeeded();
    assertPrints("Sales", again.program(INPUT.resolve("Sales.java")));
  }

  @Test
  void aPresetHasThemBesideGeneratedMethods() throws Exception {
    Binding mixed = new Binding(scratch.resolve("mixed"));
    building("counter.presets.till", compiled("mixed/counter", "till"), mixed).run().succeeded();
    assertPrints("mixed/Takings", mixed.program(INPUT.resolve("mixed/Takings.java")));
  }

  @Test
  void errorsNameTheJavaMethods() throws Exception {
    Binding failed = new Binding(scratch.resolve("failed"));
    Command.Result result = building("Faulty", compiled("faulty", "faulty"), failed).run();
    assertNotEquals(0, result.status());
    for (String line : Files.readAllLines(INPUT.resolve("faulty/errors.txt"))) {
      assertTrue(result.err().contains(line), line + " is not in:\n" + result.err());
    }
  }

  @Test
  void javaCppsOwnBuildPrintsTheSame() throws Exception {
    assumeTrue(Command.IS_SLOW_RUN);
    assumeFalse(Platform.TESTED.isEmulated());
    Path classes = compiled("classes", "peer");
    Command.java(scratch)
        .with("-jar", JAVACPP.getFirst(), "-cp", classes, ".**")
        .with("-Dplatform.includepath=" + INPUT, "-Dplatform.linkpath=" + scratch)
        .with("-Dplatform.compiler.default=-O0")
        .run()
        .succeeded();
    for (String program : List.of("Basics", "Sales", "Pottery")) {
      List<Path> classPath = join(JAVACPP, List.of(classes));
      Javac.compile(List.of(INPUT.resolve(program + ".java")), classPath, classes);
      assertPrints(
          program,
          Command.java(scratch)
              .with("-Dorg.bytedeco.javacpp.cachedir=" + scratch.resolve("cache"))
              .with("-cp", Javac.classPath(classPath), program));
    }
  }
}
