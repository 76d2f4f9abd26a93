#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/context.hpp"
#include "driver/jar.hpp"
#include "driver/link/linked.hpp"

namespace sunda::driver {

/// The entries that take the place of the native library `resource` in a jar that needs only a JDK: the library,
/// those that it needs, their licences, and the index that the runtime's Bundle.java reads.
/// Warns of each library whose licence cannot be found, and throws InputError if a library cannot.
/// `digests` gets what a manifest has as `bundled`.
std::vector<JarPart> bundle(const Context& context, const std::filesystem::path& resource,
                            const PortableLibrary& library, std::map<std::string, std::string>& digests,
                            std::vector<std::string>& warnings);

}  // namespace sunda::driver
