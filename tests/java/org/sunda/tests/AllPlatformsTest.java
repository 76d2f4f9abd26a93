package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** One bundled jar of a real library runs that library's case on every platform. */
@Execution(ExecutionMode.CONCURRENT)
class AllPlatformsTest {
  @Test
  void cppFromItsSources(@TempDir Path folder) throws Exception {
    Path sources = Fetched.folderOf("tinyxml2");
    String own = "include-dirs = ['%1$s']\nsources = ['%1$s/tinyxml2.cpp']\n".formatted(sources);
    assertRunsEverywhere("tinyxml2", own, folder);
  }

  /** Windows's is a C library that MSVC built. */
  @Test
  void cFromEachPlatformsPackage(@TempDir Path folder) throws Exception {
    StringBuilder own = new StringBuilder("libraries = ['sqlite3']\n");
    for (Platform platform : Platform.values()) {
      // A link, which is gone when the program runs.
      Path link = Files.createSymbolicLink(folder.resolve(platform + ""), platform.libraries());
      own.append(
          "[target.%s]\ninclude-dirs = ['%2$s/include']\nlibrary-dirs = ['%2$s/lib']\n"
              .formatted(platform, link));
    }
    assertRunsEverywhere("sqlite", own.toString(), folder);
  }

  /** The case's settings are kept, but for where its library is. */
  private static void assertRunsEverywhere(String name, String library, Path folder)
      throws Exception {
    Path source = CasesTest.CASES.resolve(name);
    String settings =
        Files.readString(source.resolve("sunda.toml"))
            .replaceAll("(?m)^(include-dirs|library-dirs) = .*\n", "")
            .replaceFirst("(?m)^libraries = .*\n", library);
    Files.writeString(folder.resolve("sunda.toml"), settings);
    Command build = Command.sunda(folder).with("build", "--bundle", "-o", "out");
    for (Platform platform : Platform.values()) {
      build.with("--target", platform);
    }
    build.run().succeeded();
    for (Platform platform : Platform.values()) {
      Files.deleteIfExists(folder.resolve(platform.toString()));
    }

    Binding binding = new Binding(folder.resolve("out"));
    assertEquals(2, binding.jars().size(), "the runtime, and one jar for all");
    Command.Result expected =
        new Command.Result(0, Files.readString(source.resolve("expected.txt")), "");
    assertAll(
        Stream.of(Platform.values())
            .map(
                platform ->
                    () -> {
                      Command program = binding.programOn(platform, source.resolve("Main.java"));
                      Path empty = Files.createTempDirectory(folder, "run");
                      assertEquals(expected, program.in(empty).run(), platform.toString());
                    }));
  }
}
