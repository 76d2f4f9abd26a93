# Learns how a target is used. Only CMake can work out its generator expressions and its link line, so a probe, an empty
# library that links the target, has CMake write both commands down.

# Adds the probe `name` of `target`. Building it writes compile.json and link.json in `folder`.
function(_sunda_add_probe name target folder)
  _sunda_language_of(language "${target}")
  if(language STREQUAL "C")
    set(source "${folder}/sunda-probe.c")
  else()
    set(source "${folder}/sunda-probe.cpp")
  endif()
  get_target_property(imported "${target}" IMPORTED)
  get_target_property(type "${target}" TYPE)
  set(compiled "")
  if(NOT imported AND NOT type STREQUAL "INTERFACE_LIBRARY")
    set(compiled "${target}")
  endif()
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe" "${folder}" EXCLUDE_FROM_ALL)

  set(record "\"${CMAKE_COMMAND}\" -P \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SundaRecord.cmake\" --")
  set_target_properties("${name}" PROPERTIES
    RULE_LAUNCH_COMPILE "${record} \"${folder}/compile.json\""
    RULE_LAUNCH_LINK "${record} \"${folder}/link.json\"")
  # The project may turn these on for all its targets.
  foreach(property IN ITEMS COMPILER_LAUNCHER LINKER_LAUNCHER CLANG_TIDY CPPCHECK CPPLINT INCLUDE_WHAT_YOU_USE STANDARD)
    set_property(TARGET "${name}" PROPERTY ${language}_${property})
  endforeach()
  set_target_properties("${name}" PROPERTIES DEFINE_SYMBOL "" AUTOMOC OFF AUTOUIC OFF AUTORCC OFF UNITY_BUILD OFF
    LINK_WHAT_YOU_USE OFF EXPORT_COMPILE_COMMANDS OFF CXX_SCAN_FOR_MODULES OFF)

  get_target_property(standard "${target}" CXX_STANDARD)
  if(standard)
    set_target_properties("${name}" PROPERTIES CXX_STANDARD ${standard} CXX_STANDARD_REQUIRED ON)
  endif()
  # Now for the imported targets that only this folder sees, and at the end for what the project sets later.
  _sunda_make_position_independent("${target}")
  _sunda_at_end(_sunda_make_position_independent "${target}")
  get_target_property(home "${target}" SOURCE_DIR)
  _sunda_at_end(_sunda_copy_flags "${name}" ${language} "${home}" ${compiled})
endfunction()

# Calls a function, with the values that its arguments have now, once the whole project has been read.
function(_sunda_at_end function)
  list(JOIN ARGN "]==] [==[" arguments)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL ${function} [==[${arguments}]==])")
endfunction()

# Sets `result` to C for a target that has only C sources, and else to CXX.
function(_sunda_language_of result target)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_property(sources TARGET "${target}" PROPERTY SOURCES)
  if(NOT "CXX" IN_LIST languages OR
     ("C" IN_LIST languages AND sources MATCHES "\\.c(;|$)" AND NOT sources MATCHES "\\.(cpp|cc|cxx|C)(;|$)"))
    set(${result} C PARENT_SCOPE)
  else()
    set(${result} CXX PARENT_SCOPE)
  endif()
endfunction()

# A layout can depend on the flags of the target's folder `home`, and on what it keeps private. The target follows if
# the project compiles it.
function(_sunda_copy_flags name language home)
  get_directory_property(definitions DIRECTORY "${home}" COMPILE_DEFINITIONS)
  set_property(TARGET "${name}" APPEND PROPERTY COMPILE_DEFINITIONS ${definitions})
  foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${type}" suffix)
    get_directory_property(flags DIRECTORY "${home}" DEFINITION CMAKE_${language}_FLAGS_${suffix})
    set_property(TARGET "${name}" APPEND PROPERTY COMPILE_OPTIONS "$<$<CONFIG:${type}>:SHELL:${flags}>")
  endforeach()
  get_directory_property(flags DIRECTORY "${home}" DEFINITION CMAKE_${language}_FLAGS)
  foreach(target IN LISTS ARGN)
    foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
      set_property(TARGET "${name}" APPEND PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
    get_property(own TARGET "${target}" PROPERTY COMPILE_FLAGS)
    string(APPEND flags " ${own}")
  endforeach()
  set_property(TARGET "${name}" PROPERTY COMPILE_FLAGS "${flags}")
endfunction()

# Static and object libraries go into the bindings' shared one, so they have to be compiled for that.
function(_sunda_make_position_independent target)
  set(seen "")
  set(pending "${target}")
  while(NOT pending STREQUAL "")
    list(POP_FRONT pending item)
    if(NOT TARGET "${item}" OR item IN_LIST seen)
      continue()
    endif()
    list(APPEND seen "${item}")
    get_target_property(original "${item}" ALIASED_TARGET)
    get_target_property(type "${item}" TYPE)
    get_target_property(imported "${item}" IMPORTED)
    if(original)
      list(APPEND pending "${original}")
    elseif(type MATCHES "^(STATIC|OBJECT)_LIBRARY$" AND NOT imported)
      set_target_properties("${item}" PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    # Any word of a generator expression may name a target.
    foreach(property IN ITEMS INTERFACE_LINK_LIBRARIES LINK_LIBRARIES INTERFACE_SOURCES SOURCES)
      get_property(value TARGET "${item}" PROPERTY ${property})
      string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" words "${value}")
      list(APPEND pending ${words})
    endforeach()
  endwhile()
endfunction()
