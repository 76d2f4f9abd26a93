package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the native runtime does in a way of its own for each system and processor. */
@Execution(ExecutionMode.CONCURRENT)
class SystemFaultsTest {
  private static final Path SOURCES = FaultPrograms.SOURCES.resolve("system");
  private static final boolean IS_ARM = Platform.TESTED == Platform.LINUX_ARM64;

  @TempDir private static Path scratch;
  private static Binding binding;

  @BeforeAll
  static void bind() throws Exception {
    String protection = IS_ARM ? "-mbranch-protection=standard" : "-fcf-protection";
    // Each has a library of its own, as the linker would keep only one `__clang_call_terminate`.
    library("plain", "edges.cpp", "-O0");
    library("optimised", "edges.cpp", "-O2", "-fomit-frame-pointer");
    library("framed", "edges.cpp", "-O2", "-fno-omit-frame-pointer");
    library("hardened", "edges.cpp", "-O2", "-fno-plt", protection);
    library("vendor", "vendor.cpp", "-fms-extensions");
    Binding.building(SOURCES, scratch.resolve("binding"))
        .setting("SUNDA_LIBRARIES", Platform.TESTED.libraries())
        .setting("VENDOR_FOLDER", scratch)
        .run()
        .succeeded();
    binding = new Binding(scratch.resolve("binding"));
    Javac.compile(Javac.sourcesUnder(SOURCES), binding.jars(), scratch.resolve("classes"));
  }

  private static void library(String name, String... arguments) throws Exception {
    Command compile = Platform.TESTED.sharedLibrary(SOURCES, scratch, name);
    compile.with("-DSTYLE=" + name).with((Object[]) arguments).run().succeeded();
  }

  private static void assertPrints(String out, String words) throws Exception {
    assertEquals(
        new Command.Result(0, out, ""), FaultPrograms.command(binding, scratch, words).run());
  }

  @Test
  void anExceptionUnwindsOnlyWhereItWouldBeCaught() throws Exception {
    assertPrints("true -1 1\n".repeat(4), "Edges");
  }

  @Test
  void functionPointersFollowTheCallingConvention() throws Exception {
    assertPrints(
        """
        -6
        2.5
        384
        804.0
        281206.0
        2616.0
        5433.0
        [-1, 2.0, -3, 4.0, true, -6, 7.0, 8, 9, 10, 11, -12, 13.0]
        1.5
        """,
        "Conventions");
  }

  @Test
  void pathsAreUtf8() throws Exception {
    assertPrints(
        """
        4
        [233, 128512, 47, 241]
        [26085, 46, 252]
        [26085, 26412]
        3
        [233, 46, 252]
        [97, 98, 46, 252]
        4
        """,
        "Paths");
  }

  @Test
  void loadingLeavesJavasRoundingAlone() throws Exception {
    assertPrints("0.3333333333333333\n", "Libraries rounding");
  }

  @Test
  void theSystemsErrorCodeOutlastsJavasOwnFailures() throws Exception {
    assertPrints("false 1234\n", "Libraries error");
  }

  @Test
  void anUncaughtExceptionOnACppThreadIsNamed() throws Exception {
    Command.Result result = FaultPrograms.command(binding, scratch, "Libraries throw").run();
    assertNotEquals(0, result.status());
    assertTrue(result.err().contains("nobody catches this"), result.err());
  }

  @Test
  void cppThreadsAreDetachedWhileOthersStart() throws Exception {
    assertPrints("attached 600, still 0\n", "ShortThreads");
  }

  @Test
  void callOnceCallsOnce() throws Exception {
    assertPrints("1 1\n", "Libraries once");
  }

  @Test
  void aFailedAssertionKeepsItsText() throws Exception {
    String out =
        FaultPrograms.command(binding, scratch, "Libraries assert").run().succeeded().out();
    assertTrue(
        out.matches("(?s)assert\\(text\\[0] == 'a' && \"e-acute\"\\) .*api.hpp:\\d+.*"), out);
  }

  @Test
  void aFaultThatALibraryRecoversFromIsNoCrash() throws Exception {
    assumeTrue(Platform.TESTED.isWindows(), "Only Windows has __try");
    assertPrints("-1\n", "Libraries recover");
  }

  @ParameterizedTest
  @CsvSource({
    "criticalDivide, SIGFPE, , EXCEPTION_INT_DIVIDE_BY_ZERO",
    "criticalTrap, SIGILL, SIGTRAP, EXCEPTION_ILLEGAL_INSTRUCTION",
    "criticalAbort, SIGABRT, SIGABRT, SIGABRT"
  })
  void aCrashInACriticalCallIsNamed(String function, String onX64, String onArm, String onWindows)
      throws Exception {
    assumeFalse(IS_ARM && onArm == null, "Arm divides by zero with no fault");
    String onLinux = IS_ARM ? onArm : onX64;
    String words = "-XX:-CreateCoredumpOnCrash CriticalCrash " + function;
    Command.Result result = FaultPrograms.command(binding, scratch, words).run();
    assertNotEquals(0, result.status());
    assertFalse(result.out().contains("resumed"), result.out());
    String error = result.err();
    String cause = Platform.TESTED.isWindows() ? onWindows : onLinux;
    assertTrue(error.contains("Sunda: the process is dying of " + cause + " in C++."), error);
    assertTrue(error.contains("The Java call is demo.global.api." + function + ", in "), error);
  }
}
