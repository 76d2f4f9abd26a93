package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A plain binding and a bundled one, together, in each way that Java can be given jars. */
@Execution(ExecutionMode.CONCURRENT)
class JarsTest {
  private static final Path SOURCES = Command.ROOT.resolve("tests/jars");
  private static final List<Path> PROGRAM =
      List.of(SOURCES.resolve("app/Both.java"), SOURCES.resolve("app/Stores.java"));

  @TempDir private static Path built;
  private static Path pens;
  private static Path store;
  private static Path runtime;
  private static Path classes;

  @TempDir private Path folder;

  @BeforeAll
  static void bind() throws Exception {
    Binding.of(SOURCES.resolve("pens"), built.resolve("pens"));
    Binding.building(SOURCES.resolve("store"), built.resolve("store"))
        .with("--bundle")
        .run()
        .succeeded();
    pens = built.resolve("pens/lib/pens.jar");
    store = built.resolve("store/lib/store.jar");
    runtime = built.resolve("pens/lib/sunda-runtime.jar");
    classes = built.resolve("classes");
    Javac.compile(PROGRAM, List.of(pens, store, runtime), classes);
  }

  private static String printed(int run) {
    return "[" + run + ", 42, Quill, 7, a blot, nutmeg]\n";
  }

  private static String path(Path... entries) {
    return Javac.classPath(List.of(entries));
  }

  private Command java() {
    return Command.java(folder).with("-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("cache"));
  }

  private static void assertPrints(String expected, Command program) throws Exception {
    assertEquals(new Command.Result(0, expected, ""), program.run());
  }

  @Test
  void onTheClassPath() throws Exception {
    assertPrints(printed(1), java().with("-cp", path(pens, store, runtime, classes), "app.Both"));
  }

  @Test
  void asNamedModules() throws Exception {
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"),
            "module app { requires pens; requires store; requires org.bytedeco.javacpp; }");
    new Command(folder, "javac")
        .with("--release", TestedJvm.RELEASE)
        .with("-p", path(pens, store, runtime), "-d", "app", descriptor)
        .with(PROGRAM.toArray())
        .run()
        .succeeded();
    assertPrints(
        printed(1) + "module app\nmodule pens\nmodule org.bytedeco.javacpp\n",
        java()
            .with("--enable-native-access=org.bytedeco.javacpp")
            .with("-p", path(pens, store, runtime, Path.of("app")), "-m", "app/app.Both"));
  }

  @Test
  void shadedIntoOneJar() throws Exception {
    // Maven only reads the repositories of its tail, so its own never has these jars.
    Path repository = folder.resolve("repository");
    for (Path jar : List.of(pens, store, runtime)) {
      String name = jar.getFileName().toString().replace(".jar", "");
      Path artifact = Files.createDirectories(repository.resolve("sunda-test/" + name + "/1"));
      Files.copy(jar, artifact.resolve(name + "-1.jar"));
      Files.writeString(
          artifact.resolve(name + "-1.pom"),
          """
          <project>
            <modelVersion>4.0.0</modelVersion>
            <groupId>sunda-test</groupId><artifactId>%s</artifactId><version>1</version>
          </project>
          """
              .formatted(name));
    }
    Files.copy(SOURCES.resolve("shaded.pom"), folder.resolve("pom.xml"));
    Files.createDirectory(folder.resolve("target"));
    new Command(folder, "cp").with("-r", classes, "target").run().succeeded();
    Command.maven(folder)
        .with("-Dmaven.repo.local.tail=" + repository, "package")
        .run()
        .succeeded();

    Jar shaded = new Jar(folder.resolve("target/app-1.jar"));
    assertEquals(List.of(""), shaded.namesIn("META-INF/licenses/store/leveldb/LICENSE"));
    Path java = TestedJvm.HOME.resolve("bin/java");
    assertPrints(
        printed(1),
        new Command(folder, java).setting("XDG_CACHE_HOME", folder).with("-jar", shaded.file()));
  }

