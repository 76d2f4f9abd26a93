#include "config/name_table.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "config/new_name.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::config {
namespace {

/// A table has no patterns, so that a pointer can be written as C++ writes it.
std::string withoutWildcards(llvm::StringRef name) {
  std::string escaped;
  for (const char c : name) escaped += c == '*' ? "\\*" : std::string(1, c);
  return escaped;
}

}  // namespace

std::vector<Rule> readNameTable(const std::filesystem::path& file) {
  const std::string text = readText(file);
  std::vector<Rule> rules;
  unsigned number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const std::string place = fmt::format("{}:{}", displayPath(file), ++number);
    const auto [java, rest] = llvm::getToken(line.split('#').first);
    if (java.empty()) continue;
    if (const Problem problem = checkNewName(java)) throw InputError(fmt::format("{}: {}", place, *problem));
    if (rest.trim().empty()) {
      throw InputError(
          fmt::format("{}: this row has one name. Write the Java name, a space, and the C++ name.", place));
    }
    rules.push_back({.place = place, .match = {withoutWildcards(rest.trim())}, .rename = java.str()});
  }
  return rules;
}

}  // namespace sunda::config
