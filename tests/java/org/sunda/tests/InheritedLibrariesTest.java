package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A binding on another, where each has a compiled library of some kind. */
@EnabledIfSystemProperty(named = "slow", matches = "true")
class InheritedLibrariesTest {
  /** Each of the four parts counts once in each of the two variables. */
  private static final String PROGRAM =
      """
      base.global.base.countInBase();
      base.global.base.countInBaseHeader();
      demo.global.api.countAbove();
      System.out.print(demo.global.api.countAboveInHeader() + " " + base.global.base.visits());
      """;

  private static final String BASE =
      """
      #include "base.hpp"
      static int calls;
      int nextCall() { return ++calls; }
      int countInBase() { return ++visits, nextCall(); }
      """;

  private static final String ABOVE =
      "#include \"api.hpp\"\nint countAbove() { return ++visits, nextCall(); }";

  @TempDir private Path folder;
  private Vendor vendor;

  @BeforeEach
  void writeHeaders() throws Exception {
    vendor = new Vendor(folder);
    vendor.write(
        "base.hpp",
        """
        #pragma once
        inline int visits = 0;
        int nextCall();
        int countInBase();
        inline int countInBaseHeader() { return ++visits, nextCall(); }
        """);
    vendor.write(
        "api.hpp",
        """
        #pragma once
        #include "base.hpp"
        int countAbove();
        inline int countAboveInHeader() { return ++visits, nextCall(); }
        """);
  }

  private Command bindingBase(Object... flags) {
    return Command.sunda(folder)
        .with("build", "base.hpp", "--package", "base", "-o", "first", "-L", ".")
        .with(flags);
  }

  private Command bindingAbove(Object... flags) {
    return vendor.bind("--inherit", "first/lib/base.jar").with(flags);
  }

  private void assertOneCopy(Command above) throws Exception {
    assertEquals("", withoutLicences(above.run().succeeded().err()));
    assertEquals("4 4", vendor.program(PROGRAM).run().succeeded().out());
  }

  private static String withoutLicences(String warnings) {
    return warnings.replaceAll(".*with no licence.*\n", "");
  }

  @Test
  void sharedLibraries() throws Exception {
    vendor.library("libbase.so", BASE);
    vendor.library("libabove.so", ABOVE, "-Wl,--no-as-needed", "-lbase");
    bindingBase("-l", "base").run().succeeded();
    assertOneCopy(bindingAbove("-l", "above"));
    assertFalse(Files.readString(folder.resolve("out/report.json")).contains("countInBase"));

    Command.Result refused = bindingAbove("-l", "above", "--bundle").run();
    assertTrue(refused.err().contains("libbase.so would be loaded twice"), refused::err);

    bindingBase("-l", "base", "--bundle").run().succeeded();
    assertOneCopy(bindingAbove("-l", "above"));
    List<String> bundled =
        new Jar(folder.resolve("out/lib/demo.jar")).namesIn("demo/internal/linux-x86_64/bundle/");
    assertEquals(List.of("libabove.so", "libsunda_api.so"), bundled);
    Files.delete(folder.resolve("libbase.so"));
    Files.delete(folder.resolve("libabove.so"));
    assertEquals("4 4", vendor.program(PROGRAM).run().succeeded().out());
  }

  @Test
  void staticLibrariesAndSources() throws Exception {
    vendor.library("libbase.a", BASE);
    vendor.library("libabove.a", ABOVE);
    vendor.library("libloose.so", ABOVE);
    bindingBase("-l", "base").run().succeeded();
    assertOneCopy(bindingAbove("-l", "above"));
    assertOneCopy(bindingAbove("-l", "loose"));
    assertOneCopy(bindingAbove("--source", "libabove.a.cpp"));
    String whole = "-Wl,--whole-archive -labove -Wl,--no-whole-archive";
    assertOneCopy(bindingAbove().setting("LDFLAGS", whole));
  }

  @Test
  void saysSoIfAStaticLibraryHidesItsSymbols() throws Exception {
    vendor.library("libbase.a", BASE, "-fvisibility=hidden");
    bindingBase("-l", "base").run().succeeded();
    String warnings = bindingAbove().run().succeeded().err();
    assertTrue(
        warnings.contains("libbase.a is linked both here and into the binding base"), warnings);
  }

