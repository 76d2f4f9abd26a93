#include "driver/platform/linux/system_libraries.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace sunda::driver {
namespace {

llvm::StringRef stemOf(llvm::StringRef fileName) { return fileName.split('.').first; }

}  // namespace

bool isPartOfGlibcOrJvm(std::string_view fileName) {
  // Other projects make the later versions of libnsl.
  return fileName.starts_with("ld-linux") || fileName == "libnsl.so.1" ||
         llvm::is_contained({"libBrokenLocale", "libanl", "libc", "libc_nonshared", "libdl", "libm", "libmvec",
                             "libpthread", "libresolv", "librt", "libthread_db", "libutil", "libjvm"},
                            stemOf(fileName));
}

bool isGraphicsDriver(std::string_view fileName) {
  return fileName.starts_with("libnvidia-") ||
         llvm::is_contained({"libcuda.so.1", "libEGL.so.1", "libGL.so.1", "libGLX.so.0", "libOpenGL.so.0"}, fileName);
}

bool comesWithTheCompiler(std::string_view fileName) {
  return llvm::is_contained({"libstdc++", "libgcc", "libgcc_s", "libgcc_eh", "libc++", "libc++abi", "libclang_rt"},
                            stemOf(fileName));
}

}  // namespace sunda::driver
