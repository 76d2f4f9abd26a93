package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Settings that the user does not write: those of {@code sunda init} and of a build's database. */
@Execution(ExecutionMode.CONCURRENT)
final class SettingsTest {
  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void start() {
    project = new Project(folder);
  }

  @Test
  void initWritesAFileThatBuilds() throws Exception {
    project.write("it's a\\b.hpp", "inline int answer() { return 42; }\n");
    sunda("init", "it's a\\b.hpp", "--package", "demo").run().succeeded();
    project.build().run().succeeded();
    assertEquals("42", project.evaluate("demo.global.demo.answer()"));
  }

  @Test
  void initSuggestsOnlyKeysThatExist() throws Exception {
    sunda("init").run().succeeded();
    String text = Files.readString(folder.resolve("sunda.toml"));
    project.write("sunda.toml", text.replaceAll("(?m)^# ([a-z-]+ = |\\[\\[)", "$1"));
    assertFails(1, sunda("build"), "there is no file");
    project.write("src/example.cpp", "");
    assertFails(1, sunda("build"), "Add the headers to bind");
  }

  @Test
  void initReplacesNothing() throws Exception {
    Path file = project.write("sunda.toml", "mine");
    assertFails(1, sunda("init"), "already exists");
    assertEquals("mine", Files.readString(file));

    Files.delete(file);
    assertFails(2, sunda("init", "--package", "my-lib"), "not a Java name");
    Files.createSymbolicLink(file, folder.resolve("elsewhere"));
    assertFails(1, sunda("init"), "already exists");
    assertFalse(Files.exists(folder.resolve("elsewhere")));
  }

  @Test
  void takesTheFlagsOfTheNearestSource() throws Exception {
    project.write("third party/ink.hpp", "#define INK 7\n");
    project.write("build/flags.rsp", "-isystem '../third party'");
    project.write(
        "pen/pen.hpp",
        """
        #include <ink.hpp>
        #if defined(GONE) || defined(OTHER) || __cplusplus != 201703
        #error wrong flags
        #endif
        inline const char* label() { return LABEL; }
        inline int ink() { return INK * SIZE; }
        """);
    project.write(
        "build/compile_commands.json",
        """
        [{"directory": "%1$s/build", "file": "../other/main.cpp",
          "command": "g++ -DOTHER -c ../other/main.cpp"},
         {"directory": "%1$s/build", "file": "../pen/pen.cpp",
          "arguments": ["g++", "@flags.rsp", "-D", "LABEL=\\"a b\\"", "-DSIZE=2", "-DGONE", "-UGONE",
                        "-fconcepts-diagnostics-depth=2", "-std=c++17", "-c", "../pen/pen.cpp"]}]
        """
            .formatted(folder));
    sunda("build", "pen/pen.hpp", "--package", "demo", "-o", "out", "-DSIZE=3")
        .with("--compile-commands", "build/compile_commands.json")
        .run()
        .succeeded();
    assertEquals(
        "a b21", project.evaluate("demo.global.demo.label().getString() + demo.global.demo.ink()"));

    String settings =
        """
        compile-commands = "build/compile_commands.json"
        package = "demo"
        headers = "pen/pen.hpp"
        defines = "SIZE=3"
        """;
    project.write("sunda.toml", settings);
    var fromFlags = project.products();
    project.build().run().succeeded();
    assertEquals(fromFlags, project.products());
  }

  @Test
  void refusesWhatIsNoDatabase() throws Exception {
    Command build = sunda("build", "api.hpp", "--package", "demo", "--compile-commands", "db.json");
    assertFails(1, build, "db.json: there is no such file");
    project.write("db.json", "[{\"directory\": ");
    assertFails(1, build, "db.json: it is not JSON");
    project.write("db.json", "{}");
    assertFails(1, build, "db.json: it is no compilation database");
    project.write("db.json", "[]");
    assertFails(1, build, "db.json: it lists no source files");
    assertFails(2, sunda("build", "db.json"), "--compile-commands db.json");
  }

  private Command sunda(Object... arguments) {
    return Command.sunda(folder).with(arguments);
  }

  private static void assertFails(int status, Command command, String phrase) throws Exception {
    Command.Result result = command.run();
    assertEquals(status, result.status(), result.err());
    assertTrue(result.err().contains(phrase), result.err());
  }
}
