package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The {@code sunda} command as a user meets it: flags, messages, exit statuses and the output. */
@Execution(ExecutionMode.CONCURRENT)
final class CommandLineTest {
  private static final String PENS =
      """
      #pragma once
      namespace api {
      struct Pen { int ink() const { return 7; } int refill(); };
      inline int answer() { return 42; }
      }
      """;

  private static final String SETTINGS = "package = 'demo'\nheaders = ['api.hpp']\n";

  @TempDir private static Path cache;

  private Path folder;

  @BeforeEach
  void writeProject(@TempDir Path temporary) throws IOException {
    folder = temporary.resolve("my $project, #1");
    write("api.hpp", PENS);
    write("sunda.toml", SETTINGS);
  }

  @Test
  void printsHelpAndVersion() throws Exception {
    assertContains(sunda("--help").run().succeeded().out(), "build", "explain", "Exit status");
    assertContains(sunda("build", "--help").run().succeeded().out(), "--pkg-config");
    assertTrue(sunda("--version").run().succeeded().out().matches("sunda \\d+\\.\\d+\\.\\d+\n"));
  }

  @Test
  void dumpsEachPhaseEvenOfABuildThatIsUpToDate() throws Exception {
    sunda("build").run().succeeded();
    sunda("build", "--dump", "phases").run().succeeded();
    Path phases = folder.resolve("phases");
    assertContains(Files.readString(phases.resolve("2-names.txt")), "api::Pen is demo.Pen");
    assertContains(Files.readString(phases.resolve("4-candidates.txt")), "int refill(): exact");
    assertContains(Files.readString(phases.resolve("6-thunks.txt")), "// Left out: it");
    String settled = Files.readString(phases.resolve("7-binding.txt"));
    assertTrue(settled.contains("int ink(): exact") && !settled.contains("refill"), settled);
  }

  @Test
  void badUsageExitsWithTwo() throws Exception {
    assertFails(2, sunda(), "no command");
    assertFails(2, sunda("biuld"), "Did you mean 'build'?");
    assertFails(2, sunda("explain"), "required");
    assertFails(2, sunda("build", "--colour"), "--colour");
    assertFails(2, sunda("build", "api.hpp"), "--package demo");
    assertFails(2, sunda("build", "api.hpp", "--package", "my-lib"), "not a Java name");
    assertFails(2, sunda("build", "sunda.toml", "api.hpp"), "only input");
    assertFails(2, sunda("build", "-I", "include"), "-I needs headers");
  }

  @Test
  void badInputExitsWithOneAndLeavesTheOutputAlone() throws Exception {
    sunda("build").run().succeeded();
    Map<Path, Integer> before = snapshot("build/sunda");

    write("broken.hpp", "\nint broken(;\n");
    write("Pen.java", "class Pen {\n  public int twice() { return 2 * inc(); }\n}\n");
    assertRefused("package = 'demo'\nheaders = ['gone.hpp']", "sunda.toml:2: 'gone.hpp'", "-I");
    assertRefused("package = 'demo'\nheaders = ['broken.hpp']", "broken.hpp:2", "Fix the header");
    assertRefused(SETTINGS + "libraries = ['nowhere']", "sunda.toml:3", "libnowhere.so", "-L");
    assertRefused(SETTINGS + "pkg-config = ['nowhere']", "sunda.toml:3", "PKG_CONFIG_PATH");
    assertRefused(SETTINGS + "sources = ['gone.cpp']", "sunda.toml:3", "gone.cpp");
    assertRefused(SETTINGS + "libaries = []", "sunda.toml:3", "Did you mean 'libraries'?");
    assertRefused(
        SETTINGS + "[[rule]]\nmatch = 'api::Pen'\njava-members = 'Pen.java'",
        "Pen.java:2: cannot find symbol");
    Files.delete(folder.resolve("sunda.toml"));
    assertFails(1, sunda("build"), "there is no sunda.toml here");

    assertEquals(before, snapshot("build/sunda"));
  }

  @Test
  void warnsOfRulesThatDoNothing() throws Exception {
    String rules =
        """
        [[rule]]
        match = 'api::Pencil'
        skip = true
        [[rule]]
        match = 'api::Pen'
        returns = 'owned'
        family = 'vector'
        [[rule]]
        match = 'api::Pen::*'
        takes = ['quill']
        """;
    write("sunda.toml", SETTINGS + rules);
    assertContains(
        sunda("build").run().succeeded().err(),
        "sunda.toml:3: 'api::Pencil' matches nothing",
        "sunda.toml:6: `returns` is for functions and fields",
        "sunda.toml:6: `family` is for class templates",
        "sunda.toml:10: no function that this rule matches has a parameter 'quill'");
  }

  @Test
  void takesEverySettingFromFlags() throws Exception {
    write("my include/lib.hpp", "int compiled();\ninline int level() { return LEVEL + EXTRA; }\n");
    write("lib.cpp", "#include <lib.hpp>\nint compiled() { return __cplusplus / 100; }\n");
    write("pc/extra.pc", "Name: extra\nDescription: test\nVersion: 1\nCflags: -DEXTRA=20\n");
    sunda("build", "-I", "my include", "lib.hpp", "-DLEVEL=3", "--source", "lib.cpp", "-l", "m")
        .with("--pkg-config", "extra", "--std", "c++17", "-o", "out")
        .with("--package", "com.example", "--global", "com.example.Lib")
        .setting("PKG_CONFIG_PATH", folder.resolve("pc"))
        .run()
        .succeeded();
    assertEquals(
        "23 2017", evaluate("out", "com.example.Lib.level() + \" \" + com.example.Lib.compiled()"));
  }

