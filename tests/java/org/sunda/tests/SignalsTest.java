package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library that changes the state of the process leaves the JVM working. */
class SignalsTest {
  private static final String OVERFLOW =
      """
      class Deep { static int depth() { return depth() + 1; } }
      try { Deep.depth(); } catch (StackOverflowError e) { System.out.println("caught"); }
      """;

  private static Vendor vendor;

  @BeforeAll
  static void bind(@TempDir Path folder) throws Exception {
    vendor = new Vendor(folder);
    vendor.write("api.hpp", "void bySignal(); void bySigaction(); void crash(); int onLoad();");
    vendor.library(
        "liblog.so",
        """
        #include <csignal>
        #include <cstdlib>
        #include <unistd.h>
        #include <xmmintrin.h>
        static void report(int) { _exit(write(1, "reported\\n", 9)); }
        void bySignal() { std::signal(SIGSEGV, report); }
        void bySigaction() {
          struct sigaction action = {};
          action.sa_handler = report;
          sigaction(SIGSEGV, &action, nullptr);
        }
        void crash() { *static_cast<volatile int*>(nullptr) = 1; }
        int onLoad() { return 0; }
        [[gnu::constructor]] static void start() {
          _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
          if (std::getenv("ON_LOAD")) bySignal();
        }
        """,
        "-Wl,-z,now,-z,relro");
    vendor.bind("-l", "log").run().succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bySignal", "bySigaction", "onLoad"})
  void aLibrarysHandlerGetsOnlyTheFaultsThatAreNotTheJvms(String function) throws Exception {
    Command program = vendor.program(function + "();" + OVERFLOW + "crash();");
    Command.Result result =
        (function.equals("onLoad") ? program.setting("ON_LOAD", 1) : program).run();
    assertEquals("caught\nreported\n", result.out(), result.err());
    assertTrue(result.err().contains("liblog.so sets a handler for SIGSEGV"), result.err());
    assertTrue(result.err().contains("libjsig.so"), result.err());
  }

  @Test
  void theCureIsSilent() throws Exception {
    Command program = vendor.program("bySigaction();" + OVERFLOW);
    Command.Result result =
        program.setting("LD_PRELOAD", TestedJvm.HOME.resolve("lib/libjsig.so")).run().succeeded();
    assertEquals("caught\n", result.out() + result.err());
  }

  @Test
  void javaKeepsItsSmallestNumbers() throws Exception {
    assertEquals("1.1125369292536007E-308", vendor.evaluate("Double.MIN_NORMAL / (2 + onLoad())"));
  }
}
