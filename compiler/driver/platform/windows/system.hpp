#pragma once

#include "driver/context.hpp"

namespace sunda::driver {

/// Throws InputError unless the target's sysroot is MinGW's.
System findMingw(const target::Target& target);

/// What Clang adds to each link.
std::vector<std::filesystem::path> implicitLinkInputs(const System& system);

/// Whether a process must have no other copy of the DLL than the one that it starts with.
bool isOnlyTheMachines(std::string_view name);

/// Whether Windows or the JDK has a DLL of this name, which is in lower case.
bool isPartOfWindowsOrJvm(const System& system, std::string_view name);

}  // namespace sunda::driver
