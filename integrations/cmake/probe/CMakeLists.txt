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

if(WIN32)
  # MinGW's own rule has several steps, and keeps its words in files.
  set(CMAKE_${language}_CREATE_SHARED_MODULE "<CMAKE_${language}_COMPILER> <LINK_FLAGS> <OBJECTS> <LINK_LIBRARIES>")
  foreach(part IN ITEMS INCLUDES OBJECTS LIBRARIES)
    set(CMAKE_${language}_USE_RESPONSE_FILE_FOR_${part} OFF)
  endforeach()
  # An import library does not say where its DLL is.
  file(GENERATE OUTPUT "${folder}/dlls.txt" CONTENT "$<TARGET_RUNTIME_DLLS:${name}>")
endif()

add_library("${name}" MODULE "${source}")
target_link_libraries("${name}" PRIVATE "${target}")
