#include "driver/link/shared_data.hpp"

// An inline variable must be one object for the thunks and the library. Importing the library's copy achieves that,
// whichever is loaded first. But whether a library has a copy depends on how it was optimised, and the binding must
// load with any build of it. So the thunks keep their own wherever that is as safe.
namespace sunda::driver {

elf::Sharing chooseSharing(std::string_view symbol, const Libraries::Provider& provider) {
  const elf::SharedLibrary& library = provider.file->shared.value();
  if (provider.file->isSystem) return elf::Sharing::Imported;
  // GCC marks its variables so that the loader picks one copy for the process.
  if (provider.isUnique && !library.bindsToItself) return elf::Sharing::Unique;
  // Only Clang's code tells a class by the address of its table. The standard's variables are tags and tables.
  const bool hasNoIdentity = isStandard(symbol) || (describesClass(symbol) && !library.isFromClang);
  return hasNoIdentity ? elf::Sharing::Own : elf::Sharing::Imported;
}

}  // namespace sunda::driver
