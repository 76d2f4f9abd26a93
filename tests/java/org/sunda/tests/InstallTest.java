package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code ./dev install}, and projects outside the checkout that build with what it installs. Maven
 * and the programs run on the tested JVM.
 */
@Execution(ExecutionMode.CONCURRENT)
final class InstallTest {
  @TempDir private static Path home;

  private static Path prefix;

  @BeforeAll
  static void installAndMove() throws Exception {
    new Project(home).write("first/share/sunda/outdated", "");
    new Project(home).write("first/share/other", "");
    install("first").succeeded();
    prefix = Files.move(home.resolve("first"), home.resolve("my tools"));
  }

  @Test
  void replacesOnlyItsOwnFiles() {
    assertFalse(Files.exists(prefix.resolve("share/sunda/outdated")));
    assertTrue(Files.exists(prefix.resolve("share/other")));
  }

  @Test
  void refusesAPrefixThatIsAFile() throws Exception {
    Command.Result result = install(prefix.resolve("share/other"));
    assertEquals(1, result.status());
    assertTrue(result.err().contains("Choose a folder"), result.err());
  }

  @Test
  void buildsWithNothingButItsOwnFiles(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write("api.hpp", "inline int answer() { return 42; }\n");
    // The loader logs each program that runs and each library that it loads.
    new Command(folder, "env")
        .with("-i", "PATH=" + folder, "HOME=" + folder)
        .with("LD_DEBUG=files", "LD_DEBUG_OUTPUT=" + folder.resolve("loaded"))
        .with(prefix.resolve("bin/sunda"), "build", "api.hpp", "--package", "demo", "-o", "out")
        .run()
        .succeeded();
    Path main = project.write("Main.java", printing("demo.global.demo.answer()"));
    assertEquals("42", project.binding().program(main).run().succeeded().out());

    String loaded =
        new Command(folder, "sh").with("-c", "grep -h 'calling init' loaded.*").run().out();
    assertTrue(loaded.contains(prefix + "/libexec/sunda/toolchain/lib/jvm/"), loaded);
    assertFalse(loaded.contains("/envs/toolchain-"), loaded);
  }

  @Test
  void fetchesASysrootByTheCommandThatItNames(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write("api.hpp", "inline int longBytes() { return sizeof(long); }\n");
    Function<String, Command> sunda =
        arguments ->
            new Command(folder, prefix.resolve("bin/sunda"))
                .setting("SUNDA_CACHE", folder.resolve("cache"))
                .with((Object[]) arguments.split(" "));
    Command build = sunda.apply("build api.hpp --package demo -o out --target windows-x86_64");
    String refusal = build.run().err();
    assertTrue(refusal.contains("Run sunda sysroot windows-x86_64"), refusal);

    sunda.apply("sysroot windows-x86_64").run().succeeded();
    build.run().succeeded();
    Path main = project.write("Main.java", printing("demo.global.demo.longBytes()"));
    Command program = project.binding().programOn(Platform.WINDOWS_X86_64, main);
    assertEquals("4", program.run().succeeded().out());
  }

  @Test
  void sundaBuildsTheExample(@TempDir Path folder) throws Exception {
    Path libraries = Path.of(System.getenv("SUNDA_LIBRARIES"));
    withTestedJdk(new Command(folder, prefix.resolve("bin/sunda")))
        .with("build", "tinyxml2.h", "--package", "tinyxml2", "-l", "tinyxml2", "-o", "out")
        .with("-I", libraries.resolve("include"), "-L", libraries.resolve("lib"))
        .run()
        .succeeded();
    Command.Result result =
        Command.java(folder)
            .with("-cp", "out/lib/*", Command.ROOT.resolve("examples/tinyxml2/Catalogue.java"))
            .run()
            .succeeded();
    assertEquals("", result.err());
    assertTrue(result.out().startsWith("nutmeg from Banda: 40 g\n"), result.out());
    assertTrue(result.out().contains(">Lampung &amp; Bangka<"), result.out());
  }

