package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.JavaCppJars.CLASSES;
import static org.sunda.tests.JavaCppJars.JAVACPP;
import static org.sunda.tests.JavaCppJars.NATIVES;
import static org.sunda.tests.JavaCppJars.PRESETS;
import static org.sunda.tests.JavaCppJars.SUNDA;
import static org.sunda.tests.JavaCppJars.expected;
import static org.sunda.tests.JavaCppJars.join;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JavaCPP's published OpenBLAS and OpenCV on Sunda's runtime, alone and beside a binding. */
@Execution(ExecutionMode.CONCURRENT)
class JavaCppJarsTest {
  private static final List<Path> ON_SUNDA = join(SUNDA, PRESETS);
  private static final String BLAS_FOLDER = "org/bytedeco/openblas/linux-x86_64/";

  @TempDir static Path scratch;
  private static JavaCppJars programs;
  private static List<Path> binding;

  @BeforeAll
  static void compile() throws Exception {
    programs = new JavaCppJars(scratch);
    // Against JavaCPP's runtime, as programs that were there before Sunda were.
    programs.compile(
        join(JAVACPP, CLASSES),
        "Blas",
        "Images",
        "Deallocators",
        "Annotations",
        "Where",
        "Watched",
        "Twice");
    binding = Binding.of(JavaCppJars.PROGRAMS.resolve("binding"), scratch.resolve("out")).jars();
    programs.compile(join(binding, CLASSES), "binding/Together", "binding/Alone");
  }

  private static void assertPrints(String program, Command command) throws Exception {
    Command.Result result = command.run().succeeded();
    assertEquals("", result.err());
    assertEquals(expected(program), result.out());
  }

