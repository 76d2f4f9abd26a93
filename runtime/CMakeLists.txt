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
file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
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

# It runs wherever a binding does, so it needs only the toolchain's old glibc, and no folder of the toolchain.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH toolchain_programs)
set(portable --no-default-config "--sysroot=${toolchain_programs}/../x86_64-conda-linux-gnu/sysroot")
add_library(sunda_rt MODULE ${native_sources})
set_target_properties(sunda_rt PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
                                          CXX_VISIBILITY_PRESET hidden SKIP_BUILD_RPATH ON)
target_include_directories(sunda_rt PRIVATE include)
# Of the toolchain's headers it may see only libffi's.
cmake_path(GET toolchain_programs PARENT_PATH toolchain)
file(COPY "${toolchain}/include/ffi.h" "${toolchain}/include/ffitarget.h" DESTINATION libffi)
target_include_directories(sunda_rt SYSTEM PRIVATE "${work}/libffi" "${toolchain}/lib/jvm/include"
                                                   "${toolchain}/lib/jvm/include/linux")
target_link_libraries(sunda_rt PRIVATE "${toolchain}/lib/libffi.a" m ${CMAKE_DL_LIBS})
target_compile_options(sunda_rt PRIVATE ${portable} -O2 -fno-exceptions -fno-plt -Wall -Wextra -Werror)
# Bindings keep its addresses after the class loader that loaded it has gone, so it is never unloaded.
target_link_options(sunda_rt PRIVATE ${portable} -fuse-ld=lld -nostdlib++ -pthread -s
                    "LINKER:--as-needed,--exclude-libs,ALL,--gc-sections,-z,defs,-z,now,-z,nodelete")
# libffi's licence asks for its notice, which is the first comment of its header.
file(READ "${toolchain}/include/ffi.h" libffi_header)
string(REGEX MATCH "libffi [0-9].*DEALINGS IN THE SOFTWARE\\." libffi_notice "${libffi_header}")
file(CONFIGURE OUTPUT libffi-notice.txt CONTENT "${libffi_notice}\n")
set(natives classes/org/sunda/internal/jni/linux-x86_64)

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
  COMMAND "${CMAKE_COMMAND}" -E make_directory classes/META-INF ${natives} "${share}"
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:sunda_rt> ${natives}
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/LICENSE" classes/META-INF/LICENSE
  COMMAND "${CMAKE_COMMAND}" -E copy libffi-notice.txt classes/META-INF/LICENSE-libffi
  COMMAND "${Java_JAR_EXECUTABLE}" ${quick_tool} --create --file runtime.jar --manifest manifest.txt
          --date 2000-01-01T00:00:00Z -C classes .
  COMMAND "${CMAKE_COMMAND}" -E rename runtime.jar "${jar}"
  DEPENDS ${sources} ${sources25} module/module-info.java sunda_rt "${work}/expanded.txt" "${work}/jni.txt" "${work}/ffm.txt"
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
