#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "support/process.hpp"

/// Picks what a binding needs from another build's command lines, which may be GCC's.
namespace sunda::config {

/// A flag that changes what a header means.
struct CompilerFlag {
  enum class Kind : std::uint8_t { IncludeDir, SystemDir, QuoteDir, Define, Undefine, Standard, ForcedInclude, Other };

  Kind kind = Kind::Other;
  std::string value;  ///< A path is absolute. A standard is one that Sunda can compile with.
  Command words;      ///< As Clang takes it.

  bool operator==(const CompilerFlag&) const = default;
};

/// The flags of a compiler's `arguments` that change a layout or a meaning, in order. It ran in `folder`.
std::vector<CompilerFlag> meaningfulFlags(const Command& arguments, const std::filesystem::path& folder);

/// The libraries, objects and linker flags among a compiler's `arguments`, in order.
Command linkFlags(const Command& arguments, const std::filesystem::path& folder);

}  // namespace sunda::config
