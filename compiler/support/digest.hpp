#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sunda {

/// A 128-bit hash, in hexadecimal.
std::string digestBytes(std::string_view bytes);

/// Empty if the file cannot be read.
std::string digestFile(const std::filesystem::path& file);

namespace detail {

template <class T>
void appendFramed(std::string& text, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    text += std::to_string(static_cast<long long>(value)) + ';';
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    appendFramed(text, value.native());
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    appendFramed(text, std::string_view(value).size());
    text += value;
  } else if constexpr (requires { value.has_value(); }) {
    appendFramed(text, value.has_value());
    if (value) appendFramed(text, *value);
  } else {
    appendFramed(text, value.size());
    for (const auto& element : value) appendFramed(text, element);
  }
}

}  // namespace detail

/// One hash of numbers, strings and paths, and of optionals and lists of them.
template <class... Values>
std::string digestValues(const Values&... values) {
  std::string text;
  (detail::appendFramed(text, values), ...);
  return digestBytes(text);
}

}  // namespace sunda
