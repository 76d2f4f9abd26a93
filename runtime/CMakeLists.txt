# The runtime jar with libsunda_rt in it, and the C++ that goes into every binding's library.
find_package(Java 25 REQUIRED COMPONENTS Development)

set(share "${SUNDA_STAGE}/share/sunda")
set(jar "${share}/sunda-runtime.jar")
set(work "${CMAKE_CURRENT_BINARY_DIR}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS java/*.java)
file(GLOB_RECURSE sources25 CONFIGURE_DEPENDS java25/*.java)
file(GLOB templates CONFIGURE_DEPENDS templates/*.java.in)
set(jni_template "${CMAKE_CURRENT_SOURCE_DIR}/templates/JniBackend.java.in")
set(ffm_template "${CMAKE_CURRENT_SOURCE_DIR}/templates/FfmBackend.java.in")
list(REMOVE_ITEM templates ${jni_template} ${ffm_template})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" include/* glue/*)
file(GLOB protocol CONFIGURE_DEPENDS protocol/* include/sunda/protocol/*)

file(CONFIGURE OUTPUT manifest.txt CONTENT "Multi-Release: true
Implementation-Title: Sunda runtime
Implementation-Version: ${PROJECT_VERSION}
")

# These JVMs run for a second or two, which the optimising JIT would only slow down.
set(quick_jvm -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
list(TRANSFORM quick_jvm PREPEND -J OUTPUT_VARIABLE quick_tool)

# Expands templates into the folder NAME, and lists the sources in NAME.txt.
function(expand name)
  add_custom_command(
    OUTPUT "${work}/${name}.txt"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf ${name}
    COMMAND "${Java_JAVA_EXECUTABLE}" ${quick_jvm} "${CMAKE_CURRENT_SOURCE_DIR}/templates/Expand.java"
            ${name} ${name}.txt ${ARGN}
    DEPENDS templates/Expand.java ${ARGN}
    COMMENT "Expanding templates into ${name}"
    VERBATIM)
endfunction()
expand(expanded ${templates})
expand(jni ${jni_template})
expand(ffm ${ffm_template})

add_custom_command(
  OUTPUT "${work}/protocol.txt"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf protocol
  COMMAND "${Java_JAVA_EXECUTABLE}" ${quick_jvm} "${CMAKE_CURRENT_SOURCE_DIR}/protocol/Generate.java"
          "${CMAKE_CURRENT_SOURCE_DIR}" protocol protocol.txt
  DEPENDS ${protocol}
  COMMENT "Generating the protocol's Java"
  VERBATIM)

add_subdirectory(native)

# Inline concatenation keeps invokedynamic, and its start-up cost, off the first call.
# A Pointer is Serializable only to refuse it, so its subclasses need no serial version.
set(javac "${Java_JAVAC_EXECUTABLE}" ${quick_tool} -encoding UTF-8 -Xlint:all,-serial -parameters -XDstringConcat=inline)
# Nothing silences the warning for sun.misc.Unsafe, so its one user is compiled first, where warnings are no errors.
add_custom_command(
  OUTPUT "${jar}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
  COMMAND ${javac} --release 17 -Xmaxwarns 1 -implicit:none -sourcepath "${CMAKE_CURRENT_SOURCE_DIR}/java:expanded"
          -d classes @jni.txt
  COMMAND ${javac} -Werror --release 17 -cp classes -d classes ${sources} @expanded.txt @protocol.txt
  COMMAND ${javac} -Werror --release 25 -cp classes -d classes/META-INF/versions/25 ${sources25} @ffm.txt
  COMMAND ${javac} -Werror --release 17 --patch-module org.bytedeco.javacpp=classes -d classes/META-INF/versions/17
          "${CMAKE_CURRENT_SOURCE_DIR}/module/module-info.java"
  COMMAND "${CMAKE_COMMAND}" -E make_directory classes/META-INF "${share}"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory native/libraries classes/org/sunda/internal/jni
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/LICENSE" classes/META-INF/LICENSE
  COMMAND "${CMAKE_COMMAND}" -E copy native/libffi-notice.txt classes/META-INF/LICENSE-libffi
  COMMAND "${Java_JAR_EXECUTABLE}" ${quick_tool} --create --file runtime.jar --manifest manifest.txt
          --date 2000-01-01T00:00:00Z -C classes .
  COMMAND "${CMAKE_COMMAND}" -E rename runtime.jar "${jar}"
  DEPENDS ${sources} ${sources25} module/module-info.java ${native_libraries}
          "${work}/expanded.txt" "${work}/jni.txt" "${work}/ffm.txt"
          "${work}/protocol.txt" "${work}/manifest.txt"
          "${PROJECT_SOURCE_DIR}/LICENSE"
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

# The classes that javac loads, archived so that each binding's javac starts in half the time.
set(javac_archive "${SUNDA_STAGE}/libexec/sunda/javac.jsa")
add_custom_command(
  OUTPUT "${javac_archive}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${SUNDA_STAGE}/libexec/sunda"
  COMMAND "${Java_JAVAC_EXECUTABLE}" ${quick_tool} -J-Xlog:disable "-J-XX:ArchiveClassesAtExit=${javac_archive}"
          --release 17 -encoding UTF-8 -parameters -proc:none -cp "${jar}" -d rehearsal @expanded.txt
  DEPENDS "${jar}"
  COMMENT "Archiving javac's classes"
  VERBATIM)

add_custom_target(runtime ALL DEPENDS "${jar}" "${javac_archive}" ${staged_headers})
