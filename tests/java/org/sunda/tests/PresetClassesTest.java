package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A preset that uses most of {@code Info}'s settings, with a helper that is not compiled yet. */
final class PresetClassesTest {
  private static final Path HARBOUR = Command.ROOT.resolve("tests/preset-classes/harbour");

  @TempDir static Path folder;
  private static Binding binding;
  private static String warnings;

  @BeforeAll
  static void build() throws Exception {
    new Command(folder, "g++")
        .with("-std=c++20", "-shared", "-fPIC", HARBOUR.resolve("lib.cpp"))
        .with("-Wl,-soname,libharbour.so.1", "-o", "libharbour.so.1")
        .run()
        .succeeded();
    List<Path> preset = List.of(HARBOUR.resolve("harbour/presets/port.java"));
    Javac.compile(preset, JavaCppJars.JAVACPP, folder.resolve("classes"));
    binding = new Binding(folder.resolve("out"));
    warnings = onPreset("build").with("-o", "out").run().succeeded().err();
  }

  private static Command onPreset(String command) {
    return Command.sunda(folder)
        .with(command, "--javacpp", "harbour.presets.port", "--class-path", "classes:" + HARBOUR)
        .with("-I", HARBOUR, "-L", ".");
  }

  @Test
  void givesJavaCppsNamesAndSignatures() throws Exception {
    assertEquals(
        Files.readString(HARBOUR.resolve("expected.txt")),
        binding.program(HARBOUR.resolve("Main.java")).run().succeeded().out());
  }

  @Test
  void namesEachSettingThatHasNoEffect() throws Exception {
    for (String part :
        List.of(
            "beanify() for 'port::Office'",
            "pragma = once",
            "@Deprecated for 'port::hire'",
            "'HARBOUR_API', 'port::Lighthouse'")) {
      assertTrue(warnings.contains(part), warnings);
    }
    assertEquals(4, warnings.lines().filter(line -> line.startsWith("warning")).count(), warnings);
    assertTrue(binding.explain("port::Lighthouse").contains("names no declaration"));
  }

  @Test
  void initWritesSettingsThatGiveTheSameJava() throws Exception {
    onPreset("init").run().succeeded();
    Command.sunda(folder).with("build", "-o", "again").run().succeeded();
    Binding again = new Binding(folder.resolve("again"));
    assertEquals(binding.sources().size(), again.sources().size());
    for (Path source : binding.sources()) {
      Path twin = again.output().resolve(binding.output().relativize(source));
      assertEquals(Files.readString(source), Files.readString(twin));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "harbour.presets.quay, classes, names no class on the class path",
    "harbour.presets.port, missing, 'the class path has missing, which does not exist'",
    "harbour.presets.port, libharbour.so.1, is neither a folder nor a jar",
    "harbour.presets.port, classes, 'its helper, harbour.helper.port, is not on the class path'"
  })
  void badInputSaysWhatToDo(String name, String classPath, String message) throws Exception {
    Command.Result result =
        Command.sunda(folder).with("build", "--javacpp", name, "--class-path", classPath).run();
    assertEquals(1, result.status(), result.err());
    assertTrue(result.err().contains(message), result.err());
  }
}
