# A probe has this folder to itself, so that it gets none of the flags of the folder that asks for bindings.
foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES LINK_OPTIONS)
  set_property(DIRECTORY PROPERTY ${property})
endforeach()
foreach(type IN ITEMS "" ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  string(REGEX REPLACE "^(.+)$" "_\\1" suffix "${type}")
  string(TOUPPER "${suffix}" suffix)
  set(CMAKE_${language}_FLAGS${suffix} "")
  set(CMAKE_MODULE_LINKER_FLAGS${suffix} "")
endforeach()
# CMake leaves out a standard that is the compiler's default, and Sunda's default may be another. Any that is set follows.
if(compiled AND CMAKE_CXX_STANDARD_DEFAULT)
  set(CMAKE_CXX_FLAGS "-std=gnu++${CMAKE_CXX_STANDARD_DEFAULT}")
endif()

add_library("${name}" MODULE "${source}")
target_link_libraries("${name}" PRIVATE "${target}")
