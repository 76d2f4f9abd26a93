package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which JDKs a jar runs on, and with which back end. */
@Execution(ExecutionMode.CONCURRENT)
class JdksTest {
  private static final Path RUNTIME =
      Command.ROOT.resolve("build/stage/share/sunda/sunda-runtime.jar");
  private static final int CLASS_VERSION_OVER_RELEASE = 44;

  @TempDir private Path folder;

  private Command.Result runAlone(String... options) throws Exception {
    String program =
        """
        var numbers = new org.bytedeco.javacpp.IntPointer(3).put(2, 7);
        System.out.println(numbers.asBuffer().get(2));
        System.out.println(org.sunda.internal.memory.Native.BACKEND.getClass().getSimpleName());
        """;
    Path main = new Project(folder).write("Main.java", Javac.mainClass(program));
    Javac.compile(List.of(main), List.of(RUNTIME), folder);
    return Command.java(folder)
        .with((Object[]) options)
        .with("-cp", Javac.classPath(List.of(RUNTIME, folder)), "Main")
        .run();
  }

  @Test
  void aPointerNeedsNoBindingAndPrintsNoWarning() throws Exception {
    String backend = TestedJvm.USES_JNI ? "JniBackend" : "FfmBackend";
    assertEquals(new Command.Result(0, "7\n" + backend + "\n", ""), runAlone());
  }

  @Test
  void withoutItsLaterClassesTheRuntimeUsesJni() throws Exception {
    Command.Result result = runAlone("-Djdk.util.jar.enableMultiRelease=false").succeeded();
    assertEquals("7\nJniBackend\n", result.out());
  }

  @ParameterizedTest
  @CsvSource({"panama, names no back end", "ffm, needs JDK 25"})
  void aBackEndThatIsNotThereIsNamed(String backend, String cause) throws Exception {
    String err =
        runAlone("-Djdk.util.jar.enableMultiRelease=false", "-Dorg.sunda.backend=" + backend).err();
    assertTrue(err.contains("-Dorg.sunda.backend=" + backend + " " + cause), err);
  }

  @ParameterizedTest
  @CsvSource({"list.get(0), 17", "list.getFirst(), 21", "(Runnable) IO::println, 25"})
  void aJarNeedsOnlyTheJdkThatItsHandWrittenJavaDoes(String code, int release) throws Exception {
    Project project = new Project(folder);
    project.write("api.hpp", "struct Pen {};");
    project.write(
        "Extra.java",
        "package demo; class Extra { Object of(java.util.List<?> list) { return " + code + "; } }");
    project.write(
        "sunda.toml", "package = 'demo'\nheaders = 'api.hpp'\njava-sources = 'Extra.java'");
    project.build().run().succeeded();
    try (ZipFile jar = new ZipFile(folder.resolve("out/lib/demo.jar").toFile())) {
      byte[] pen = jar.getInputStream(jar.getEntry("demo/Pen.class")).readAllBytes();
      assertEquals(release + CLASS_VERSION_OVER_RELEASE, ByteBuffer.wrap(pen).getShort(6));
    }
  }

  @Test
  void devRunsTheJvmInTheCallersFolder() throws Exception {
    String report = "System.out.print(Runtime.version().feature() + \" \" + args[0]);";
    new Project(folder).write("Main.java", Javac.mainClass(report));
    Command dev = new Command(folder, Command.ROOT.resolve("dev"));
    assertEquals(
        TestedJvm.RELEASE + " two words",
        dev.with("java", TestedJvm.RELEASE, "Main.java", "two words").run().succeeded().out());
  }
}
