# What other build tools use to run Sunda. It goes into the stage as it is.
include(CMakePackageConfigHelpers)

set(share "${SUNDA_STAGE}/share/sunda")
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  cmake/*.cmake cmake/probe/CMakeLists.txt maven/pom.xml maven/src/*.java)
foreach(file IN LISTS files)
  configure_file("${file}" "${share}/${file}" COPYONLY)
endforeach()
write_basic_package_version_file("${share}/cmake/SundaConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
