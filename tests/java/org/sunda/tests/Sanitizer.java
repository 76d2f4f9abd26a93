package org.sunda.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds and runs bindings under AddressSanitizer, which also looks for leaks at exit. The
 * toolchain has it only for this machine, so an emulated platform gets Sunda's own checking mode.
 */
final class Sanitizer {
  /** How the checking mode starts a report. */
  static final String STALE_WRITE = "Sunda: C++ wrote";

  private static final Path SUPPORT = Command.ROOT.resolve("tests/support");

  // The JVM handles its own segmentation faults. A suppression matches any recorded frame, and the
  // JVM is at the bottom of every stack, so only malloc's caller is recorded.
  private static final String OPTIONS =
      "handle_segv=0:allow_user_segv_handler=1:malloc_context_size=2";

  private Sanitizer() {}

  static Binding build(Path folder, Path output) throws Exception {
    if (Platform.TESTED.isEmulated()) {
      return Binding.of(folder, output);
    }
    Binding.buildingCase(folder, output, "-fsanitize=address")
        .setting("CXXFLAGS", "-fsanitize=address")
        .run()
        .succeeded();
    return new Binding(output);
  }

  /** Runs a folder's {@code Main.java}, and frees what it dropped before the JVM exits. */
  static Command.Result runMain(Path folder, Binding binding) throws Exception {
    return runMain(folder, binding, true);
  }

  static Command.Result runMain(Path folder, Binding binding, boolean findsLeaks) throws Exception {
    List<Path> sources =
        List.of(folder.resolve("Main.java"), SUPPORT.resolve("support/MainThenCollect.java"));
    Command program = sanitized(binding.java(sources)).with("support.MainThenCollect");
    return (findsLeaks ? program : program.setting("LSAN_OPTIONS", "detect_leaks=0")).run();
  }

  /** The command must not have its main class yet. */
  static Command sanitized(Command program) throws IOException {
    if (Platform.TESTED.isEmulated()) {
      return program.with("-Dorg.sunda.check=true");
    }
    return program
        .setting("LD_PRELOAD", library())
        .setting("ASAN_OPTIONS", OPTIONS)
        .setting(
            "LSAN_OPTIONS",
            "print_suppressions=0:suppressions='" + SUPPORT.resolve("jvm-leaks.txt") + "'");
  }

  /** Both ways of checking hold freed memory back, which hides a mix-up of two objects. */
  static Command reusingAddresses(Command program) throws IOException {
    String reusing = ":detect_leaks=0:quarantine_size_mb=0:thread_local_quarantine_size_kb=0";
    return Platform.TESTED.isEmulated()
        ? program
        : sanitized(program).setting("ASAN_OPTIONS", OPTIONS + reusing);
  }

  private static Path library() throws IOException {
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