  @Test
  void saysSoIfAHeaderHasChangedOrABaseIsAtAnOffset() throws Exception {
    vendor.write("base.hpp", "struct Plain { int value = 1; };");
    bindingBase().run().succeeded();
    vendor.write("base.hpp", "struct Plain { int value = 2; };");
    vendor.write("api.hpp", "#include \"base.hpp\"\nstruct Fancy : virtual Plain {};");
    String warnings = bindingAbove().run().succeeded().err();
    assertTrue(
        warnings.contains("base.hpp has changed since first/lib/base.jar was built"), warnings);
    assertTrue(warnings.contains("Fancy cannot extend base.Plain in Java"), warnings);
    assertEquals("2", vendor.evaluate("new demo.Fancy().asPlain().value()"));
  }

  @Test
  void bothMayShareAnOutputFolder() throws Exception {
    bindingBase("--source", vendor.write("base.cpp", BASE)).run().succeeded();
    Files.move(folder.resolve("first"), folder.resolve("out"));
    Path above = vendor.write("above.cpp", ABOVE);
    assertOneCopy(vendor.bind("--inherit", "out/lib/base.jar", "--source", above));
  }

  @ParameterizedTest
  @EnumSource(names = {"LINUX_ARM64", "WINDOWS_X86_64"})
  void bundlesForOtherPlatforms(Platform platform) throws Exception {
    Path base = vendor.write("base.cpp", BASE.replace("++visits, ", ""));
    Path above = vendor.write("above.cpp", ABOVE);
    platform.sharedLibrary(folder, folder, "base").with(base).run().succeeded();
    Object[] flags = {"--target", platform, "--bundle", "-L", platform.libraries().resolve("bin")};
    bindingBase("-l", "base").with(flags).run().succeeded();
    bindingAbove("--source", above).with(flags).run().succeeded();
    Files.delete(folder.resolve(platform.sharedLibraryFile("base")));
    Path main = vendor.write("Main.java", Javac.mainClass(PROGRAM));
    assertEquals(
        "4 3", vendor.project().binding().programOn(platform, main).run().succeeded().out());
  }

  @Test
  void oneJarServesAllTargets() throws Exception {
    vendor.write(
        "base.hpp",
        """
        #ifdef _WIN32
        using Handle = long long;
        #else
        using Handle = int;
        #endif
        struct Port {
          virtual ~Port() = default;
          virtual int open(Handle) { return 1; }
        };
        inline int openAt(Port& port) { return port.open(5); }
        """);
    vendor.write("api.hpp", "#include \"base.hpp\"\nstruct Dock : Port {};");
    Object[] windows = {"--target", Platform.LINUX_X86_64, "--target", Platform.WINDOWS_X86_64};
    bindingBase(windows).run().succeeded();
    String statements =
        """
        System.out.print(base.global.base.openAt(new demo.Dock() {
          @Override public int open(long handle) { return (int) handle + super.open(handle); }
        }));
        """;
    bindingAbove().run().succeeded();
    assertEquals("6", vendor.program(statements).run().succeeded().out());
    bindingAbove(windows).run().succeeded();
    assertEquals("6", vendor.program(statements).run().succeeded().out());
    Command onWindows =
        vendor.project().binding().programOn(Platform.WINDOWS_X86_64, folder.resolve("Main.java"));
    assertEquals("6", onWindows.run().succeeded().out());
  }

  @Test
  void cmakeTargets() throws Exception {
    vendor.write("base.cpp", BASE);
    vendor.write("above.cpp", ABOVE);
    vendor.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.24)
        project(two CXX)
        set(CMAKE_CXX_STANDARD 20)
        find_package(Sunda REQUIRED)
        add_library(base base.cpp)
        add_library(above above.cpp)
        target_link_libraries(above PUBLIC base)
        sunda_add_bindings(base-java TARGET base HEADERS base.hpp PACKAGE base)
        sunda_add_bindings(above-java TARGET above HEADERS api.hpp PACKAGE demo
          GLOBAL demo.global.api INHERIT base-java OUTPUT_DIR ../out)
        """);
    String prefix = "-DCMAKE_PREFIX_PATH=" + Command.SUNDA.getParent().getParent();
    vendor.run("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_CXX_COMPILER=g++", prefix);
    assertOneCopy(new Command(folder, "cmake").with("--build", "build", "--target", "above-java"));
  }
}
