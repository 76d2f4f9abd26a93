#include "config/new_name.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace sunda::config {

Problem checkNewName(std::string_view name) {
  Problem problem;
  const std::string filled = fillPlaceholders(name, [&](const std::string& key) {
    const bool isIndex = !key.empty() && std::ranges::all_of(key, llvm::isDigit);
    if (!isIndex && key != "name" && key != "outer" && key != "*") {
      problem =
          fmt::format("'{{{}}}' is no placeholder. Use {{name}}, {{outer}}, {{*}} or a number such as {{0}}.", key);
    }
    return "X";
  });
  if (problem) return problem;
  return filled.find('.') == std::string::npos ? checkJavaIdentifier(filled) : checkJavaPackage(filled);
}

std::string fillPlaceholders(std::string_view name, const std::function<std::string(const std::string&)>& valueOf) {
  std::string filled;
  while (true) {
    const std::size_t open = name.find('{');
    const std::size_t close = name.find('}', open);
    if (close == std::string_view::npos) return filled.append(name);
    filled.append(name.substr(0, open)).append(valueOf(std::string(name.substr(open + 1, close - open - 1))));
    name.remove_prefix(close + 1);
  }
}

std::string withWildcard(std::string_view name, std::string_view text) {
  return fillPlaceholders(name,
                          [&](const std::string& key) { return key == "*" ? std::string(text) : "{" + key + "}"; });
}

bool mentionsOuter(std::string_view name) { return name.find("{outer}") != std::string_view::npos; }

}  // namespace sunda::config