  @Test
  void explainsByAnyName() throws Exception {
    assertFails(1, sunda("explain", "Pen"), "Run sunda build first");
    sunda("build").run().succeeded();
    for (String name : List.of("ink", "Pen::ink", "::api::Pen::ink", "Pen.ink", "demo.Pen.ink")) {
      assertContains(
          sunda("explain", name).run().succeeded().out(), "api.hpp:3", "int demo.Pen.ink()");
    }
    assertContains(sunda("explain", "refill").run().succeeded().out(), "Left out", "--source");
    assertFails(1, sunda("explain", "anwser"), "Did you mean api::answer?");
  }

  @Test
  void rebuildsOnlyWhenSomethingChanged() throws Exception {
    write("api.hpp", "#include \"value.hpp\"\ninline int answer() { return VALUE; }\n");
    write("value.hpp", "#define VALUE 1\n");
    write("sunda.toml", SETTINGS + "output = 'out'\n[[rule]]\nmatch = 'nothing'\nskip = true\n");
    assertContains(sunda("build").run().succeeded().err(), "warning: sunda.toml:4");
    Map<Path, Integer> first = snapshot("out");

    Command.Result again = sunda("build").run().succeeded();
    assertContains(again.out(), "Up to date");
    assertContains(again.err(), "warning: sunda.toml:4");
    assertFalse(again.err().contains("\033"), "a pipe gets no terminal codes");

    write("out/lib/demo.jar", "damaged");
    Files.delete(folder.resolve("out/report.json"));
    assertContains(sunda("build").run().succeeded().out(), "Built");
    Path setAside = folder.resolve("out/edited/lib/demo.jar.1");
    assertEquals("damaged", Files.readString(setAside));
    Files.delete(setAside);
    assertEquals(first, snapshot("out"));

    write("value.hpp", "#define VALUE 2\n");
    sunda("build").run().succeeded();
    assertEquals("2", evaluate("out", "demo.global.demo.answer()"));

    write("value.hpp", "");
    sunda("build").setting("CXXFLAGS", "-DVALUE='(1 + 2)'").run().succeeded();
    sunda("build").setting("CXXFLAGS", "-DVALUE='(2 + 2)'").run().succeeded();
    assertEquals("4", evaluate("out", "demo.global.demo.answer()"));
  }

  @Test
  void buildsTheSameBytesInAnyFolderWithAnyCache() throws Exception {
    Command first = sunda("build", "-o", "one");
    Command second =
        sunda("build", "-o", "two")
            .setting("SUNDA_CACHE", folder.resolve("other cache"))
            .setting("SUNDA_JOBS", 1);
    first.run().succeeded();
    second.run().succeeded();
    assertEquals(snapshot("one"), snapshot("two"));
  }

  @Test
  void buildsCanShareACacheAndAnOutputFolder() throws Exception {
    Callable<Command.Result> build = () -> sunda("build", "-o", "out").run();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var result : threads.invokeAll(List.of(build, build, build))) {
        result.get().succeeded();
      }
    }
    assertEquals("42", evaluate("out", "demo.global.demo.answer()"));
  }

  @Test
  void worksInAFolderWithAccentsWhateverTheLocale() throws Exception {
    // The shell makes the name, since this JVM's own locale may be unable to.
    String script =
        """
        name=$(printf 'caf\\303\\251') && mkdir "$name" && cp api.hpp sunda.toml "$name" &&
        LC_ALL=C SUNDA_CACHE="$name/cache" "$0" build "$name/sunda.toml" && mv "$name/build/sunda" out
        status=$?; rm -r "$name"; exit $status
        """;
    new Command(folder, "sh").with("-c", script, Command.SUNDA).run().succeeded();
    assertEquals("42", evaluate("out", "demo.global.demo.answer()"));
  }

  private Command sunda(Object... arguments) {
    return Command.sunda(folder).setting("SUNDA_CACHE", cache).with(arguments);
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** What a Java expression gives on the bindings in a folder. */
  private String evaluate(String output, String expression) throws Exception {
    Path main = write("Main.java", "void main() { IO.print(" + expression + "); }");
    return new Binding(folder.resolve(output)).program(main).run().succeeded().out();
  }

  /** A hash of each file in a folder. */
  private Map<Path, Integer> snapshot(String name) throws IOException {
    Path root = folder.resolve(name);
    Map<Path, Integer> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        hashes.put(root.relativize(file), Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    assertTrue(hashes.containsKey(Path.of("lib/demo.jar")), hashes::toString);
    return hashes;
  }

  private void assertRefused(String settings, String... phrases) throws Exception {
    write("sunda.toml", settings);
    assertFails(1, sunda("build"), phrases);
  }

  private static void assertFails(int status, Command command, String... phrases) throws Exception {
    Command.Result result = command.run();
    assertEquals(status, result.status(), result.err());
    assertEquals("", result.out());
    assertContains(result.err(), phrases);
  }

  private static void assertContains(String text, String... phrases) {
    for (String phrase : phrases) {
      assertTrue(text.contains(phrase), () -> "expected <" + phrase + "> in:\n" + text);
    }
  }
}
