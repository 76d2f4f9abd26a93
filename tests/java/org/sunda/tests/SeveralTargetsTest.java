package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One jar for all three platforms, from the header of differences in {@code tests/targets}. */
final class SeveralTargetsTest {
  private static final Path SOURCES = Command.ROOT.resolve("tests/targets");

  @TempDir private static Path output;
  private static Binding binding;
  private static String warnings;

  @BeforeAll
  static void build() throws Exception {
    warnings = Command.sunda(SOURCES).with("build", "-o", output).run().succeeded().err();
    binding = new Binding(output);
  }

  @ParameterizedTest
  @EnumSource
  void oneProgramRunsOnEach(Platform platform) throws Exception {
    Command program = binding.programOn(platform, SOURCES.resolve("Main.java")).with(platform);
    assertEquals("All is right on " + platform + "\n", program.run().succeeded().out());
  }

  @Test
  void theOrderOfTheTargetsDoesNotMatter() throws Exception {
    byte[] jar = Files.readAllBytes(output.resolve("lib/demo.jar"));
    Command again = Command.sunda(SOURCES).with("build", "-o", output);
    again.with("--target", "windows-x86_64", "--target", "linux-arm64", "--target", "linux-x86_64");
    assertContains("Up to date", again.run().succeeded().out());
    assertArrayEquals(jar, Files.readAllBytes(output.resolve("lib/demo.jar")));
  }

  @Test
  void saysWhichPlatformsHaveWhat(@TempDir Path pages) throws Exception {
    String explained = binding.explain("linkedOnWindows");
    assertContains("Only on:  windows-x86_64\n", explained);
    assertContains("Not on:   linux-arm64. It needs the symbol", explained);
    assertFalse(binding.explain("twice").contains("Only on"));
    assertContains("no one Java form works on all", warnings);
    assertFalse(warnings.contains("Console"), warnings);

    Javadoc.write(binding, pages);
    assertContains(
        "Only on windows-x86_64.", Files.readString(pages.resolve("demo/Terminal.html")));
  }

  @Test
  void followsAHeaderThatOnlyOneTargetReads(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("api.hpp"), "#ifdef _WIN32\n#include \"own.inc\"\n#endif\nint shared();\n");
    Command build = Command.sunda(folder).with("build", "api.hpp", "--package", "demo");
    build.with("-o", "out", "--target", "linux-x86_64", "--target", "windows-x86_64");
    Path own = Files.writeString(folder.resolve("own.inc"), "inline int first() { return 1; }\n");
    build.run().succeeded();

    Files.writeString(own, "inline int second() { return 2; }\n");
    build.run().succeeded();
    assertContains("Only on:  windows", new Binding(folder.resolve("out")).explain("second"));

    Files.writeString(own, "#error not yet\n");
    assertContains("error: windows-x86_64: ", build.run().err());
  }

  private static void assertContains(String part, String text) {
    assertTrue(text.contains(part), text);
  }
}
