package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the runtime does in another way on Windows. The binding needs one DLL, and that another. */
class WindowsTest {
  private static final Platform WINDOWS = Platform.WINDOWS_X86_64;
  private static final Path SOURCES = Command.ROOT.resolve("tests/windows");
  private static final Command.Result ANSWER = new Command.Result(0, "42\n", "");

  @TempDir private static Path built;
  private static Path dlls;
  private static Binding plain;
  private static Binding bundled;

  @TempDir private Path folder;

  @BeforeAll
  static void bind() throws Exception {
    dlls = Files.createDirectories(built.resolve("dlls"));
    compile("clove", "int clove() { return 42; }");
    compile("spice", "int clove(); int answer() { return clove(); }", "-L" + dlls, "-lclove");
    Files.copy(dlls.resolve("clove.dll"), built.resolve("clove.dll"));
    plain = build("plain");
    bundled = build("bundled", "--bundle");
    Javac.compile(Javac.sourcesUnder(SOURCES), plain.jars(), built.resolve("classes"));
  }

  @BeforeEach
  void restoreDll() throws Exception {
    Files.write(dlls.resolve("clove.dll"), Files.readAllBytes(built.resolve("clove.dll")));
  }

  private static void compile(String name, String source, Object... flags) throws Exception {
    Files.writeString(built.resolve("source.cpp"), "extern \"C\" {" + source + "}");
    WINDOWS
        .sharedLibrary(built, dlls, name)
        .with("source.cpp", "-nostdlib++", "-static-libgcc")
        .with(flags)
        .run()
        .succeeded();
  }

  private static Binding build(String name, Object... flags) throws Exception {
    Command.sunda(SOURCES)
        .with("build", "api.hpp", "--package", "demo", "--global", "demo.global.api")
        .with("--target", WINDOWS, "-L", dlls, "-l", "spice", "-o", built.resolve(name))
        .with(flags)
        .run()
        .succeeded();
    return new Binding(built.resolve(name));
  }

  private Command withUsualCache(Binding binding) throws Exception {
    return WINDOWS.java(folder).with("-cp", binding.classPath() + ":" + built.resolve("classes"));
  }

  private Command java(Binding binding) throws Exception {
    return withUsualCache(binding).with("-Dorg.bytedeco.javacpp.cachedir=cache");
  }

  private static void assertFails(Command program, String... phrases) throws Exception {
    Command.Result result = program.run();
    assertEquals(1, result.status(), result.err());
    assertTrue(result.err().contains("java.lang.UnsatisfiedLinkError: "), result.err());
    for (String phrase : phrases) {
      assertTrue(result.err().contains(phrase), phrase + " is not in:\n" + result.err());
    }
  }

  private static List<Path> find(Path under, String name) throws Exception {
    try (Stream<Path> files = Files.walk(under)) {
      return files.filter(file -> file.getFileName().toString().endsWith(name)).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ffm", "jni"})
  void longAndWideCharactersHaveTheirSizes(String backend) throws Exception {
    Command program =
        java(plain)
            .with(
                "-Dorg.sunda.backend=" + backend, "--sun-misc-unsafe-memory-access=allow", "Types");
    assertEquals(
        new Command.Result(0, Files.readString(SOURCES.resolve("Types.txt")), ""), program.run());
  }

  @Test
  void droppedObjectsUseUpNeitherStreamsNorHandles() throws Exception {
    String output = java(plain).with("-Xmx2g", "-Xmn1g", "Dropped").run().succeeded().out();
    FaultPrograms.assertBelow(10_000, output, "events");
  }

  @Test
  void aDllThatHasMovedIsNamedAndFoundOnEitherPath() throws Exception {
    Path moved = Files.createDirectories(folder.resolve("moved"));
    Files.move(dlls.resolve("clove.dll"), moved.resolve("clove.dll"));
    assertFails(java(plain).with("Answer"), "needs clove.dll", "PATH", "--bundle");
    assertEquals(ANSWER, java(plain).with("-Djava.library.path=" + moved, "Answer").run());
    Command byPath = java(plain).setting("WINEPATH", "Z:" + moved);
    assertEquals(ANSWER, byPath.with("-Djava.library.path=elsewhere", "Answer").run());
  }

  @Test
  void aFileThatIsNoDllIsPassedOverOrNamed() throws Exception {
    Files.writeString(folder.resolve("clove.dll"), "no DLL");
    Command program = java(plain).with("-Djava.library.path=" + folder, "Answer");
    assertEquals(ANSWER, program.run());
    Files.delete(dlls.resolve("clove.dll"));
    assertFails(program, "clove.dll", "no DLL for this processor");
  }

  @Test
  void aBundleNeedsNoOtherDllAndSeveralJvmsUnpackItAtOnce() throws Exception {
    Files.delete(dlls.resolve("clove.dll"));
    Callable<Command.Result> run = () -> java(bundled).with("Answer").run();
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Command.Result> each : threads.invokeAll(Collections.nCopies(4, run))) {
        assertEquals(ANSWER, each.get());
      }
    }
    assertEquals(List.of(), find(folder, ".partial"));
  }

