package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./dev install}, and projects outside the checkout that build with what it installs. */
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
    assertEquals("42", project.evaluate("demo.global.demo.answer()"));

    String loaded =
        new Command(folder, "sh").with("-c", "grep -h 'calling init' loaded.*").run().out();
    assertTrue(loaded.contains(prefix + "/libexec/sunda/toolchain/lib/jvm/"), loaded);
    assertFalse(loaded.contains("/envs/toolchain-"), loaded);
  }

  private static Command.Result install(Object folder) throws Exception {
    return new Command(home, Command.ROOT.resolve("dev")).with("install", folder).run();
  }
}
