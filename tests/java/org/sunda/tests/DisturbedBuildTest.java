package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds that are killed, that run out of disk, or that share their cache. */
class DisturbedBuildTest {
  @TempDir private static Path cache;

  private Project project;
  private Map<Path, Integer> good;

  @BeforeEach
  void buildThenEdit(@TempDir Path folder) throws Exception {
    project = new Project(folder);
    project.write("sunda.toml", "package = 'demo'\nheaders = 'api.hpp'\noutput = 'out'\n");
    project.write("api.hpp", header(1));
    project.build().setting("SUNDA_CACHE", cache).run().succeeded();
    good = project.products();
    project.write("api.hpp", header(2));
  }

  @Test
  void aKilledBuildLeavesTheLastOutput() throws Exception {
    // With the same Java as before, the build would take its classes from the cache.
    project.write("api.hpp", header(2) + "struct Nib {};\n");
    ProcessBuilder builder = new ProcessBuilder(Command.SUNDA.toString(), "build");
    builder.directory(project.folder().toFile());
    builder.environment().put("SUNDA_CACHE", cache.toString());
    builder.environment().put("TMPDIR", project.folder().toString());
    for (String program : List.of("compile-thunks", "javac")) {
      Process build = builder.start();
      List<ProcessHandle> children = List.of();
      while (children.stream().noneMatch(child -> runs(child, program))) {
        assertTrue(build.isAlive(), "the build never ran " + program);
        Thread.sleep(1);
        children = build.children().toList();
      }
      build.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      assertNotEquals(0, build.waitFor());
      assertEquals(good, project.products(), "killed in " + program);
    }
    assertRecovers();
  }

  /** Passing the limit on a file's size kills a process, or fails the write if it ignores that. */
  @Test
  void aBuildWhoseFilesDoNotFitLeavesTheLastOutput() throws Exception {
    for (String signal : List.of("-", "''")) {
      String limit = "ulimit -c 0; ulimit -f 100; trap %s XFSZ; ".formatted(signal);
      Command.Result result = script(limit + "exec \"$0\" build").run();
      assertNotEquals(0, result.status(), limit);
      assertTrue(signal.equals("-") || result.err().contains("do not fit here"), result.err());
      assertEquals(good, project.products(), limit);
    }
    assertRecovers();
  }

  /** The disk is a few megabytes of memory, which only this test's shell sees. */
  @Test
  void aFullDiskIsNamedAsTheCause() throws Exception {
    String mount = "mkdir -p disk && mount -t tmpfs -o size=$SIZE none disk";
    assumeTrue(onDisk("1m", mount).run().status() == 0, "this machine forbids private mounts");

    for (String variable : List.of("SUNDA_CACHE", "TMPDIR")) {
      Command.Result result =
          onDisk("200k", mount + " && " + variable + "=disk \"$0\" build").run();
      assertEquals(1, result.status());
      assertTrue(result.err().contains("Free some disk space, or set " + variable), result.err());
      assertEquals(good, project.products());
    }

    String fullOutput =
        """
         && cp -r out disk && { cat /dev/zero >disk/filler; "$0" build -o disk/out; }
        [ $? = 1 ] && diff -r out disk/out\
        """;
    String error = onDisk("2m", mount + fullOutput).run().succeeded().err();
    assertTrue(error.contains("Check the folder's permissions and free space"), error);

    // Room for the build, but not for the archive that speeds javac up.
    onDisk("4m", mount + " && SUNDA_CACHE=disk \"$0\" build").run().succeeded();
    assertEquals("2", project.evaluate("new demo.Pen().ink()"));
  }

  @Test
  void buildsOfDifferentHeadersShareACacheThatIsAlwaysEvicting() throws Exception {
    List<Callable<String>> builds = new ArrayList<>();
    for (int ink : List.of(3, 4, 5)) {
      Project other = new Project(project.folder().resolve("other" + ink));
      other.write("api.hpp", header(ink));
      Command build = other.build().setting("SUNDA_CACHE", project.folder().resolve("small"));
      builds.add(
          () -> {
            build.setting("SUNDA_CACHE_MB", 1).run().succeeded();
            return other.evaluate("new demo.Pen().ink()");
          });
    }
    List<String> results = new ArrayList<>();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var result : threads.invokeAll(builds)) {
        results.add(result.get());
      }
    }
    assertEquals(List.of("3", "4", "5"), results);
  }

  private static String header(int ink) {
    return "struct Pen { int ink() const { return " + ink + "; } };\n";
  }

  private static boolean runs(ProcessHandle process, String program) {
    return process.info().command().orElse("").endsWith("/" + program);
  }

  private void assertRecovers() throws Exception {
    project.build().setting("SUNDA_CACHE", cache).run().succeeded();
    assertEquals("2", project.evaluate("new demo.Pen().ink()"));
  }

  private Command script(String text) {
    return new Command(project.folder(), "sh")
        .with("-c", text, Command.SUNDA)
        .setting("SUNDA_CACHE", cache);
  }

  private Command onDisk(String size, String text) {
    return new Command(project.folder(), "env")
        .with("unshare", "--map-root-user", "--mount", "sh", "-c", text, Command.SUNDA)
        .setting("SIZE", size)
        .setting("SUNDA_CACHE", cache);
  }
}
