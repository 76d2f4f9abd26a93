# Follows a project's toolchain to the platform that it builds for.

# Sets `result` to the flags of `sunda build` that name that platform.
function(_sunda_platform_flags result)
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
  string(REGEX REPLACE "-(amd64|x64)$" "-x86_64" platform "${platform}")
  string(REGEX REPLACE "-aarch64$" "-arm64" platform "${platform}")
  if(NOT platform MATCHES "^(linux-x86_64|linux-arm64|windows-x86_64)$")
    message(FATAL_ERROR "sunda_add_bindings: Sunda cannot build for the system '${CMAKE_SYSTEM_NAME}' on the processor "
      "'${CMAKE_SYSTEM_PROCESSOR}'. In the toolchain file, set CMAKE_SYSTEM_NAME and CMAKE_SYSTEM_PROCESSOR to Linux "
      "and x86_64, Linux and aarch64, or Windows and x86_64.")
  elseif(WIN32 AND NOT MINGW)
    message(FATAL_ERROR "sunda_add_bindings: bindings for Windows are built as MinGW does, and this compiler follows "
      "MSVC. Use MinGW's GCC, or Clang with the target x86_64-w64-mingw32.")
  elseif(WIN32 AND CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "sunda_add_bindings: Windows needs CMake 3.21 or later, which knows a target's DLLs.")
  endif()

  set(flags --target "${platform}")
  if(CMAKE_SYSROOT)
    list(APPEND flags --sysroot "${CMAKE_SYSROOT}")
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()
