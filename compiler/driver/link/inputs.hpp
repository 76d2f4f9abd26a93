#pragma once

#include <llvm/ADT/StringRef.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "driver/link/link_job.hpp"

namespace sunda::driver {

/// What the library flags of a build come to.
struct LinkInputs {
  struct File {
    std::filesystem::path path;
    std::filesystem::path content;  ///< Another file, if a compiled copy is linked in its place.
    Command flags;                  ///< Those that name it, if it is an archive or an object.
    bool isWhole = false;           ///< All of it is linked, whether it is needed or not.
  };

  Command flags;            ///< With what the packages' static libraries need.
  Substitutes substitutes;  ///< For some of those.
  std::vector<File> files;  ///< All that the linker reads, in its order.
};

/// Throws InputError if a library is missing.
LinkInputs findLinkInputs(const Context& context);

/// The files that a `-l` flag looks for in a folder, in order. None for any other flag.
std::vector<std::string> fileNamesFor(const Context& context, llvm::StringRef flag);

bool isForAnotherMachine(const Context& context, const std::filesystem::path& file);

[[noreturn]] void reportMissingLibrary(const Context& context, const std::string& name);

}  // namespace sunda::driver
