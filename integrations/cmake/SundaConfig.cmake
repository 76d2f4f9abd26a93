# What find_package(Sunda) loads: the program Sunda::sunda, and sunda_add_bindings.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(Sunda_FOUND FALSE)
  set(Sunda_NOT_FOUND_MESSAGE "Sunda needs CMake 3.20 or later.")
  return()
endif()
cmake_policy(VERSION 3.20...4.3)

if(NOT TARGET Sunda::sunda)
  get_filename_component(_sunda_program "${CMAKE_CURRENT_LIST_DIR}/../../../bin/sunda" ABSOLUTE)
  add_executable(Sunda::sunda IMPORTED)
  set_target_properties(Sunda::sunda PROPERTIES IMPORTED_LOCATION "${_sunda_program}")
  unset(_sunda_program)
endif()

# CMake works out a target's flags only for a language that it compiles.
get_property(_sunda_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if(NOT "C" IN_LIST _sunda_languages AND NOT "CXX" IN_LIST _sunda_languages)
  enable_language(CXX)
endif()
unset(_sunda_languages)

include("${CMAKE_CURRENT_LIST_DIR}/SundaPlatform.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SundaProbe.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SundaAddBindings.cmake")