  @Test
  void cmakeBuildsTheExample(@TempDir Path folder) throws Exception {
    Path project = copyExample("cmake", folder);
    configure(project).succeeded();
    Command build = withTestedJdk(new Command(project, "cmake")).with("--build", "build");
    build.run().succeeded();
    Binding binding = new Binding(project.resolve("build/harbour-java"));
    Path main = project.resolve("Main.java");
    assertEquals("Sunda Kelapa is owed 12\n", binding.program(main).run().succeeded().out());
    assertTrue(build.run().succeeded().out().contains("Up to date"));

    // The same library, but shared and bundled, and with rules.
    replace(project.resolve("CMakeLists.txt"), "tariff STATIC", "tariff SHARED");
    replace(project.resolve("CMakeLists.txt"), "HEADERS.*", "CONFIG sunda.toml BUNDLE)");
    replace(project.resolve("src/tariff.cpp"), "3", "5");
    replace(main, "dues", "owed");
    Files.writeString(
        project.resolve("sunda.toml"),
        """
        package = "com.example.harbour"
        headers = "harbour/harbour.hpp"
        rule = [{match = "Harbour::dues", rename = "owed"}]
        """);
    build.run().succeeded();
    Files.delete(project.resolve("build/libtariff.so"));
    assertEquals("Sunda Kelapa is owed 20\n", binding.program(main).run().succeeded().out());
  }