  @Test
  void aUserFolderThatTheJvmCannotLoadFromIsPassedOver() throws Exception {
    // Wine itself complains that it cannot read the label of that drive.
    assertEquals(ANSWER.out(), withUsualCache(plain).with("Abroad").run().succeeded().out());
    assertEquals(1, find(folder.resolve("shared"), "sunda_api.dll").size());
  }

  @Test
  void aBundleLoadsFromAChosenCacheOfAnyName() throws Exception {
    assertEquals(ANSWER, withUsualCache(bundled).with("Abroad", "cache").run());
    assertEquals(1, find(folder, "sunda_api.dll").size());
  }

  /** Its JNI library imports OpenBLAS by another name than the file's. */
  @Test
  void aJarThatJavaCppBuiltRunsUnchanged() throws Exception {
    Path natives = JavaCppJars.NATIVES.getFirst().resolveSibling("openblas-" + WINDOWS + ".jar");
    List<Path> jars = JavaCppJars.join(JavaCppJars.SUNDA, JavaCppJars.CLASSES);
    new JavaCppJars(folder).compile(jars, "Blas");
    String classPath =
        Javac.classPath(JavaCppJars.join(jars, List.of(natives, folder.resolve("classes"))));
    Command blas =
        WINDOWS
            .java(folder)
            .with("-Dorg.bytedeco.javacpp.cachedir=cache", "-cp", classPath, "Blas");
    String output = blas.run().succeeded().out();
    // The lines after these name files.
    String results = JavaCppJars.expected("Blas").split("library ")[0];
    assertTrue(output.startsWith(results) && output.contains("jniopenblas.dll\n"), output);
  }

  /** Wine shows a folder's mode as its access list. */
  @Test
  void aCacheThatOthersCanWriteGetsAPrivateFolder() throws Exception {
    Path cache = Files.createDirectories(folder.resolve("cache"));
    Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertEquals(ANSWER, java(plain).with("Answer").run());
    Path mine = find(cache, "sunda_api.dll").getFirst().getParent().getParent();
    assertEquals(cache, mine.getParent());
    assertTrue(PosixFilePermissions.toString(Files.getPosixFilePermissions(mine)).endsWith("---"));

    Files.setPosixFilePermissions(mine, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertFails(java(plain).with("Answer"), "another user owns or can write to", "cachedir");
  }

  @Test
  void aLoadedDllIsReplacedAndThenRestored() throws Exception {
    assertEquals(new Command.Result(0, "replaced 42\n", ""), java(plain).with("Replace").run());
    assertEquals(ANSWER, java(plain).with("Answer").run());
    assertEquals(List.of(), find(folder, ".partial"));
  }

  @Test
  void whatHasLongGoneUnusedIsPruned() throws Exception {
    assertEquals(ANSWER, java(bundled).with("Answer").run());
    Path old = find(folder, "sunda_api.dll").getFirst().getParent();
    Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(8))));
    assertEquals(ANSWER, java(plain).with("Answer").run());
    assertFalse(Files.exists(old));
    assertEquals(1, find(folder, "sunda_api.dll").size());
  }
}
