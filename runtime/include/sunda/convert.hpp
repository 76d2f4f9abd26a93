// How Sunda converts between a class and the type that `as` in sunda.toml puts in its place. Where the default does not
// fit, specialise Conversion in one of the bound headers:
//
//   template <>
//   struct sunda::Conversion<lib::Path, std::string> {
//     static std::string convert(const lib::Path& path) { return path.text(); }
//   };
#pragma once

#include <type_traits>

namespace sunda {

namespace detail {

template <int N>
struct Preference : Preference<N - 1> {};
template <>
struct Preference<0> {};

template <class To, class From>
auto convert(const From& from, Preference<2>) -> decltype(To().has_value(), from.has_value(), To(*from)) {
  return from.has_value() ? To(*from) : To();
}

template <class To, class From>
auto convert(const From& from, Preference<1>) -> decltype(static_cast<To>(from)) {
  return static_cast<To>(from);
}

template <class To, class From>
To convert(const From& from, Preference<0>) {
  return To(from.begin(), from.end());
}

}  // namespace detail

/// Between optionals, by the value; else as `static_cast` does; else from a range, element by element.
template <class From, class To>
struct Conversion {
  static To convert(const From& from) { return detail::convert<To>(from, detail::Preference<2>()); }
};

template <class To, class From>
To convert(const From& from) {
  return Conversion<From, To>::convert(from);
}

}  // namespace sunda
