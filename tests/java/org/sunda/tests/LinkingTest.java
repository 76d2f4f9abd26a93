package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A binding is to its libraries what a C++ program would be. */
@Execution(ExecutionMode.CONCURRENT)
class LinkingTest {
  private static final String USES_HELPER = "int helper(); int answer() { return helper(); }";

  private Vendor vendor;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    vendor = new Vendor(folder);
    vendor.write("api.hpp", "int answer();");
  }

  @ParameterizedTest
  @CsvSource({"g++, gcc-ar", "clang++, llvm-ar"})
  void linksAnArchiveOfLinkTimeCode(String compiler, String archiver) throws Exception {
    vendor.write("port.cpp", USES_HELPER);
    vendor.write("helper.cpp", "int helper() { return 42; }");
    vendor.write("unused.cpp", "int missing(); int never = missing();");
    vendor.run(compiler, "-O2", "-fPIC", "-flto", "-c", "port.cpp", "unused.cpp");
    vendor.run(compiler, "-fPIC", "-c", "helper.cpp");
    vendor.run(archiver, "rcs", "libport.a", "port.o", "helper.o", "unused.o");
    vendor.bind("-l", "port").run().succeeded();
    assertEquals("42", vendor.evaluate("answer()"));
    vendor.bind("-l", "port", "--bundle").run().succeeded();
    assertEquals("42", vendor.evaluate("answer()"));
  }

  @Test
  void aLibraryCallsWhatItsUserDefines() throws Exception {
    vendor.write("api.hpp", "int total(); int unsupplied();");
    vendor.library(
        "libport.so",
        """
        int tariff(), archived(), nobodys();
        extern int rounding;
        __attribute__((weak)) int discount() { return 0; }
        int total() { return tariff() - discount() + archived() + rounding; }
        int unsupplied() { return nobodys(); }
        """);
    vendor.library("libextra.a", "int archived() { return 5; }");
    vendor.write(
        "hooks.cpp",
        "int tariff() { return 100; } int discount() { return 10; } int rounding = 1;");
    String warning =
        vendor.bind("-l", "port", "-l", "extra", "--source", "hooks.cpp").run().succeeded().err();
    assertTrue(warning.contains("libport.so calls 'nobodys()', which no linked library"), warning);
    String out =
        vendor
            .program(
                """
                System.out.println(total());
                try { unsupplied(); } catch (UnsatisfiedLinkError e) { System.out.println(e.getMessage()); }
                """)
            .run()
            .succeeded()
            .out();
    assertTrue(out.startsWith("96\nlibport.so calls nobodys(), which nothing defines."), out);
  }

  @Test
  void theRuleThatAnInitialisersErrorGivesWorks() throws Exception {
    vendor.write(
        "api.hpp",
        """
        int enrol();
        namespace port { namespace { int first = enrol(); } static int second = enrol(); }
        inline int answer() { return 42; }
        """);
    String settings = "package = 'demo'\nglobal = 'demo.global.api'\nheaders = 'api.hpp'\n";
    vendor.write("sunda.toml", settings);
    String error = vendor.project().build().run().err();
    String match = "match = [\"port::(anonymous namespace)::first\", \"port::second\"]";
    assertTrue(error.contains(match), error);
    vendor.write("sunda.toml", settings + "[[rule]]\nskip = true\n" + match);
    String messages = vendor.project().build().run().succeeded().err();
    assertFalse(messages.contains("warning"), messages);
    assertEquals("42", vendor.evaluate("answer()"));
  }

  @Test
  void loadsWithAnotherBuildOfTheLibrary() throws Exception {
    vendor.write(
        "api.hpp",
        """
        #include <map>
        struct Shape { virtual ~Shape() {} virtual int sides() const { return 4; } };
        inline constexpr int kPrimes[] = {2, 3, 5};
        inline int& calls() { static int count; return count; }
        inline int start = ++calls();
        inline int counted(int key) { static std::map<int, int> seen; return ++seen[key]; }
        inline const void* tagAddress() { return &std::piecewise_construct; }
        inline int prime(int index) { return kPrimes[index]; }
        int compiled(int key);
        """);
    String code =
        """
        #include "api.hpp"
        int compiled(int key) {
          return std::map<int, int>()[key] + Shape().sides() + prime(1) + counted(key) + 10 * ++calls();
        }
        """;
    vendor.library("libport.so", code, "-O0");
    vendor.bind("-l", "port").run().succeeded();
    String values =
        "compiled(1) + \" \" + counted(1) + calls().get() + prime(2) + new demo.Shape().sides()";
    assertEquals("28 2254", vendor.evaluate(values));
    // They share their variables also if the library is there first.
    String first = "System.load(\"%s\");".formatted(vendor.folder().resolve("libport.so"));
    assertEquals(
        "28 2254",
        vendor.program(first + "System.out.print(" + values + ");").run().succeeded().out());

    vendor.library("libport.so", "int compiled(int) { return -1; }", "-O2");
    assertEquals("-1 1154", vendor.evaluate(values));
  }

  @Test
  void findsLibrariesWhereTheCompilerAndTheLoaderDo() throws Exception {
    vendor.library("deps/libhelper.so", "int helper() { return 42; }");
    vendor.library("lib/libport.so", USES_HELPER, "-Ldeps", "-lhelper");
    Path deps = vendor.folder().resolve("deps");
    Command bind =
        vendor.bind("-l", "port").setting("LIBRARY_PATH", "lib").setting("LD_LIBRARY_PATH", deps);
    bind.run().succeeded();
    Command program = vendor.program("System.out.print(answer());");
    assertEquals("42", program.setting("LD_LIBRARY_PATH", deps).run().succeeded().out());

    bind.with("--bundle").run().succeeded();
    Files.delete(deps.resolve("libhelper.so"));
    assertEquals("42", vendor.evaluate("answer()"));
  }

  @Test
  void aBundleUsesItsOwnLibrariesWhateverTheJvmHasLoaded() throws Exception {
    vendor.write("api.hpp", "int answer(); extern \"C\" const char* zlibVersion();");
    String soname = "-Wl,-soname,libhelper.so.1";
    vendor.library("other/libhelper.so", "int helper() { return 1; }", soname);
    vendor.library("libhelper.so.1", "int helper() { return 40; }", soname);
    vendor.library(
        "libz.so.1",
        "extern \"C\" const char* zlibVersion() { return \"2\"; }",
        "-Wl,-soname,libz.so.1");
    vendor.library(
        "libport.so",
        "int helper(); extern \"C\" const char* zlibVersion(); int answer() { return helper() +"
            + " *zlibVersion() - '0'; }",
        "-l:libhelper.so.1",
        "-l:libz.so.1");
    vendor.bind("-l", "port", "--bundle").run().succeeded();
    String other = "System.load(\"%s\");".formatted(vendor.folder().resolve("other/libhelper.so"));
    Command program =
        vendor.program(other + "System.out.print(answer() + zlibVersion().getString());");
    assertEquals("422", program.run().succeeded().out());
  }
}
