#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sunda {

/// A file's bytes, or nothing if it cannot be read.
std::optional<std::string> tryReadFile(const std::filesystem::path& file);

/// Throws InputError if the file cannot be read.
std::string readFile(const std::filesystem::path& file);

/// The same, without the byte-order mark that some editors write.
std::string readText(const std::filesystem::path& file);

/// Creates the file's folders too. Throws InputError if it cannot be written.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

/// Every file in a folder and below it, sorted.
std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder);

/// What a folder itself has. Empty if it cannot be listed.
std::set<std::filesystem::path> entriesOf(const std::filesystem::path& folder);

/// `path` from `base`, with no `.`, `..` or trailing slash. Symbolic links stay, unless a `..` follows one.
std::filesystem::path resolvePath(const std::filesystem::path& base, const std::filesystem::path& path);

/// Whether the path starts with all the folder's parts. It looks at their spelling, and not at the disk.
bool isBelow(const std::filesystem::path& file, const std::filesystem::path& folder);

/// Relative to the current folder if it lies inside, for messages.
std::string displayPath(const std::filesystem::path& path);

}  // namespace sunda
