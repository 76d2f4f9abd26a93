package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The CMake package builds for the platform of a project's toolchain file. */
@Execution(ExecutionMode.CONCURRENT)
class CMakeCrossTest {
  private static final String LISTS =
      """
      cmake_minimum_required(VERSION 3.21)
      project(port C CXX)
      find_package(Sunda REQUIRED)
      add_library(scale SHARED IMPORTED)
      set_target_properties(scale PROPERTIES
        IMPORTED_LOCATION "${CMAKE_SOURCE_DIR}/elsewhere/${SCALE}"
        IMPORTED_IMPLIB "${CMAKE_SOURCE_DIR}/imports/libscale.dll.a")
      add_library(tare SHARED tare.c)
      set_target_properties(tare PROPERTIES RUNTIME_OUTPUT_DIRECTORY programs)
      add_library(port STATIC port.cpp)
      target_compile_definitions(port PUBLIC "LABEL=\\"a b\\"")
      target_include_directories(port PUBLIC include)
      target_link_libraries(port PRIVATE scale tare)
      sunda_add_bindings(java TARGET port HEADERS api.hpp PACKAGE demo GLOBAL demo.global.api BUNDLE
                         OUTPUT_DIR "${CMAKE_SOURCE_DIR}/out")
      """;

  @ParameterizedTest
  @CsvSource({
    "LINUX_ARM64, Linux, aarch64, Ninja, true",
    "WINDOWS_X86_64, Windows, AMD64, Ninja, true",
    "WINDOWS_X86_64, Windows, x86_64, Unix Makefiles, false"
  })
  void bindsStaticSharedAndImportedTargets(
      Platform platform,
      String system,
      String processor,
      String generator,
      boolean namesSysroot,
      @TempDir Path scratch)
      throws Exception {
    Project project = new Project(scratch.resolve("two words"));
    Path folder = project.folder();
    project.write("CMakeLists.txt", LISTS);
    project.write(
        "include/api.hpp",
        "#include <string>\nstd::string weigh(int kilos);\n"
            + "inline std::string label() { return LABEL; }");
    project.write("tare.c", "int tare(void) { return 3; }");
    project.write(
        "port.cpp",
        """
        #include "api.hpp"
        extern "C" int tare(), scale();
        std::string weigh(int kilos) { return std::to_string(scale() * kilos - tare()); }
        """);
    buildScale(platform, project);

    String toolchain = toolchain(system, processor, platform.compilerFlags());
    String sysroot = "set(CMAKE_SYSROOT \"" + platform.systemFolder() + "\")\n";
    project.write("cross.cmake", namesSysroot ? toolchain + sysroot : toolchain);
    configure(folder)
        .with("-G", generator, "-DSCALE=" + platform.sharedLibraryFile("scale"))
        .run()
        .succeeded();
    Command.Result built = new Command(folder, "cmake").with("--build", "build", "-v").run();
    String log = built.succeeded().out();
    assertEquals(namesSysroot, log.contains("--target " + platform + " --sysroot "), log);

    // The bundle is all that is left of the libraries.
    new Command(folder, "rm").with("-r", "build", "elsewhere").run().succeeded();
    String statement =
        "System.out.print(demo.global.api.weigh(25).getString()"
            + " + demo.global.api.label().getString());";
    Path main = project.write("Main.java", Javac.mainClass(statement));
    assertEquals("47a b", project.binding().programOn(platform, main).run().succeeded().out());
  }

  @Test
  void namesThePlatformsForAnotherProcessor(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write("cross.cmake", toolchain("Linux", "riscv64", List.of()));
    project.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(port CXX)
        find_package(Sunda REQUIRED)
        add_library(port INTERFACE)
        sunda_add_bindings(java TARGET port HEADERS api.hpp PACKAGE demo)
        """);
    Command.Result result = configure(folder).with("-G", "Ninja").run();
    String error = result.err().replaceAll("\\s+", " ");
    assertEquals(1, result.status());
    assertTrue(error.contains("on the processor 'riscv64'. In the toolchain file, set"), error);
  }

  /** A library from elsewhere, whose import library is not beside it. */
  private static void buildScale(Platform platform, Project project) throws Exception {
    Path source = project.write("elsewhere/scale.c", "int scale(void) { return 2; }");
    Path folder = source.getParent();
    platform
        .sharedLibrary(folder, folder, "scale")
        .with("-nostdlib++", "-static-libgcc", "-std=c17", "-x", "c", source)
        .run()
        .succeeded();
    if (platform.isWindows()) {
      Path imports = Files.createDirectory(project.folder().resolve("imports"));
      Files.move(folder.resolve("libscale.dll.a"), imports.resolve("libscale.dll.a"));
    }
  }

  private static String toolchain(String system, String processor, List<String> flags) {
    return """
    set(CMAKE_SYSTEM_NAME %1$s)
    set(CMAKE_SYSTEM_PROCESSOR %2$s)
    set(CMAKE_C_COMPILER clang)
    set(CMAKE_CXX_COMPILER clang++)
    set(CMAKE_C_FLAGS_INIT "%3$s")
    set(CMAKE_CXX_FLAGS_INIT "%3$s")
    """
        .formatted(system, processor, String.join(" ", flags));
  }

  private static Command configure(Path folder) {
    return new Command(folder, "cmake")
        .with("-B", "build", "--toolchain", "cross.cmake")
        .with("-DCMAKE_PREFIX_PATH=" + Command.SUNDA.getParent().getParent());
  }
}
