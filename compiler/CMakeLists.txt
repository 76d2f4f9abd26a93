set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(fmt REQUIRED CONFIG)
find_package(GTest REQUIRED CONFIG)
find_library(LLVM_LIBRARY LLVM REQUIRED)
find_library(CLANG_LIBRARY clang-cpp REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

# Designated initialisers are how the plain data types are filled, so leaving a field out is normal.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-designated-field-initializers)
add_link_options(-fuse-ld=lld -pthread)
# The runtime's headers are for the protocol, which the compiler shares with it.
include_directories(. "${PROJECT_SOURCE_DIR}/runtime/include")

include(precompiled.cmake)

# One library per folder, so that a stage builds and tests by itself.
set(stages api target support binding config rules profile read types plan emit driver cli)
foreach(stage IN LISTS stages)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${stage}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/driver/judge/worker/[^/]*$|/cli/main\\.cpp$")
  if(sources)
    add_library(sunda_${stage} STATIC ${sources})
    target_link_libraries(sunda_${stage} PUBLIC fmt::fmt ${CLANG_LIBRARY} ${LLVM_LIBRARY})
    if(stage STREQUAL "read")
      use_precompiled(sunda_read clang)
    elseif(stage MATCHES "^(binding|types|plan|emit)$")
      use_precompiled(sunda_${stage} model)
    else()
      use_precompiled(sunda_${stage} common)
    endif()
  endif()
endforeach()
target_link_libraries(sunda_config PUBLIC sunda_support sunda_target)
target_link_libraries(sunda_read PUBLIC sunda_support)
target_link_libraries(sunda_rules PUBLIC sunda_config)
target_link_libraries(sunda_profile PUBLIC sunda_config)
# Each type family registers itself, so nothing names its object file.
add_library(sunda_generate STATIC generate.cpp)
target_link_libraries(sunda_generate PUBLIC sunda_plan sunda_emit "$<LINK_LIBRARY:WHOLE_ARCHIVE,sunda_types>"
                      sunda_binding sunda_profile sunda_rules sunda_target)
use_precompiled(sunda_generate model)
target_link_libraries(sunda_driver PUBLIC sunda_generate sunda_read ${ZIP_LIBRARY})
target_link_libraries(sunda_cli PUBLIC sunda_driver)

cmake_path(GET CLANG_LIBRARY PARENT_PATH toolchain)
cmake_path(GET toolchain PARENT_PATH toolchain)
set_source_files_properties(driver/installation.cpp PROPERTIES COMPILE_DEFINITIONS "SUNDA_TOOLCHAIN=\"${toolchain}\"")
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS "SUNDA_VERSION=\"${PROJECT_VERSION}\"")
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

file(GLOB sources CONFIGURE_DEPENDS driver/judge/worker/*.cpp)
add_executable(compile-thunks ${sources})
target_link_libraries(compile-thunks PRIVATE sunda_read sunda_support)
use_precompiled(compile-thunks clang)
set_target_properties(compile-thunks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SUNDA_STAGE}/libexec/sunda")

add_executable(sunda cli/main.cpp)
# The linker takes the first copy of each template, so the optimised ones come first.
target_link_libraries(sunda PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,sunda_types>" sunda_cli)
use_precompiled(sunda common)
add_dependencies(sunda compile-thunks)
set_target_properties(sunda PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SUNDA_STAGE}/bin")

# What `sunda sysroot` installs.
file(GLOB sysroots CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/environments/sysroots/*.yml")
foreach(packages IN LISTS sysroots)
  cmake_path(GET packages FILENAME name)
  configure_file("${packages}" "${SUNDA_STAGE}/share/sunda/targets/${name}" COPYONLY)
endforeach()

# For scripts/tidy.sh.
add_library(tidy_scope MODULE EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/scripts/tidy_scope.cpp")

# Every program in a folder of test/ is a GoogleTest suite. The target `tests` builds them, and CTest runs them.
add_custom_target(tests)
file(GLOB suites CONFIGURE_DEPENDS test/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}" EXCLUDE_FROM_ALL)
  get_directory_property(programs DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(program IN LISTS programs)
    use_precompiled(${program} test)
    add_dependencies(tests ${program})
    add_test(NAME ${program} COMMAND ${program} --gtest_brief=1)
  endforeach()
endforeach()
