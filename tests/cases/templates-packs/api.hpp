#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace signals {

template <class... Numbers>
  requires(std::is_arithmetic_v<Numbers> && ...)
auto sum(Numbers... numbers) {
  return (0 + ... + numbers);
}

template <class First, class... Rest>
  requires(std::is_same_v<First, Rest> && ...)
int count(const First&, const Rest&...) {
  return 1 + sizeof...(Rest);
}

struct Unchecked {
  std::string_view text;
};

// It takes only literals, as a formatting library's does.
template <class... Args>
struct Format {
  consteval Format(const char* text) : text(text) {}
  Format(Unchecked unchecked) : text(unchecked.text) {}
  std::string_view text;
};

inline std::string shown(const std::string& value) { return value; }
inline std::string shown(bool value) { return value ? "yes" : "no"; }
template <class T>
std::string shown(T value) {
  return std::to_string(value);
}

struct Lamp {
  template <class... Args>
  void flash(Format<std::type_identity_t<Args>...> format, Args&&... args) {
    last = format.text;
    (last.replace(last.find("{}"), 2, shown(args)), ...);
  }
  template <class T>
  void flash(const T& plain) {
    last = "plain " + shown(plain);
  }

  std::string last;
};

}  // namespace signals
