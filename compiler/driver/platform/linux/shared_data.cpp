#include "driver/platform/linux/shared_data.hpp"

// An inline variable must be one object for the thunks and the library. Importing the library's copy achieves that,
// whichever is loaded first. But whether a library has a copy depends on how it was optimised, and the binding must
// load with any build of it. So the thunks keep their own wherever that is as safe.
namespace sunda::driver {

Sharing chooseElfSharing(std::string_view symbol, const Libraries::Provider& provider) {
  const SharedLibrary& library = provider.file->shared.value();
  if (provider.file->isSystem) return Sharing::Imported;
  // GCC marks its variables so that the loader picks one copy for the process.
  if (provider.isUnique && !library.bindsToItself) return Sharing::Unique;
  // Only Clang's code tells a class by the address of its table. The standard's variables are tags and tables.
  const bool hasNoIdentity = isStandard(symbol) || (describesClass(symbol) && !library.isFromClang);
  return hasNoIdentity ? Sharing::Own : Sharing::Imported;
}

}  // namespace sunda::driver