  private static void assertSays(String text, String... phrases) {
    for (String phrase : phrases) {
      assertTrue(text.contains(phrase), phrase + " is not in:\n" + text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Images", "Deallocators"})
  void runUnchanged(String program) throws Exception {
    assertPrints(program, programs.run(ON_SUNDA, program));
  }

  /** A build turns loading off, and then nothing that is for an extension applies by default. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void annotationsMeanWhatTheyDoToJavaCpp(boolean loads) throws Exception {
    String option = "-Dorg.bytedeco.javacpp.loadLibraries=" + loads;
    String theirs =
        programs.run(join(JAVACPP, PRESETS), "Annotations", option).run().succeeded().out();
    assertSays(theirs, "Mat platform.library [jniopencv_core]");
    assertEquals(
        theirs.lines().toList(),
        programs.run(ON_SUNDA, "Annotations", option).run().succeeded().out().lines().toList());
  }

  @Test
  void aLibraryThatJavaCppBuildsHereRunsAsOnItsOwnRuntime() throws Exception {
    String main = "org.bytedeco.javacpp.Tour";
    programs.compile(JAVACPP, "built/Tour");
    Command.java(scratch)
        .with("-XX:TieredStopAtLevel=1", "-jar", JAVACPP.getFirst(), "-cp", "classes", main)
        .with("-Dplatform.includepath=" + JavaCppJars.PROGRAMS.resolve("built"))
        .with("-Dplatform.compiler.default=-O0")
        .run()
        .succeeded();
    assertPrints("built/Tour", programs.run(SUNDA, main));
    String machine = programs.run(JAVACPP, main, "-Dmachine").run().succeeded().out();
    assertSays(machine, expected("built/Tour"));
    assertEquals(machine, programs.run(SUNDA, main, "-Dmachine").run().succeeded().out());
  }

  @Test
  void runInTwoClassLoaders() throws Exception {
    String out = programs.run(ON_SUNDA, "Twice").run().succeeded().out();
    assertEquals(expected("Blas").repeat(2), out.replace("2-libjni", "libjni"));
  }

  @Test
  void memoryCanBeWatched() throws Exception {
    String[] options = {
      "-Dorg.bytedeco.javacpp.mxbean=true", "-Dorg.bytedeco.javacpp.nativeAllocationTracer=true"
    };
    assertPrints("Watched", programs.run(ON_SUNDA, "Watched", options));
  }

  @Test
  void aCacheCanBeFlatAndHaveNoSymbolicLink(@TempDir Path cache) throws Exception {
    String[] options = {
      "-Dorg.bytedeco.javacpp.cachedir=" + cache,
      "-Dorg.bytedeco.javacpp.cachedir.nosubdir=true",
      "-Dorg.bytedeco.javacpp.canCreateSymbolicLink=false"
    };
    assertPrints("Blas", programs.run(ON_SUNDA, "Blas", options));
    Path alias = cache.resolve("libopenblas_nolapack.so.0");
    assertTrue(Files.isSameFile(alias, cache.resolve("libopenblas.so.0")));
    assertFalse(Files.isSymbolicLink(alias));

    // That folder now serves as an installation does, from which nothing is unpacked.
    for (String setting : List.of("findLibraries", "cacheLibraries")) {
      String off = "-Dorg.bytedeco.javacpp." + setting + "=false";
      assertSays(programs.run(ON_SUNDA, "Blas", off).run().err(), "leave out " + off);
      String[] installed = {
        off, "-Djava.library.path=" + cache, "-Dorg.bytedeco.javacpp.logger.debug"
      };
      String out = programs.run(ON_SUNDA, "Blas", installed).run().succeeded().out();
      assertSays(out, "Loading " + cache.resolve("libjniopenblas.so"));
      assertEquals(expected("Blas"), out.replaceAll("Debug: .*\n", ""));
    }
  }

  @Test
  void processesShareACacheFromColdAndRepairIt(@TempDir Path cache) throws Exception {
    Command blas = programs.run(ON_SUNDA, "Blas", "-Dorg.bytedeco.javacpp.cachedir=" + cache);
    Callable<Void> run =
        () -> {
          assertPrints("Blas", blas);
          return null;
        };
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(3, run))) {
        done.get();
      }
    }
    try (Stream<Path> files = Files.walk(cache)) {
      Path library =
          files.filter(file -> file.endsWith("libjniopenblas.so")).findAny().orElseThrow();
      Files.writeString(library, "cut short");
    }
    run.call();
  }

  @Test
  void aPresetCanSwapALibraryForOneInAFolder(@TempDir Path folder) throws Exception {
    try (FileSystem jar = FileSystems.newFileSystem(NATIVES.getFirst())) {
      Files.copy(jar.getPath(BLAS_FOLDER + "libopenblas.so.0"), folder.resolve("libmine.so"));
    }
    String[] options = {
      "-Dorg.bytedeco.openblas.load=mine",
      "-Djava.library.path=" + folder,
      "-Dorg.bytedeco.javacpp.logger.debug"
    };
    String out = programs.run(ON_SUNDA, "Blas", options).run().succeeded().out();
    assertSays(out, "Debug: Loading " + folder.resolve("libmine.so"));
    assertFalse(out.contains("libopenblas.so.0"), out);
    assertEquals(expected("Blas"), out.replaceAll("Debug: .*\n", ""));
  }

  @Test
  void foldersWinOverJarsOnRequest(@TempDir Path folder) throws Exception {
    Path library = folder.resolve("libjniopenblas.so");
    try (FileSystem jar = FileSystems.newFileSystem(NATIVES.getFirst())) {
      Files.copy(jar.getPath(BLAS_FOLDER + library.getFileName()), library);
    }
    String[] options = {
      "-Dorg.bytedeco.javacpp.pathsFirst=true",
      "-Dorg.bytedeco.javacpp.platform.preloadpath=" + folder,
      "-Dorg.bytedeco.javacpp.logger.debug"
    };
    assertSays(
        programs.run(ON_SUNDA, "Blas", options).run().succeeded().out(), "Loading " + library);
  }

  @Test
  void aJarWithAnExtensionWinsIfItLoadsAndNoOtherIsChosen(@TempDir Path folder) throws Exception {
    String name = "org/bytedeco/opencv/linux-x86_64%s/libjniopencv_core.so";
    Path library = folder.resolve(name.formatted("-gpu"));
    try (FileSystem jar = FileSystems.newFileSystem(NATIVES.getLast())) {
      Files.createDirectories(library.getParent());
      Files.copy(jar.getPath(name.formatted("")), library);
    }
    List<Path> jars = join(ON_SUNDA, List.of(folder));
    assertEquals(library + "\n", programs.run(jars, "Where").run().succeeded().out());
    Command other = programs.run(jars, "Where", "-Dorg.bytedeco.javacpp.platform.extension=-other");
    assertSays(other.run().succeeded().out(), name.formatted(""));

    // Its start is enough for the JVM to try it, and too little to load.
    Files.write(library, Arrays.copyOf(Files.readAllBytes(library), 16));
    assertSays(programs.run(jars, "Where").run().succeeded().out(), name.formatted(""));
  }

  @Test
  void loadingCanBeTurnedOff() throws Exception {
    Command off = programs.run(ON_SUNDA, "Where", "-Dorg.bytedeco.javacpp.loadLibraries=false");
    assertEquals("null\n", off.run().succeeded().out());
  }

  @Test
  void runOnTheModulePath() throws Exception {
    String[] options = {
      "--module-path",
      Javac.classPath(ON_SUNDA),
      "--add-modules=ALL-MODULE-PATH",
      "--enable-native-access=org.bytedeco.javacpp,org.bytedeco.openblas"
    };
    assertPrints("Blas", programs.run(List.of(), "Blas", options));
  }

  @Test
  void nameTheJarThatIsMissing() throws Exception {
    String err = programs.run(join(SUNDA, CLASSES), "Blas").run().err();
    assertSays(
        err, "UnsatisfiedLinkError", "needs libjniopenblas_nolapack.so", "classifier linux-x86_64");
  }

  @Test
  void nameTheLibraryThatIsMissing(@TempDir Path folder) throws Exception {
    String name = "libjniopenblas_nolapack.so";
    try (FileSystem jar = FileSystems.newFileSystem(NATIVES.getFirst())) {
      Files.copy(jar.getPath(BLAS_FOLDER + name), folder.resolve(name));
    }
    String[] options = {"-Djava.library.path=" + folder};
    String err = programs.run(join(SUNDA, CLASSES), "Blas", options).run().err();
    assertSays(
        err, "UnsatisfiedLinkError", "libopenblas_nolapack.so.0: cannot open", "LD_LIBRARY_PATH");
  }

  @Test
  void shareMemoryWithABinding() throws Exception {
    assertPrints("binding/Together", programs.run(join(binding, PRESETS), "Together"));
  }

  @Test
  void costNothingToAProgramWithoutThem() throws Exception {
    String out = programs.run(binding, "Alone", "-verbose:class").run().succeeded().out();
    assertSays(out, "org.bytedeco.javacpp.Loader ", expected("binding/Alone"));
    String unwanted =
        ".*(JniLoader|SecondRuntime|Traces|ClassProperties|javacpp.(tools|annotation)).*";
    assertEquals(List.of(), out.lines().filter(line -> line.matches(unwanted)).toList());
  }

  @Test
  void javaCppsRuntimeInFrontIsAnError() throws Exception {
    Command.Result result = programs.run(join(JAVACPP, binding), "Alone").run();
    assertEquals(1, result.status());
    assertSays(result.err(), "LinkageError: JavaCPP's runtime, " + JAVACPP.getFirst() + ", hides");
    assertGivesTheExclusions(result.err());
  }

  @Test
  void javaCppsRuntimeBehindIsAWarning() throws Exception {
    Command.Result result = programs.run(join(binding, JAVACPP), "Alone").run().succeeded();
    assertEquals(expected("binding/Alone"), result.out());
    assertSays(result.err(), "Warning: JavaCPP's runtime, " + JAVACPP.getFirst() + ", is behind");
    assertGivesTheExclusions(result.err());
  }

  @Test
  void javaCppsRuntimeUnderAnotherNameIsFoundWhenItsJarsLoad(@TempDir Path folder)
      throws Exception {
    Path renamed = Files.copy(JAVACPP.getFirst(), folder.resolve("all.jar"));
    Command.Result result =
        programs.run(join(ON_SUNDA, List.of(renamed)), "Blas").run().succeeded();
    assertEquals(expected("Blas"), result.out());
    assertEquals(1, result.err().lines().filter(line -> line.contains(renamed + ",")).count());
  }

  private static void assertGivesTheExclusions(String message) {
    assertSays(
        message.replaceAll("\n *", ""),
        "<exclusion><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId></exclusion>",
        "exclude group: 'org.bytedeco', module: 'javacpp'",
        "exclude(group = \"org.bytedeco\", module = \"javacpp\")");
  }
}
