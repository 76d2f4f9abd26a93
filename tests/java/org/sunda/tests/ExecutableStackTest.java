package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Libraries that ask for an executable stack, here and on a glibc that refuses them. */
class ExecutableStackTest {
  /** An unpacked libc6 of Debian 13, which {@code ./dev test slow} fetches. */
  private static final String NEW_GLIBC = System.getenv("SUNDA_NEW_GLIBC");

  private static final String PROGRAM =
      """
      class Deep { static int depth() { return depth() + 1; } }
      int answer = answer();
      try { Deep.depth(); } catch (StackOverflowError e) { System.out.print(answer); }
      """;

  @TempDir Path folder;

  /** One library says that it needs such a stack, and the one behind it does not say. */
  private Vendor bind(String... flags) throws Exception {
    Vendor vendor = new Vendor(folder);
    vendor.write("api.hpp", "int answer();");
    vendor.write(
        "private/silent.s", ".globl silent\n.type silent, @function\nsilent: mov $40, %eax\nret\n");
    vendor.run("as", "private/silent.s", "-o", "silent.o");
    vendor.run("ld", "-shared", "silent.o", "-o", "private/libsilent.so");
    vendor.library("private/libplain.so", "int plain() { return 2; }");
    vendor.library(
        "libport.so",
        "extern \"C\" int silent(); int plain(); int answer() { return silent() + plain(); }",
        "-Lprivate",
        "-lsilent",
        "-lplain",
        "-Wl,-z,execstack,-rpath,$ORIGIN/private");
    vendor.bind("-l", "port").with((Object[]) flags).run().succeeded();
    return vendor;
  }

  @Test
  void keepsTheStackGuard() throws Exception {
    Vendor vendor = bind();
    assertEquals("42", vendor.program(PROGRAM).run().succeeded().out());
    vendor.library(
        "libport.so",
        "extern \"C\" int silent(); int answer() { return silent() + 2; }",
        "-Lprivate",
        "-lsilent",
        "-Wl,-rpath,$ORIGIN/private");
    vendor.bind("-l", "port").run().succeeded();
    assertEquals("42", vendor.program(PROGRAM).run().succeeded().out());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void loadsCopiesWhereGlibcRefuses(boolean isBundled) throws Exception {
    Path java = javaOnNewGlibc();
    Vendor vendor = isBundled ? bind("--bundle") : bind();
    String refused =
        """
        try { System.load("%s"); } catch (UnsatisfiedLinkError e) { System.out.print("refused "); }
        """
            .formatted(folder.resolve("private/libsilent.so"));
    Command program = onNewGlibc(vendor.program(PROGRAM + refused, cache()), java);
    for (int run = 0; run < 2; run++) {
      assertEquals("42refused ", program.run().succeeded().out());
    }
  }

  @Test
  void runsTensorFlowThere() throws Exception {
    Path java = javaOnNewGlibc();
    Binding preset = new Binding(Command.ROOT.resolve("build/tensorflow"));
    Command demo =
        preset.program(Command.ROOT.resolve("presets/tensorflow/examples/Demo.java"), cache());
    String here = demo.run().succeeded().out();
    assertEquals(here, onNewGlibc(demo, java).run().succeeded().out());
    try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
      assertTrue(files.anyMatch(file -> file.getFileName().toString().startsWith("libtensorflow")));
    }
  }

  private String cache() {
    return "-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("cache");
  }

  private static Command onNewGlibc(Command program, Path java) {
    return program.by(java).setting("LD_LIBRARY_PATH", NEW_GLIBC);
  }

  /** The launcher finds its JDK by its own path, so it cannot be an argument of the new loader. */
  private Path javaOnNewGlibc() throws Exception {
    assumeTrue(NEW_GLIBC != null, "needs ./dev test slow");
    Path home = folder.resolve("jdk");
    Path java = Files.createDirectories(home.resolve("bin")).resolve("java");
    Files.copy(TestedJvm.HOME.resolve("bin/java"), java);
    for (String part : List.of("lib", "conf")) {
      Files.createSymbolicLink(home.resolve(part), TestedJvm.HOME.resolve(part));
    }
    new Command(folder, "patchelf")
        .with("--set-interpreter", NEW_GLIBC + "/ld-linux-x86-64.so.2", java)
        .run()
        .succeeded();
    return java;
  }
}
