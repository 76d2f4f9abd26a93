#pragma once

#include "config/manifest.hpp"
#include "driver/link/binary.hpp"

/// Reads and changes Windows' binary files. Platform says what the readers do.
/// The names of DLLs are in lower case, since Windows takes no notice of case. `__imp_f` is given as `f`.
namespace sunda::driver::coff {

inline constexpr std::string_view kAddressPrefix = "__imp_";

bool isForAnotherMachine(llvm::StringRef bytes);
std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& file);
std::optional<Object> readObject(std::string_view bytes);
ArchiveMember readMember(llvm::StringRef bytes);

/// Whether it is a DLL that Microsoft's linker made.
bool isLinkedByMicrosoft(llvm::StringRef bytes);
/// Whether it is an object that asks for Microsoft's own libraries.
bool needsMicrosoftLibraries(llvm::StringRef bytes);

/// For a DLL of this name with these symbols, but for the thread-locals.
void writeImportLibrary(const std::filesystem::path& file, const std::string& dll,
                        const config::manifest::Native& symbols);

/// Has a DLL import from other DLLs. A signature, which would not hold, goes.
void renameImports(std::string& dll, const std::function<std::string(const std::string&)>& newName);

}  // namespace sunda::driver::coff
