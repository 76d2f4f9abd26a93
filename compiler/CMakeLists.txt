set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(fmt REQUIRED CONFIG)
find_library(LLVM_LIBRARY LLVM REQUIRED)
find_library(CLANG_LIBRARY clang-cpp REQUIRED)

# Designated initialisers are how the plain data types are filled, so leaving a field out is normal.
add_compile_options(-O1 -Wall -Wextra -Werror -Wno-missing-designated-field-initializers)
# So that ccache knows a precompiled header again in another checkout.
add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
add_link_options(-fuse-ld=lld -pthread)
include_directories(.)

# Parsing these again for each file would be most of the build. Only code that sees Clang's AST gets the second set.
set(common_headers <algorithm> <array> <deque> <filesystem> <functional> <map> <memory> <optional> <ranges> <set> <span>
    <stdexcept> <string> <unordered_map> <variant> <vector> <fmt/format.h> <llvm/ADT/StringExtras.h>)
set(clang_headers ${common_headers} <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
    <clang/AST/ExprCXX.h> <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h> <clang/Sema/Sema.h>)
foreach(set common clang)
  file(CONFIGURE OUTPUT ${set}_pch.cpp CONTENT "")
  add_library(${set}_pch OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${set}_pch.cpp")
  target_link_libraries(${set}_pch PRIVATE fmt::fmt)
  target_precompile_headers(${set}_pch PRIVATE ${${set}_headers})
endforeach()

# One library per folder, so that a stage builds and tests by itself.
set(stages api target support binding config read types plan emit driver cli)
foreach(stage IN LISTS stages)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${stage}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/driver/judge/worker/[^/]*$|/cli/main\\.cpp$")
  if(sources)
    add_library(sunda_${stage} STATIC ${sources})
    target_link_libraries(sunda_${stage} PUBLIC fmt::fmt ${CLANG_LIBRARY} ${LLVM_LIBRARY})
    if(stage STREQUAL "read")
      target_precompile_headers(sunda_read REUSE_FROM clang_pch)
    else()
      target_precompile_headers(sunda_${stage} REUSE_FROM common_pch)
    endif()
    list(APPEND libraries sunda_${stage})
  endif()
endforeach()
target_link_libraries(sunda_config PUBLIC sunda_support)
target_link_libraries(sunda_driver PUBLIC sunda_config sunda_target)
target_link_libraries(sunda_cli PUBLIC sunda_driver)

cmake_path(GET CLANG_LIBRARY PARENT_PATH toolchain)
cmake_path(GET toolchain PARENT_PATH toolchain)
set_source_files_properties(driver/installation.cpp PROPERTIES COMPILE_DEFINITIONS "SUNDA_TOOLCHAIN=\"${toolchain}\"")
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS "SUNDA_VERSION=\"${PROJECT_VERSION}\"")

file(GLOB sources CONFIGURE_DEPENDS driver/judge/worker/*.cpp)
add_executable(compile-thunks ${sources})
target_link_libraries(compile-thunks PRIVATE sunda_support)
target_precompile_headers(compile-thunks REUSE_FROM clang_pch)
set_target_properties(compile-thunks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SUNDA_STAGE}/libexec/sunda")

add_executable(sunda cli/main.cpp generate.cpp)
target_link_libraries(sunda PRIVATE ${libraries})
add_dependencies(sunda compile-thunks)
set_target_properties(sunda PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SUNDA_STAGE}/bin")

# Every program in a folder of test/ is a GoogleTest suite. The target `tests` builds them, and CTest runs them.
find_package(GTest REQUIRED CONFIG)
add_custom_target(tests)
file(GLOB suites CONFIGURE_DEPENDS test/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}" EXCLUDE_FROM_ALL)
  get_directory_property(programs DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(program IN LISTS programs)
    add_dependencies(tests ${program})
    add_test(NAME ${program} COMMAND ${program} --gtest_brief=1)
  endforeach()
endforeach()
