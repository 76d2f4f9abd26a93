# The runtime jar, and the C++ that goes into every binding's library.
find_package(Java 25 REQUIRED COMPONENTS Development)

set(share "${SUNDA_STAGE}/share/sunda")
set(jar "${share}/sunda-runtime.jar")
set(work "${CMAKE_CURRENT_BINARY_DIR}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS java/*.java)
file(GLOB templates CONFIGURE_DEPENDS templates/*.java.in)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" include/* native/*)

file(CONFIGURE OUTPUT manifest.txt CONTENT "Automatic-Module-Name: org.bytedeco.javacpp
Implementation-Title: Sunda runtime
Implementation-Version: ${PROJECT_VERSION}
")

# These JVMs run for a second or two, which the optimising JIT would only slow down.
set(quick_jvm -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
list(TRANSFORM quick_jvm PREPEND -J OUTPUT_VARIABLE quick_tool)

add_custom_command(
  OUTPUT "${work}/expanded.txt"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf expanded
  COMMAND "${Java_JAVA_EXECUTABLE}" ${quick_jvm} "${CMAKE_CURRENT_SOURCE_DIR}/templates/Expand.java"
          expanded expanded.txt ${templates}
  DEPENDS templates/Expand.java ${templates}
  COMMENT "Expanding the runtime's templates"
  VERBATIM)

# Inline concatenation keeps invokedynamic, and its start-up cost, off the first call.
add_custom_command(
  OUTPUT "${jar}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
  COMMAND "${Java_JAVAC_EXECUTABLE}" ${quick_tool} --release 25 -encoding UTF-8 -Xlint:all -Werror
          -parameters -XDstringConcat=inline -d classes ${sources} @expanded.txt
  COMMAND "${CMAKE_COMMAND}" -E make_directory classes/META-INF "${share}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/LICENSE" classes/META-INF/LICENSE
  COMMAND "${Java_JAR_EXECUTABLE}" ${quick_tool} --create --file runtime.jar --manifest manifest.txt
          --date 2000-01-01T00:00:00Z -C classes .
  COMMAND "${CMAKE_COMMAND}" -E rename runtime.jar "${jar}"
  DEPENDS ${sources} "${work}/expanded.txt" "${work}/manifest.txt" "${PROJECT_SOURCE_DIR}/LICENSE"
  COMMENT "Building sunda-runtime.jar"
  VERBATIM)

set(staged_headers "")
foreach(header IN LISTS headers)
  add_custom_command(
    OUTPUT "${share}/${header}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/${header}" "${share}/${header}"
    DEPENDS "${header}"
    COMMENT "Staging ${header}"
    VERBATIM)
  list(APPEND staged_headers "${share}/${header}")
endforeach()

add_custom_target(runtime ALL DEPENDS "${jar}" ${staged_headers})
