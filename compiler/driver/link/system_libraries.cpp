#include "driver/link/system_libraries.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace sunda::driver {
namespace {

llvm::StringRef stemOf(llvm::StringRef fileName) { return fileName.split('.').first; }

}  // namespace

bool comesWithTheMachine(std::string_view fileName) {
  // Other projects make the later versions of libnsl.
  return fileName.starts_with("ld-linux") || fileName == "libnsl.so.1" ||
         llvm::is_contained({"libBrokenLocale", "libanl", "libc", "libc_nonshared", "libdl", "libm", "libmvec",
                             "libpthread", "libresolv", "librt", "libthread_db", "libutil", "libjvm"},
                            stemOf(fileName));
}

bool comesWithTheCompiler(std::string_view fileName) {
  return llvm::is_contained({"libstdc++", "libgcc", "libgcc_s", "libgcc_eh", "libc++", "libc++abi", "libclang_rt"},
                            stemOf(fileName));
}

}  // namespace sunda::driver