  @ParameterizedTest
  @CsvSource({
    "TARGET harbor CONFIG sunda.toml, there is no target 'harbor'",
    "TARGET harbour HEADERS a.hpp, say what to bind",
    "HEADER a.hpp TARGET harbour, unknown arguments: HEADER",
    "TARGET harbour CONFIG sunda.toml PACKAGE demo, with CONFIG"
  })
  void cmakeNamesAMistake(String arguments, String message, @TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.20)
        project(Mistake LANGUAGES NONE)
        find_package(Sunda REQUIRED)
        add_library(harbour INTERFACE)
        sunda_add_bindings(java %s)
        """
            .formatted(arguments));
    Command.Result result = configure(folder);
    assertEquals(1, result.status());
    assertTrue(result.err().contains(message), result.err());
  }

  @Test
  void mavenBuildsTheExample(@TempDir Path folder) throws Exception {
    maven(prefix.resolve("share/sunda/maven")).with("install").run().succeeded();
    Path project = copyExample("maven", folder);
    String log =
        maven(project).with("install", "-Prelease", "--show-version").run().succeeded().out();
    assertTrue(log.contains("Java version: " + TestedJvm.RELEASE), log);
    assertTrue(log.contains("Tests run: 1, Failures: 0"), log);
    assertTrue(log.matches("(?s).*Installing [^\n]*ship-1.0-linux-x86_64.jar.*"), log);
    Path target = project.resolve("target");
    assertTrue(holds(target.resolve("ship-1.0.jar"), "ship/Hold.class"));
    assertFalse(holds(target.resolve("ship-1.0.jar"), ".so"));
    assertTrue(holds(target.resolve("ship-1.0-linux-x86_64.jar"), ".so"));
    assertTrue(holds(target.resolve("ship-1.0-sources.jar"), "ship/Hold.java"));
    assertTrue(holds(target.resolve("ship-1.0-javadoc.jar"), "ship/Hold.html"));
    assertShadedJarKeepsItsBackEnd(Files.createDirectory(folder.resolve("shaded")));
    if (Command.IS_SLOW_RUN) {
      assertAnotherModuleInheritsIt(Files.createDirectory(folder.resolve("later")));
    }

    log = maven(project).with("compile").run().succeeded().out();
    assertTrue(log.contains("Up to date") && log.contains("Nothing to compile"), log);

    log = maven(project).with("package", "-Dsunda.bundle").run().succeeded().out();
    assertTrue(log.contains("Tests run: 1, Failures: 0"), log);
    assertTrue(holds(target.resolve("ship-1.0-linux-x86_64.jar"), "bundle/libstdc++.so.6"));
    assertTrue(
        holds(target.resolve("ship-1.0-linux-x86_64.jar"), "com.example.ship/libraries.txt"));
    assertRunsAsModulesAndOnTheClassPath(target);
    if (TestedJvm.RELEASE == 25) {
      assertAttachesAJarForEachTarget(project);
    }

    replace(project.resolve("src/main/cpp/hold.hpp"), "int sacks", "sack sacks");
    Command.Result broken = maven(project).with("compile").run();
    assertEquals(1, broken.status());
    assertTrue(broken.out().matches("(?s).*\\[ERROR][^\n]*hold.hpp:6.*"), broken.out());
  }

  private static void assertAttachesAJarForEachTarget(Path project) throws Exception {
    StringBuilder sysroots = new StringBuilder();
    for (Platform platform : List.of(Platform.LINUX_ARM64, Platform.WINDOWS_X86_64)) {
      sysroots.append("[target.%s]\nsysroot = '%s'\n".formatted(platform, platform.sysroot()));
    }
    Files.writeString(project.resolve("sunda.toml"), sysroots, StandardOpenOption.APPEND);
    String log =
        maven(project)
            .with("install", "-Dsunda.bundle")
            .with("-Dsunda.targets=linux-x86_64,linux-arm64,windows-x86_64")
            .run()
            .succeeded()
            .out();
    assertTrue(log.contains("Tests run: 1, Failures: 0"), log);

    Path target = project.resolve("target");
    for (Platform platform : Platform.values()) {
      Path own = target.resolve("ship-1.0-" + platform + ".jar");
      assertTrue(log.contains("Installing " + own), log);
      for (Platform other : Platform.values()) {
        try (ZipFile zip = new ZipFile(own.toFile())) {
          assertEquals(
              other == platform,
              zip.stream().anyMatch(entry -> entry.getName().contains("/" + other + "/")));
        }
      }
      Path runtime = target.resolve("sunda/lib/sunda-runtime.jar");
      String path = Javac.classPath(List.of(target.resolve("ship-1.0.jar"), own, runtime, target));
      assertEquals("0", platform.java(target).with("-cp", path, "Main").run().succeeded().out());
    }
  }

  /** It finds the other module's header with no setting of its own, before that is packaged. */
  private static void assertAnotherModuleInheritsIt(Path folder) throws Exception {
    Path first = Files.move(copyExample("maven", folder), folder.resolve("ship"));
    replace(first.resolve("sunda.toml"), "headers", "include-dirs = 'src/main/cpp'\n$0");
    new Project(folder)
        .write(
            "pom.xml",
            """
            <project><modelVersion>4.0.0</modelVersion><packaging>pom</packaging>
              <groupId>com.example</groupId><artifactId>both</artifactId><version>1.0</version>
              <modules><module>ship</module><module>my project</module></modules>
            </project>
            """);
    Project project = new Project(copyExample("maven", folder));
    Path pom = project.folder().resolve("pom.xml");
    String ship =
        "<dependency><groupId>com.example</groupId><artifactId>ship</artifactId>"
            + "<version>1.0</version>%s</dependency>";
    replace(pom, "<artifactId>ship", "<artifactId>fleet");
    replace(
        pom,
        "<dependencies>",
        "$0" + ship.formatted("") + ship.formatted("<classifier>linux-x86_64</classifier>"));
    replace(
        pom,
        "</executions>",
        "$0<configuration><inherit>com.example:ship</inherit></configuration>");
    Files.delete(project.folder().resolve("src/main/cpp/hold.hpp"));
    project.write("sunda.toml", "package = 'fleet'\nheaders = 'fleet.hpp'");
    project.write(
        "fleet.hpp", "#include <hold.hpp>\ninline int twice(Hold& h) { return 2 * h.kilos(); }");
    project.write(
        "src/test/java/HoldTest.java",
        """
        class HoldTest {
          @org.junit.jupiter.api.Test
          void takesTheOtherModulesClass() {
            com.example.ship.Hold hold = new com.example.ship.Hold();
            hold.load(2);
            org.junit.jupiter.api.Assertions.assertEquals(200, fleet.global.fleet.twice(hold));
          }
        }
        """);
    for (String phase : List.of("test", "package")) {
      String log = maven(folder).with(phase).run().succeeded().out();
      assertTrue(log.matches("(?s).*Building fleet.*Tests run: 1, Failures: 0.*"), log);
    }
    assertTrue(holds(project.folder().resolve("target/fleet-1.0.jar"), "sunda/fleet.json"));
    Path natives = project.folder().resolve("target/fleet-1.0-linux-x86_64.jar");
    assertTrue(holds(natives, "libsunda_fleet.so"));
  }

  private static void assertShadedJarKeepsItsBackEnd(Path folder) throws Exception {
    Path project = copyExample("shaded", folder);
    maven(project).with("package").run().succeeded();
    // It has no flag but the log's, so the manifest decides.
    Command java =
        new Command(project, TestedJvm.HOME.resolve("bin/java"))
            .with("-Xlog:class+load:file=classes", "-jar", "target/voyage-1.0.jar");
    assertEquals(new Command.Result(0, "The hold has 200 kg\n", ""), java.run());
    String classes = Files.readString(project.resolve("classes"));
    assertEquals(TestedJvm.RELEASE >= 25, classes.contains(".FfmBackend "));
  }

  private static void assertRunsAsModulesAndOnTheClassPath(Path target) throws Exception {
    List<Path> jars =
        Stream.of("ship-1.0.jar", "ship-1.0-linux-x86_64.jar", "sunda/lib/sunda-runtime.jar")
            .map(target::resolve)
            .toList();
    Path main = target.resolve("Main.java");
    Files.writeString(main, printing("new com.example.ship.Hold().kilos()"));
    Javac.compile(List.of(main), jars, target);
    String path = Javac.classPath(jars);
    for (Command java :
        List.of(
            Command.java(target).with("-cp", path + File.pathSeparator + target),
            Command.java(target)
                .with("-p", path, "--add-modules", "ALL-MODULE-PATH", "-cp", target))) {
      assertEquals("0", java.with("Main").run().succeeded().out());
    }
  }

  private static String printing(String expression) {
    return Javac.mainClass("System.out.print(" + expression + ");");
  }

  /** As for a user who has only that JDK. */
  private static Command withTestedJdk(Command command) {
    String path = TestedJvm.HOME.resolve("bin") + File.pathSeparator + System.getenv("PATH");
    return command.setting("JAVA_HOME", TestedJvm.HOME).setting("PATH", path);
  }

  private static Command maven(Path project) {
    return withTestedJdk(Command.maven(project))
        .with("-Dsunda.executable=" + prefix.resolve("bin/sunda"));
  }

  private static boolean holds(Path jar, String ending) throws Exception {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().anyMatch(entry -> entry.getName().endsWith(ending));
    }
  }

  private static Command.Result configure(Path project) throws Exception {
    return withTestedJdk(new Command(project, "cmake"))
        .with("-B", "build", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + prefix)
        .run();
  }

  private static Path copyExample(String name, Path folder) throws Exception {
    Path copy = folder.resolve("my project");
    Path example = Command.ROOT.resolve("examples").resolve(name);
    new Command(folder, "cp").with("-r", example, copy).run().succeeded();
    return copy;
  }

  private static void replace(Path file, String pattern, String text) throws Exception {
    Files.writeString(file, Files.readString(file).replaceFirst(pattern, text));
  }

  private static Command.Result install(Object folder) throws Exception {
    return new Command(home, Command.ROOT.resolve("dev")).with("install", folder).run();
  }
}
