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
add_link_options(-fuse-ld=lld)
include_directories(.)

# One library per folder, so that a stage builds and tests by itself.
set(stages api support binding config read types plan emit build cli)
foreach(stage IN LISTS stages)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${stage}/*.cpp")
  if(sources)
    add_library(sunda_${stage} STATIC ${sources})
    target_link_libraries(sunda_${stage} PUBLIC fmt::fmt ${CLANG_LIBRARY} ${LLVM_LIBRARY})
  endif()
endforeach()
