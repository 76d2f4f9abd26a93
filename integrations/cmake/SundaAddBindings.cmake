# sunda_add_bindings(name TARGET library HEADERS header... PACKAGE name [GLOBAL class] [STD standard] [OUTPUT_DIR dir]
#                    [BUNDLE] [INHERIT bindings...])
# sunda_add_bindings(name TARGET library CONFIG sunda.toml [OUTPUT_DIR dir] [BUNDLE] [INHERIT bindings...])
function(sunda_add_bindings name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BUNDLE" "TARGET;PACKAGE;GLOBAL;STD;CONFIG;OUTPUT_DIR" "HEADERS;INHERIT")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "sunda_add_bindings: unknown arguments: ${arg_UNPARSED_ARGUMENTS}. "
      "The keywords are TARGET, HEADERS, PACKAGE, GLOBAL, STD, CONFIG, OUTPUT_DIR, BUNDLE and INHERIT.")
  elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "sunda_add_bindings: give a value after ${arg_KEYWORDS_MISSING_VALUES}.")
  elseif(NOT TARGET "${arg_TARGET}")
    message(FATAL_ERROR "sunda_add_bindings: there is no target '${arg_TARGET}'. "
      "Name a library with TARGET, after its add_library or find_package.")
  endif()

  if(DEFINED arg_CONFIG)
    if(DEFINED arg_HEADERS OR DEFINED arg_PACKAGE OR DEFINED arg_GLOBAL OR DEFINED arg_STD)
      message(FATAL_ERROR "sunda_add_bindings: with CONFIG, set the headers, package, global class and standard "
        "in ${arg_CONFIG}.")
    endif()
    set(arguments "${arg_CONFIG}")
  elseif(DEFINED arg_HEADERS AND DEFINED arg_PACKAGE)
    set(arguments ${arg_HEADERS} --package "${arg_PACKAGE}")
    if(DEFINED arg_GLOBAL)
      list(APPEND arguments --global "${arg_GLOBAL}")
    endif()
    if(DEFINED arg_STD)
      list(APPEND arguments --std "${arg_STD}")
    endif()
  else()
    message(FATAL_ERROR "sunda_add_bindings: say what to bind, with HEADERS and PACKAGE, or with CONFIG.")
  endif()

  _sunda_platform_flags(platform)
  list(APPEND arguments ${platform})
  if(arg_BUNDLE)
    list(APPEND arguments --bundle)
  endif()
  set(earlier_targets "")
  foreach(earlier IN LISTS arg_INHERIT)
    if(TARGET "${earlier}")
      list(APPEND earlier_targets "${earlier}")
      get_target_property(folder "${earlier}" SUNDA_OUTPUT_DIR)
      if(NOT folder)
        message(FATAL_ERROR "sunda_add_bindings: '${earlier}' is no binding. "
          "After INHERIT, name a target that sunda_add_bindings has added, or a jar.")
      endif()
      set(earlier "${folder}")
    endif()
    list(APPEND arguments --inherit "${earlier}")
  endforeach()
  if(NOT DEFINED arg_OUTPUT_DIR)
    set(arg_OUTPUT_DIR "${name}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  set(probe "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.sunda")
  _sunda_add_probe("${name}-probe" "${arg_TARGET}" "${probe}")

  # It runs in every build: sunda knows which files it read, and does nothing if they are the same.
  add_custom_target("${name}" ALL
    COMMAND Sunda::sunda build ${arguments} -o "${arg_OUTPUT_DIR}"
      --compile-commands "${probe}/compile.json" --link-command "${probe}/link.json"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Binding ${arg_TARGET} for Java"
    VERBATIM)
  add_dependencies("${name}" "${name}-probe" ${earlier_targets})
  set_target_properties("${name}" PROPERTIES SUNDA_CLASS_PATH "${arg_OUTPUT_DIR}/lib/*" SUNDA_OUTPUT_DIR "${arg_OUTPUT_DIR}")
endfunction()
