#pragma once

#include "driver/context.hpp"

namespace sunda::driver {

/// Throws InputError unless the target's sysroot is MinGW's.
System findMingw(const target::Target& target);

/// What Clang adds to each link.
std::vector<std::filesystem::path> implicitLinkInputs(const System& system);

/// Whether Windows or the JDK has a DLL of this name, which is in lower case.
bool isPartOfWindowsOrJvm(const System& system, std::string_view name);

}  // namespace sunda::driver
