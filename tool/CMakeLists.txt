# The Java that the compiler runs to read JavaCPP's input. It only ever runs on the toolchain's JDK.
find_package(Java 25 REQUIRED COMPONENTS Development)

set(jar "${SUNDA_STAGE}/libexec/sunda/sunda-tool.jar")
set(runtime_jar "${SUNDA_STAGE}/share/sunda/sunda-runtime.jar")
set(quick_tool -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS java/*.java)

add_custom_command(
  OUTPUT "${jar}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
  COMMAND "${Java_JAVAC_EXECUTABLE}" ${quick_tool} -encoding UTF-8 -Xlint:all,-serial -Werror -XDstringConcat=inline
          -cp "${runtime_jar}" -d classes ${sources}
  COMMAND "${Java_JAR_EXECUTABLE}" ${quick_tool} --create --file tool.jar --date 2000-01-01T00:00:00Z -C classes .
  COMMAND "${CMAKE_COMMAND}" -E rename tool.jar "${jar}"
  DEPENDS ${sources} "${runtime_jar}"
  COMMENT "Building sunda-tool.jar"
  VERBATIM)

add_custom_target(tool ALL DEPENDS "${jar}")
add_dependencies(tool runtime)
