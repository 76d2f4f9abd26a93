#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace sunda::driver {

/// Each file's bytes, by its relative path.
using FileTree = std::map<std::string, std::string>;

/// A larger class is not compressed, since every start of a program would inflate it again.
inline constexpr std::size_t largestCompressedClass = std::size_t{400} * 1024;

/// A zip file with some of a jar's entries. Compressing is the slow part of making a jar, so the cache keeps these.
using JarPart = std::filesystem::path;

void writePart(const JarPart& part, const FileTree& files);
/// For one file, which may be too large to hold in memory.
void writePart(const JarPart& part, const std::string& name, const std::filesystem::path& file);

/// `SIZE-CRC` of a part's only entry, by which the runtime knows an unpacked file.
std::string checksumOfEntry(const JarPart& part);

/// The entries of a zip file whose names start so. Throws if it cannot be read.
FileTree readEntries(const std::filesystem::path& jar, std::string_view prefix);

/// The jar's bytes depend only on the entries of the parts, and not on their order or the time.
void writeJar(const std::filesystem::path& jar, const std::vector<JarPart>& parts, const std::string& moduleName);

}  // namespace sunda::driver
