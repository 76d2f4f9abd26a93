package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A binding gets from a CMake target what a C++ program would, and what the target was built with.
 */
@Execution(ExecutionMode.CONCURRENT)
class CMakeTargetsTest {
  private static void build(Vendor vendor, String generator) throws Exception {
    new Command(vendor.folder(), "cmake")
        .with("-B", "build", "-G", generator, "-DCMAKE_BUILD_TYPE=Release")
        .with("-DCMAKE_C_COMPILER=gcc", "-DCMAKE_CXX_COMPILER=g++")
        .with("-DCMAKE_PREFIX_PATH=" + Command.SUNDA.getParent().getParent())
        .run()
        .succeeded();
    vendor.run("cmake", "--build", "build");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ninja", "Unix Makefiles"})
  void bindsATargetOfEveryKindOfPart(String generator, @TempDir Path folder) throws Exception {
    Vendor vendor = new Vendor(folder.resolve("two words"));
    vendor.write(
        "api.hpp",
        """
        #pragma once
        enum Grade { kLow, kHigh };
        struct Crate {
        #ifndef NDEBUG
          long canary;
        #endif
        #if __cplusplus >= 202002L
          long newer;
        #endif
        #ifdef PRIVATE_TAG
          long tag;
        #endif
          Grade grades[8];
          int kilos;
        };
        int weigh(const Crate& crate);
        int& plugins();
        inline const char* label() { return LABEL; }
        """);
    vendor.write(
        "port.cpp",
        "#include \"api.hpp\"\n"
            + "int scale();\n"
            + "int weigh(const Crate& c) { return scale() * c.kilos; }");
    vendor.write("core.cpp", "int& plugins() { static int count; return count; }");
    vendor.write("scale.cpp", "int factor = 2; int scale() { return factor; }");
    for (int digit : new int[] {1, 10, 100}) {
      vendor.write(
          "plugin" + digit + ".cpp",
          "int& plugins(); static int enrolled = plugins() += " + digit + ";");
    }
    vendor.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.24)
        project(port CXX)
        find_package(Sunda REQUIRED)
        add_library(port STATIC port.cpp)
        sunda_add_bindings(java TARGET port HEADERS api.hpp PACKAGE demo GLOBAL demo.global.api
                           OUTPUT_DIR "${CMAKE_SOURCE_DIR}/out")
        add_library(core SHARED core.cpp)
        add_library(scale OBJECT scale.cpp)
        add_library(whole STATIC plugin1.cpp)
        add_library(optimised STATIC plugin10.cpp)
        add_library(loose OBJECT plugin100.cpp)
        set_target_properties(port optimised PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
        target_compile_definitions(port PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:LABEL=\\"a b\\">" PRIVATE PRIVATE_TAG)
        target_compile_options(port PRIVATE -fshort-enums -fipa-pta)
        target_link_libraries(port PRIVATE scale PUBLIC $<$<PLATFORM_ID:Linux>:core> $<$<PLATFORM_ID:Windows>:ws2_32>
          INTERFACE -Wl,--whole-archive whole -Wl,--no-whole-archive "$<LINK_LIBRARY:WHOLE_ARCHIVE,optimised>"
                    loose $<TARGET_OBJECTS:loose>)
        """);
    build(vendor, generator);
    assertEquals(
        "50 111 a b",
        vendor.evaluate(
            "weigh(new demo.Crate().kilos(25)) + \" \" + plugins().get() + \" \" +"
                + " label().getString()"));
  }

  @Test
  void takesTheStandardThatTheTargetAsksFor(@TempDir Path folder) throws Exception {
    Vendor vendor = new Vendor(folder);
    vendor.write("api.hpp", "inline bool isAfter20() { return __cplusplus > 202002L; }");
    vendor.write("port.cpp", "");
    vendor.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(port CXX)
        find_package(Sunda REQUIRED)
        add_library(port SHARED port.cpp)
        target_compile_features(port PUBLIC cxx_std_23)
        sunda_add_bindings(java TARGET port HEADERS api.hpp PACKAGE demo GLOBAL demo.global.api
                           OUTPUT_DIR "${CMAKE_SOURCE_DIR}/out")
        """);
    build(vendor, "Ninja");
    assertEquals("true", vendor.evaluate("isAfter20()"));
  }

  @Test
  void takesTheFlagsOfTheTargetsFolderAndLanguage(@TempDir Path folder) throws Exception {
    Vendor vendor = new Vendor(folder);
    vendor.write(
        "port/api.h",
        """
        struct crate {
        #ifdef OF_C
          long c;
        #endif
        #ifdef OF_FOLDER
          long folder;
        #endif
        #ifdef OF_CALLER
          long caller[4];
        #endif
          int kilos;
        };
        struct crate* first(void);
        """);
    vendor.write(
        "port/port.c",
        "#include \"api.h\"\n"
            + "struct crate* first(void) { static struct crate c = {.kilos = 42}; return &c; }");
    vendor.write(
        "port/CMakeLists.txt",
        """
        string(APPEND CMAKE_C_FLAGS " -DOF_C")
        add_library(port SHARED port.c)
        add_compile_definitions(OF_FOLDER)
        target_link_options(port PUBLIC -Wl,--copy-dt-needed-entries)
        """);
    vendor.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(port C CXX)
        add_subdirectory(port)
        add_compile_definitions(OF_CALLER)
        find_package(Sunda REQUIRED)
        sunda_add_bindings(java TARGET port HEADERS port/api.h PACKAGE demo GLOBAL demo.global.api
                           OUTPUT_DIR "${CMAKE_SOURCE_DIR}/out")
        """);
    build(vendor, "Ninja");
    assertEquals("42", vendor.evaluate("first().kilos()"));
  }
}
