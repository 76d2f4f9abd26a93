// Converts between UTF-8, UTF-16 and UTF-32. The size of a unit says which of them a string is in.
#pragma once

#include <cstddef>
#include <type_traits>

namespace sunda {
namespace unicode {

inline constexpr char32_t kReplacement = 0xFFFD;

/// Reads one code point. Windows allows half a surrogate pair in a file name, so that passes as it is.
template <class Unit>
char32_t read(const Unit*& next, const Unit* end) {
  const char32_t first = static_cast<std::make_unsigned_t<Unit>>(*next++);
  if constexpr (sizeof(Unit) == 1) {
    if (first < 0x80) return first;
    if (first < 0xC2 || first > 0xF4) return kReplacement;
    const int more = 1 + (first >= 0xE0 ? 1 : 0) + (first >= 0xF0 ? 1 : 0);
    char32_t point = first & (0x3FU >> more);
    for (int i = 0; i < more; ++i) {
      if (next == end || (*next & 0xC0) != 0x80) return kReplacement;
      point = (point << 6) | (*next++ & 0x3FU);
    }
    // A longer form than needed could hide a slash or a zero.
    constexpr char32_t kLeast[] = {0, 0x80, 0x800, 0x10000};
    return point < kLeast[more] ? kReplacement : point;
  } else if constexpr (sizeof(Unit) == 2) {
    if ((first & 0xFC00) != 0xD800 || next == end || (*next & 0xFC00) != 0xDC00) return first;
    return 0x10000 + ((first & 0x3FF) << 10) + (*next++ & 0x3FFU);
  } else {
    return first;
  }
}

template <class String>
void write(char32_t point, String& text) {
  using Unit = typename String::value_type;
  const auto add = [&](char32_t unit) { text.push_back(static_cast<Unit>(unit)); };
  if (point > 0x10FFFF) point = kReplacement;
  if (sizeof(Unit) == 4 || point < (sizeof(Unit) == 2 ? 0x10000U : 0x80U)) {
    add(point);
  } else if (sizeof(Unit) == 2) {
    add(0xD800 + ((point - 0x10000) >> 10));
    add(0xDC00 + (point & 0x3FF));
  } else {
    int more = 1 + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
    add((0xFF80U >> more) | (point >> (6 * more)));
    while (more-- > 0) add(0x80 | ((point >> (6 * more)) & 0x3F));
  }
}

}  // namespace unicode

template <class String, class From>
String recode(const From* units, std::size_t length) {
  String text;
  text.reserve(length);
  for (const From* end = units + length; units != end;) unicode::write(unicode::read(units, end), text);
  return text;
}

}  // namespace sunda
