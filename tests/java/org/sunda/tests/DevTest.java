package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** How {@code ./dev} finds a preset, short of building one. */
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

  private static Command.Result dev(Path folder, String preset) throws Exception {
    return new Command(folder, Command.ROOT.resolve("dev"))
        .with("preset", preset)
        .setting("SUNDA_CACHE", Files.writeString(folder.resolve("cache"), ""))
        .run();
  }
}
