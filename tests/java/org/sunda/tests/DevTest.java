package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code ./dev} finds a preset, short of building one, and runs a JVM. */
@Execution(ExecutionMode.CONCURRENT)
class DevTest {
  @Test
  void knowsEveryPreset(@TempDir Path folder) throws Exception {
    for (String name : new String[] {"pytorch", "tensorflow"}) {
      // With a file for its cache, it stops just after it has checked the name.
      Command.Result result = dev(folder, name);
      assertEquals(1, result.status(), result.err());
      assertTrue(result.err().contains("could not create the toolchain"), result.err());
    }
  }

  @Test
  void listsThePresetsForAnUnknownName(@TempDir Path folder) throws Exception {
    Command.Result result = dev(folder, "torch");
    assertEquals(2, result.status());
    assertTrue(result.err().contains("The presets are: pytorch tensorflow"), result.err());
  }

  @ParameterizedTest
  @CsvSource({"LINUX_ARM64, Linux aarch64", "WINDOWS_X86_64, Windows 10 amd64"})
  void runsAnotherPlatformsJvmAsIfItWereThisOnes(
      Platform platform, String system, @TempDir Path folder) throws Exception {
    Path main =
        new Project(folder)
            .write(
                "Main.java",
                """
                void main(String[] args) throws Exception {
                  IO.println(System.getProperty("os.name") + " " + System.getProperty("os.arch"));
                  IO.println(List.of(args) + " " + Files.exists(Path.of("Main.java")));
                  IO.println(getClass().getModule().isNativeAccessEnabled());
                  Files.delete(Files.createTempFile("seeds", "SecureRandom"));
                  System.err.println(IO.readln());
                  System.exit(7);
                }
                """);
    Path classes = folder.resolve("two words");
    Javac.compile(List.of(main), List.of(), classes);
    Files.writeString(folder.resolve("name"), "名前\n");
    Fetched.folderOf(platform.toString());
    String line = "\"$0\" java $1 -cp \"missing:$2\" Main 'a b' c:d <name";
    assertEquals(
        new Command.Result(7, system + "\n[a b, c:d] true\ntrue\n", "名前\n"),
        new Command(folder, "sh")
            .with("-c", line, Command.ROOT.resolve("dev"), platform, classes)
            .run());
  }

  private static Command.Result dev(Path folder, String preset) throws Exception {
    return new Command(folder, Command.ROOT.resolve("dev"))
        .with("preset", preset)
        .setting("SUNDA_CACHE", Files.writeString(folder.resolve("cache"), ""))
        .run();
  }
}
