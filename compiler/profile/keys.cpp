#include "profile/keys.hpp"

#include <llvm/ADT/StringExtras.h>

#include "config/pattern.hpp"

namespace sunda::profile {
namespace {

using llvm::StringRef;

int depthChange(char c) { return StringRef("<([").contains(c) ? 1 : StringRef(">)]").contains(c) ? -1 : 0; }

/// Where the bracket that ends the text was opened.
std::size_t findOpening(StringRef text) {
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += depthChange(text[at]);
    if (depth == 0) return at;
  }
  return StringRef::npos;
}

std::vector<std::string> splitList(StringRef text) {
  std::vector<std::string> items;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at < text.size()) depth += depthChange(text[at]);
    if (at < text.size() && (depth > 0 || text[at] != ',')) continue;
    if (const StringRef item = text.slice(start, at).trim(); !item.empty()) items.push_back(item.str());
    start = at + 1;
  }
  return items;
}

/// Takes a last list in brackets off the text. Those of `operator()` and `operator>` are no list.
std::optional<std::vector<std::string>> takeList(StringRef& text, char closing) {
  const std::size_t open = text.ends_with(closing) ? findOpening(text) : StringRef::npos;
  if (open == StringRef::npos || text.take_front(open).rtrim().ends_with("operator")) return std::nullopt;
  std::vector<std::string> items = splitList(text.slice(open + 1, text.size() - 1));
  text = text.take_front(open).rtrim();
  return items;
}

}  // namespace

std::string Key::head() const {
  return templateArguments ? name() + "<" + llvm::join(*templateArguments, ", ") + " >" : name();
}

Key parseKey(std::string_view pattern) {
  Key key{.text = StringRef(pattern).trim().str()};
  std::erase(key.text, '\\');
  StringRef rest = key.text;
  if (rest.ends_with(") const")) rest = rest.drop_back(std::strlen(" const"));
  key.parameters = takeList(rest, ')');
  key.templateArguments = takeList(rest, '>');
  // The type of a conversion operator has scopes of its own.
  const std::size_t colons = rest.take_front(rest.find("operator ")).rfind("::");
  if (colons != StringRef::npos) key.scope = rest.take_front(colons);
  key.member = rest.drop_front(colons == StringRef::npos ? 0 : colons + 2);
  return key;
}

std::vector<Key> keysOf(const config::Rule& rule) {
  std::vector<Key> keys;
  for (const std::string& pattern : rule.match) {
    if (!config::hasWildcard(pattern)) keys.push_back(parseKey(pattern));
  }
  return keys;
}

std::string patternFor(std::string_view name) {
  std::string pattern;
  for (const char c : name) pattern += c == '*' ? std::string("\\*") : std::string(1, c);
  return pattern;
}

}  // namespace sunda::profile
