#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

namespace sunda::driver {

/// Each file's bytes, by its relative path.
using FileTree = std::map<std::string, std::string>;

/// A file as a jar holds it. Compressing is the slow part of making a jar, so this is what the cache keeps.
struct JarEntry {
  std::uint32_t size = 0;
  std::uint32_t crc = 0;
  bool isDeflated = true;
  std::string bytes;

  static auto fields(auto& self) { return std::tie(self.size, self.crc, self.isDeflated, self.bytes); }
};

using JarEntries = std::map<std::string, JarEntry>;

/// A larger class is not compressed, since every start of a program would inflate it again.
inline constexpr std::size_t largestCompressedClass = std::size_t{400} * 1024;

JarEntry compress(std::string_view bytes);
JarEntries compressEach(const FileTree& files);

/// The bytes of a jar that holds `entries`. They depend on nothing else, not even the time.
std::string makeJar(const JarEntries& entries, const std::string& moduleName);

}  // namespace sunda::driver
