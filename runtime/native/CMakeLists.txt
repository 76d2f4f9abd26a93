# libsunda_rt for every platform, each into libraries/PLATFORM. The one Clang builds them all.
set(SUNDA_SYSROOTS "${SUNDA_STAGE}/libexec/sunda/sysroots"
    CACHE PATH "Has the conda prefix of each file of environments/sysroots, under that file's name")
set(SUNDA_ARM_LIBFFI "${PROJECT_SOURCE_DIR}/build/libffi-arm64" CACHE PATH "The conda prefix of libffi for linux-aarch64")
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH toolchain_programs)
cmake_path(GET toolchain_programs PARENT_PATH toolchain)
# The linker for Windows cannot list its inputs.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

# Adds the target sunda_rt-PLATFORM, from the sources here and in the folders of its system, processor and platform.
# The other arguments name the sysroot, and it needs no other folder of the toolchain.
function(add_runtime_library platform file)
  string(REGEX REPLACE "-.*" "" system ${platform})
  string(REGEX REPLACE ".*-" "" processor ${platform})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${system}/*.cpp ${processor}/*.cpp ${platform}/*.cpp)
  set(name sunda_rt-${platform})
  add_library(${name} MODULE ${sources})
  set_target_properties(
    ${name} PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF CXX_VISIBILITY_PRESET hidden
                       SKIP_BUILD_RPATH ON PREFIX "" OUTPUT_NAME ${file} SUFFIX ""
                       LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/libraries/${platform}")
  target_include_directories(${name} PRIVATE . ../include)
  # JNI's types have the same sizes on all three, so the header for Linux serves.
  target_include_directories(${name} SYSTEM PRIVATE "${toolchain}/lib/jvm/include" "${toolchain}/lib/jvm/include/linux")
  target_compile_options(${name} PRIVATE --no-default-config ${ARGN} -O2 -fno-exceptions -Wall -Wextra -Werror)
  target_link_options(${name} PRIVATE --no-default-config ${ARGN} -fuse-ld=lld -nostdlib++ -static-libgcc -s
                      LINKER:--gc-sections)
  set_property(GLOBAL APPEND PROPERTY sunda_runtime_libraries ${name})
endfunction()

# It runs wherever a binding does, so it needs only the sysroot's old glibc.
function(add_linux_library platform libffi)
  add_runtime_library(${platform} libsunda_rt.so ${ARGN})
  set(name sunda_rt-${platform})
  # Of that prefix's headers it may see only libffi's.
  file(COPY "${libffi}/include/ffi.h" "${libffi}/include/ffitarget.h" DESTINATION libffi/${platform})
  target_include_directories(${name} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/libffi/${platform}")
  target_compile_options(${name} PRIVATE -fno-plt)
  target_link_libraries(${name} PRIVATE "${libffi}/lib/libffi.a" m dl)
  # Bindings keep its addresses after the class loader that loaded it has gone, so it is never unloaded.
  target_link_options(${name} PRIVATE -pthread "LINKER:--as-needed,--exclude-libs,ALL,-z,defs,-z,now,-z,nodelete")
endfunction()

add_linux_library(linux-x86_64 "${toolchain}" "--sysroot=${toolchain}/x86_64-conda-linux-gnu/sysroot")

set(prefix "${SUNDA_SYSROOTS}/linux-arm64")
file(GLOB gcc "${prefix}/lib/gcc/*/*")
add_linux_library(linux-arm64 "${SUNDA_ARM_LIBFFI}" --target=aarch64-conda-linux-gnu
                  "--sysroot=${prefix}/aarch64-conda-linux-gnu/sysroot" "--gcc-install-dir=${gcc}")

set(prefix "${SUNDA_SYSROOTS}/windows-x86_64")
file(GLOB gcc "${prefix}/lib/gcc/*/*")
add_runtime_library(windows-x86_64 sunda_rt.dll --target=x86_64-w64-mingw32
                    "--sysroot=${prefix}/x86_64-w64-mingw32/sysroot/usr")
target_compile_definitions(sunda_rt-windows-x86_64 PRIVATE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN
                                                           "JNIEXPORT=__attribute__((dllexport))")
target_compile_options(sunda_rt-windows-x86_64 PRIVATE -nostdinc++)
target_include_directories(sunda_rt-windows-x86_64 SYSTEM PRIVATE "${gcc}/include/c++"
                                                                  "${gcc}/include/c++/x86_64-w64-mingw32")
target_link_libraries(sunda_rt-windows-x86_64 PRIVATE ntdll)
target_link_options(sunda_rt-windows-x86_64 PRIVATE "-L${gcc}" "-B${gcc}" LINKER:--no-insert-timestamp)

get_property(libraries GLOBAL PROPERTY sunda_runtime_libraries)
set(native_libraries ${libraries} PARENT_SCOPE)

# libffi's licence asks for its notice, which is the first comment of its header.
file(READ "${toolchain}/include/ffi.h" libffi_header)
string(REGEX MATCH "libffi [0-9].*DEALINGS IN THE SOFTWARE\\." libffi_notice "${libffi_header}")
file(CONFIGURE OUTPUT libffi-notice.txt CONTENT "${libffi_notice}\n")
