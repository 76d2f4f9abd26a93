# The precompiled headers. Parsing their contents again for each file would be most of the build.

# CMake would mark them as system headers, which hides warnings in Sunda's own.
set(CMAKE_PCH_PROLOGUE "")

# Usage: add_precompiled(NAME OPTIMISATION HEADER...)
function(add_precompiled name optimisation)
  file(CONFIGURE OUTPUT ${name}_pch.cpp CONTENT "")
  add_library(${name}_pch OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${name}_pch.cpp")
  target_compile_options(${name}_pch PUBLIC ${optimisation})
  target_link_libraries(${name}_pch PRIVATE fmt::fmt)
  target_precompile_headers(${name}_pch PRIVATE ${ARGN})
endfunction()

# Clang requires a file to have the optimisation level of its precompiled header.
function(use_precompiled target name)
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:${name}_pch,INTERFACE_COMPILE_OPTIONS>)
  target_precompile_headers(${target} REUSE_FROM ${name}_pch)
endfunction()

set(common_headers <algorithm> <array> <deque> <filesystem> <functional> <map> <memory> <optional> <ranges> <set> <span>
    <stdexcept> <string> <unordered_map> <variant> <vector> <fmt/format.h> <llvm/ADT/StringExtras.h>)
add_precompiled(common -O1 ${common_headers})

add_precompiled(clang -O1 ${common_headers} <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
                <clang/AST/ExprCXX.h> <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
                <clang/Sema/Sema.h>)

file(GLOB_RECURSE model_headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" api/*.hpp binding/*.hpp)
list(TRANSFORM model_headers REPLACE ".+" "<\\0>")
add_precompiled(model -O1 ${common_headers} ${model_headers})

add_precompiled(test -O0 ${common_headers} <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(test_pch PRIVATE GTest::gmock)
