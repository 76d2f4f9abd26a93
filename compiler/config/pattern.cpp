#include "config/pattern.hpp"

#include <cctype>

namespace sunda::config {
namespace {

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::size_t skipSpace(std::string_view text, std::size_t at) {
  while (at < text.size() && isSpace(text[at])) ++at;
  return at;
}

std::size_t skipGlobalScope(std::string_view text) {
  const std::size_t at = skipSpace(text, 0);
  return text.substr(at).starts_with("::") ? skipSpace(text, at + 2) : at;
}

bool endsWithOperatorKeyword(std::string_view text) {
  constexpr std::string_view keyword = "operator";
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  if (!text.ends_with(keyword)) return false;
  text.remove_suffix(keyword.size());
  return text.empty() || (std::isalnum(static_cast<unsigned char>(text.back())) == 0 && text.back() != '_');
}

bool isWildcardAt(std::string_view pattern, std::size_t at) {
  const std::string_view before = pattern.substr(0, at);
  return pattern[at] == '*' && !before.ends_with('\\') && !endsWithOperatorKeyword(before);
}

std::size_t findWildcard(std::string_view pattern) {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (isWildcardAt(pattern, at)) return at;
  }
  return std::string_view::npos;
}

}  // namespace

bool hasWildcard(std::string_view pattern) { return findWildcard(pattern) != std::string_view::npos; }

std::string normalised(std::string_view name) {
  std::string text;
  for (std::size_t at = skipGlobalScope(name); at < name.size(); ++at) {
    if (!isSpace(name[at]) && !name.substr(at).starts_with("\\*")) text += name[at];
  }
  return text;
}

std::string_view firstWildcardText(std::string_view pattern, std::string_view qualifiedName) {
  const std::size_t wildcard = findWildcard(pattern);
  if (wildcard == std::string_view::npos) return {};
  std::size_t start = skipGlobalScope(qualifiedName);
  for (std::size_t left = normalised(pattern.substr(0, wildcard)).size(); left > 0; --left) {
    start = skipSpace(qualifiedName, start + 1);
  }
  // A letter before both keeps a `::` that follows from being taken for the global scope.
  const std::string rest = "x" + std::string(pattern.substr(wildcard + 1));
  std::size_t end = start;
  while (end < qualifiedName.size() && !matches(rest, "x" + std::string(qualifiedName.substr(end)))) ++end;
  return qualifiedName.substr(start, end - start);
}

// Works in place, since every rule is tried on every declaration.
bool matches(std::string_view pattern, std::string_view qualifiedName) {
  std::size_t inPattern = skipGlobalScope(pattern);
  std::size_t inName = skipGlobalScope(qualifiedName);
  // Where to resume if the last wildcard has to take one more character.
  std::size_t afterWildcard = std::string_view::npos;
  std::size_t wildcardEnd = 0;

  while (inPattern < pattern.size() || inName < qualifiedName.size()) {
    if (inPattern < pattern.size()) {
      if (isWildcardAt(pattern, inPattern)) {
        inPattern = afterWildcard = skipSpace(pattern, inPattern + 1);
        wildcardEnd = inName;
        continue;
      }
      const std::size_t literal = inPattern + (pattern.substr(inPattern).starts_with("\\*") ? 1 : 0);
      if (inName < qualifiedName.size() && pattern[literal] == qualifiedName[inName]) {
        inPattern = skipSpace(pattern, literal + 1);
        inName = skipSpace(qualifiedName, inName + 1);
        continue;
      }
    }
    if (afterWildcard == std::string_view::npos || wildcardEnd == qualifiedName.size()) return false;
    inPattern = afterWildcard;
    inName = wildcardEnd = skipSpace(qualifiedName, wildcardEnd + 1);
  }
  return true;
}

}  // namespace sunda::config
