package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the lifetime cases again, with their thunks built under AddressSanitizer. */
@Execution(ExecutionMode.CONCURRENT)
class SanitizerTest {
  static List<String> cases() throws IOException {
    return CasesTest.cases().stream()
        .filter(name -> name.matches("lifetime-.*|java-subclasses"))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void findsNoInvalidAccess(String name, @TempDir Path output) throws Exception {
    Path folder = CasesTest.CASES.resolve(name);
    assertEquals(
        Files.readString(folder.resolve("expected.txt")),
        run(folder, output).succeeded().out(),
        name);
  }

  @Test
  void wouldFindOne(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("api.hpp"),
        """
        inline int* volatile stale = nullptr;
        inline int readFreed() {
          delete (stale = new int(1));
          return *stale;
        }
        """);
    Files.writeString(folder.resolve("Main.java"), "void main() { demo.global.api.readFreed(); }");
    Command.Result result = run(folder, folder.resolve("out"));
    assertNotEquals(0, result.status());
    assertTrue(result.err().contains("heap-use-after-free"), result.err());
  }

  private static Command.Result run(Path folder, Path output) throws Exception {
    return sanitized(build(folder, output).program(folder.resolve("Main.java"))).run();
  }

  static Binding build(Path folder, Path output) throws Exception {
    Binding.building(folder, output).setting("CXXFLAGS", "-fsanitize=address").run().succeeded();
    return new Binding(output);
  }

  static Command sanitized(Command program) throws IOException {
    return program
        .setting("LD_PRELOAD", sanitizerRuntime())
        // The JVM handles its own segmentation faults, and leaks at exit by design.
        .setting("ASAN_OPTIONS", "handle_segv=0:allow_user_segv_handler=1:detect_leaks=0");
  }

  private static Path sanitizerRuntime() throws IOException {
    // The JDK is in lib/jvm of the toolchain.
    Path runtimes = Path.of(System.getProperty("java.home")).resolveSibling("clang");
    try (Stream<Path> files = Files.walk(runtimes)) {
      return files
          .filter(file -> file.getFileName().toString().matches("libclang_rt\\.asan(-.*)?\\.so"))
          .findFirst()
          .orElseThrow();
    }
  }
}