  @Test
  void fromTwoClassLoadersWithARuntimeEach() throws Exception {
    assertEachLoaderCountsAlone(folder, pens, store, runtime, classes);
  }

  @Test
  void fromTwoClassLoadersThatShareTheRuntime() throws Exception {
    assertEachLoaderCountsAlone(runtime, pens, store, classes);
  }

  private void assertEachLoaderCountsAlone(Path shared, Path... each) throws Exception {
    Javac.compile(List.of(SOURCES.resolve("Loaders.java")), List.of(), folder);
    assertPrints(
        printed(1) + printed(1) + printed(2) + printed(2),
        java().with("-cp", path(folder, shared), "Loaders").with((Object[]) each));
  }

  @Test
  void aJarThatNeedsANewerRuntimeSaysSo() throws Exception {
    assertRefuses("1000, 0L, \"linux-x86_64\"", "made by a newer Sunda than this runtime");
  }

  @Test
  void aJarFromAnOlderSundaSaysToBuildItAgain() throws Exception {
    assertRefuses("1, 0L", "Run `sunda build` again");
  }

  @Test
  void aJarForOtherPlatformsListsThem() throws Exception {
    assertRefuses(
        "$1, \"linux-arm64\", \"windows-x86_64\"",
        "no native library for linux-x86_64. It was built for linux-arm64, windows-x86_64.");
  }

  @Test
  void aPlatformThatWasBuiltButIsAbsentNamesItsClassifier() throws Exception {
    assertRefuses(
        "$1, \"linux-x86_64\", \"linux-arm64\"",
        "linux-arm64/libsunda_pens.so is not on the class path. Add the jar that holds it: in"
            + " Maven, the one with the classifier linux-arm64.",
        "-Dorg.bytedeco.javacpp.platform=linux-arm64");
  }

  /** Replaces what follows the library's name in the call that loads it. */
  private void assertRefuses(String arguments, String advice, Object... options) throws Exception {
    String name = "pens/internal/Natives$";
    String now = Files.readString(built.resolve("pens/src/" + name + ".java"));
    String other = now.replaceFirst("(\\d+, 0x\\w+L), \"linux-x86_64\"", arguments);
    assertNotEquals(now, other);
    Javac.compile(
        List.of(Files.writeString(folder.resolve("Natives$.java"), other)),
        List.of(runtime),
        folder);
    Jar jar = new Jar(pens).copyInto(folder);
    jar.put(name + ".class", Files.readAllBytes(folder.resolve(name + ".class")));

    Command.Result result =
        java()
            .with(options)
            .with("-cp", path(jar.file(), store, runtime, classes), "app.Both")
            .run();
    assertEquals(1, result.status());
    assertTrue(result.err().contains(advice), result.err());
  }

  @Test
  void aPlainJarIsTheSameFromAnotherFolderTimeAndCache() throws Exception {
    assertBuildsAgain(pens, "pens");
  }

  @Test
  void aBundleIsTheSameFromAnotherFolderTimeAndCache() throws Exception {
    new Command(folder, "cp")
        .with("-a", System.getenv("SUNDA_LIBRARIES"), "libraries")
        .run()
        .succeeded();
    assertBuildsAgain(store, "store", "--bundle");
  }

  private void assertBuildsAgain(Path jar, String name, Object... flags) throws Exception {
    new Command(folder, "cp").with("-r", SOURCES.resolve(name), "a copy").run().succeeded();
    Binding.building(folder.resolve("a copy"), folder.resolve("out"))
        .with(flags)
        .setting("SUNDA_LIBRARIES", folder.resolve("libraries"))
        .setting("SUNDA_CACHE", folder.resolve("cache"))
        .setting("SUNDA_JOBS", 3)
        .setting("TZ", "Asia/Jakarta")
        .run()
        .succeeded();
    assertEquals(-1, Files.mismatch(jar, folder.resolve("out/lib").resolve(jar.getFileName())));
  }
}
