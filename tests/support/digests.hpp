// What the bodies of random APIs are made of: a number from any value, and a value of any type from a number.
// support/Digests.java computes the same numbers.
#pragma once

#include <bit>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace digests {

inline std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t product = (first * 31 + second + 1) * 0x9E3779B97F4A7C15;
  return product ^ (product >> 29);
}

template <class T, template <class...> class Template>
inline constexpr bool is = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is<Template<Arguments...>, Template> = true;

template <class T>
T make(std::uint64_t seed) {
  seed = mix(seed, 1);
  if constexpr (std::is_same_v<T, bool>) {
    return seed % 2 == 1;
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(static_cast<std::int32_t>(seed)) / 64;
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(seed % 4);  // Often a value that no enumerator has.
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(seed);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return seed % 5 == 0 ? "" : std::string("\xC3\xA9\0", seed % 2 + 2) + std::to_string(seed);
  } else if constexpr (is<T, std::shared_ptr> || is<T, std::unique_ptr>) {
    return seed % 5 == 0 ? T() : T(new T::element_type(make<typename T::element_type>(seed)));
  } else if constexpr (is<T, std::optional>) {
    return seed % 3 == 0 ? T() : T(make<typename T::value_type>(seed));
  } else if constexpr (is<T, std::variant>) {
    if (seed % 2 == 0) return T(std::in_place_index<0>, make<std::variant_alternative_t<0, T>>(seed));
    return T(std::in_place_index<1>, make<std::variant_alternative_t<1, T>>(seed));
  } else if constexpr (is<T, std::pair> || is<T, std::tuple>) {
    return T(make<std::remove_const_t<std::tuple_element_t<0, T>>>(seed), make<std::tuple_element_t<1, T>>(seed + 1));
  } else if constexpr (requires { typename T::iterator; }) {
    T items;
    for (std::uint64_t i = 0; i < seed % 4; ++i) items.insert(items.end(), make<typename T::value_type>(seed + i));
    return items;
  } else {
    return T(static_cast<std::int64_t>(seed));
  }
}

template <class T>
std::uint64_t of(const T& value);

/// A callback's number is that of its result, for arguments that depend only on their places.
template <class Result, class... Parameters>
std::uint64_t ofCallback(const std::function<Result(Parameters...)>& callback) {
  std::uint64_t place = 0;
  std::tuple<std::remove_cvref_t<Parameters>...> arguments{make<std::remove_cvref_t<Parameters>>(++place)...};
  return of(std::apply(callback, std::move(arguments)));
}

template <class T>
std::uint64_t of(const T& value) {
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, char16_t>) {
    return value;
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<std::uint64_t>(static_cast<double>(value));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return static_cast<std::make_signed_t<T>>(value);  // As Java sees an unsigned number.
  } else if constexpr (std::is_same_v<T, const char*>) {
    return of(std::string_view(value));
  } else if constexpr (is<T, std::function> || std::is_function_v<std::remove_pointer_t<T>>) {
    return ofCallback(std::function(value));
  } else if constexpr (requires { *value; }) {
    return value ? of(*value) : 0;
  } else if constexpr (is<T, std::variant>) {
    return value.index() == 0 ? of(std::get<0>(value)) : of(std::get<1>(value)) + 1;
  } else if constexpr (is<T, std::pair> || is<T, std::tuple>) {
    return mix(of(std::get<0>(value)), of(std::get<1>(value)));
  } else if constexpr (requires { typename T::iterator; }) {
    std::uint64_t sum = 7;
    for (const typename T::value_type& item : value) sum = mix(sum, of(item));
    return sum;
  } else {
    return value.digest();
  }
}

template <class... Values>
std::uint64_t all(std::uint64_t sum, const Values&... values) {
  ((sum = mix(sum, of(values))), ...);
  return sum;
}

/// Lets a temporary be passed by reference or address.
template <class T>
T& lend(T&& value) {
  return static_cast<T&>(value);
}

/// What callbacks were given since the last line was printed.
inline std::uint64_t seen = 0;

inline void see(std::uint64_t number) { seen = mix(seen, number); }

inline void print(const char* label, std::uint64_t number) {
  std::printf("%s: %" PRIx64 " %" PRIx64 "\n", label, number, seen);
  seen = 0;
}

}  // namespace digests
