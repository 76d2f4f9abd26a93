#include "driver/packing.hpp"

#include "support/digest.hpp"

namespace sunda::driver {

JarPart packFiles(const Context& context, const FileTree& files) {
  std::vector<std::string> digests;
  for (const auto& [name, bytes] : files) digests.push_back(name + digestBytes(bytes));
  const std::string key = digestValues("zipped", digests, context.installation.toolchain);
  if (const auto cached = context.cache.find(key)) return cached->file;

  const JarPart part = context.cache.scratchPath("files.zip");
  writePart(part, files);
  return context.cache.store(key, part, {}).file;
}

}  // namespace sunda::driver
