#include "binding/text.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <charconv>

namespace sunda::binding {

std::string fill(std::string_view pattern, const Substitutions& values) {
  std::string text;
  while (true) {
    const std::size_t dollar = pattern.find('$');
    text += pattern.substr(0, dollar);
    if (dollar == std::string_view::npos) return text;
    pattern.remove_prefix(dollar + 1);
    const std::string_view key(pattern.begin(), std::ranges::find_if_not(pattern, llvm::isAlnum));
    const auto found = std::ranges::find(values, key, &Substitutions::value_type::first);
    if (found == values.end()) {
      text += '$';
    } else {
      text += found->second;
      pattern.remove_prefix(key.size());
    }
  }
}

std::string fill(std::string_view pattern, std::string value) {
  return fill(pattern, Substitutions{{"0", std::move(value)}});
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return llvm::join(parts, separator);
}

std::string capitalised(std::string word) {
  if (!word.empty()) word[0] = llvm::toUpper(word[0]);
  return word;
}

std::string camelCase(std::string_view words) { return llvm::convertToCamelFromSnakeCase(words, true); }

std::string javaString(std::string_view text) {
  llvm::SmallVector<llvm::UTF16> units;
  if (!llvm::convertUTF8ToUTF16String(text, units))
    units.assign(llvm::StringRef(text).bytes_begin(), llvm::StringRef(text).bytes_end());
  std::string literal = "\"";
  for (const unsigned unit : units) {
    if (unit == '"' || unit == '\\') {
      literal += {'\\', static_cast<char>(unit)};
    } else if (unit == '\n') {
      literal += "\\n";
    } else if (unit < ' ' || unit == '`' || unit == '$' || unit == 0x7F) {
      // Octal, as javac reads a Unicode escape before it knows that it is in a string.
      literal += fmt::format("\\{:03o}", unit);
    } else if (unit > 0x7F) {
      literal += fmt::format("\\u{:04x}", unit);
    } else {
      literal += static_cast<char>(unit);
    }
  }
  return literal + '"';
}

std::string cppString(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const bool isPlain = llvm::isPrint(c) && c != '"' && c != '\\' && c != '?';
    literal += isPlain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

std::string indexOf(SlotId slot) { return fmt::format("`#{}`", static_cast<std::uint32_t>(slot)); }

std::string callOf(SlotId slot, const std::vector<std::string>& words) {
  return fmt::format("LIB$.`!{}`({}{}{})", static_cast<std::uint32_t>(slot), indexOf(slot), words.empty() ? "" : ", ",
                     join(words));
}

std::string valueOf(SlotId slot) { return "LIB$.at(" + indexOf(slot) + ")"; }

std::string expandMarkers(std::string_view java, const std::function<std::string(std::string_view)>& expand) {
  std::string text;
  while (true) {
    const std::size_t open = java.find('`');
    text += java.substr(0, open);
    if (open == std::string_view::npos) return text;
    const std::size_t close = java.find('`', open + 1);
    text += expand(java.substr(open + 1, close - open - 1));
    java.remove_prefix(close + 1);
  }
}

std::optional<SlotId> slotIn(std::string_view marker) {
  if (!marker.starts_with('#') && !marker.starts_with('!')) return std::nullopt;
  std::uint32_t number = 0;
  std::from_chars(marker.begin() + 1, marker.end(), number);
  return static_cast<SlotId>(number);
}

std::vector<SlotId> slotsIn(const std::vector<std::string>& java) {
  std::vector<SlotId> slots;
  for (const std::string& line : java) {
    expandMarkers(line, [&](std::string_view marker) {
      if (const auto slot = slotIn(marker)) slots.push_back(*slot);
      return std::string();
    });
  }
  return slots;
}

std::string readable(std::string_view java) {
  return expandMarkers(java, [](std::string_view marker) {
    std::string name(marker);
    std::ranges::replace(name, '/', '.');
    return name;
  });
}

}  // namespace sunda::binding
