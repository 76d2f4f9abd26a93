#pragma once

#include "config/manifest.hpp"
#include "driver/link/binary.hpp"
#include "target/target.hpp"

/// Reads and changes Linux's binary files. Platform says what the readers do.
namespace sunda::driver::elf {

bool isForAnotherMachine(llvm::StringRef bytes, const target::Target& target);
std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& file);
std::optional<Object> readObject(std::string_view bytes);
ArchiveMember readMember(llvm::StringRef bytes);

void shareData(std::string& object, const Sharings& sharings);

/// A shared library that has these symbols and no content.
void writeStub(const std::filesystem::path& file, const std::string& soname, const config::manifest::Native& symbols,
               const target::Target& target);

/// patchelf may move a small library's table of versions, and leave the loader its old address. This corrects that.
void pointToVersions(const std::filesystem::path& library);

/// Erases all but the first folder of a shared library's run path. Only for lld's output, whose strings do not overlap.
void keepFirstOfRunPath(std::string& library);

}  // namespace sunda::driver::elf
