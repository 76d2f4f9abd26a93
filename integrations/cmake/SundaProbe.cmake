# Learns how a target is used. Only CMake can work out its generator expressions and its link line, so a probe, an empty
# library that links the target, has CMake write both commands down.

# Adds the probe `name` of `target`. Building it writes compile.json and link.json in `folder`.
function(_sunda_add_probe name target folder)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if("CXX" IN_LIST languages)
    set(language CXX)
    set(source "${folder}/sunda-probe.cpp")
  else()
    set(language C)
    set(source "${folder}/sunda-probe.c")
  endif()
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library("${name}" MODULE EXCLUDE_FROM_ALL "${source}")
  target_link_libraries("${name}" PRIVATE "${target}")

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

  get_target_property(imported "${target}" IMPORTED)
  get_target_property(type "${target}" TYPE)
  if(NOT imported AND NOT type STREQUAL "INTERFACE_LIBRARY")
    _sunda_copy_own_flags("${name}" "${target}" ${language})
  endif()
  get_target_property(standard "${target}" CXX_STANDARD)
  if(standard)
    set_target_properties("${name}" PROPERTIES CXX_STANDARD ${standard} CXX_STANDARD_REQUIRED ON)
  endif()
endfunction()

# A layout can depend on what the target keeps private, and on the flags of its folder.
function(_sunda_copy_own_flags name target language)
  foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET "${name}" APPEND PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
  get_target_property(folder "${target}" SOURCE_DIR)
  get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_${language}_FLAGS)
  get_target_property(own "${target}" COMPILE_FLAGS)
  if(own)
    string(APPEND flags " ${own}")
  endif()
  set_target_properties("${name}" PROPERTIES COMPILE_FLAGS "${flags}")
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
