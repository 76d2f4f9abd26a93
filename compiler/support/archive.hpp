#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

/// Plain data as bytes, for the cache and for Sunda's own processes. Unlike JSON it can hold any string.
/// It takes numbers, strings, optionals, vectors, maps, and structs with a `static auto fields(auto& self)` that ties
/// their fields.
namespace sunda::archive {

namespace detail {

template <class T>
void write(std::string& bytes, const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { T::fields(value); }) {
    std::apply([&](const auto&... field) { (write(bytes, field), ...); }, T::fields(value));
  } else if constexpr (requires { value.has_value(); }) {
    write(bytes, value.has_value());
    if (value) write(bytes, *value);
  } else if constexpr (requires { value.second; }) {
    write(bytes, value.first);
    write(bytes, value.second);
  } else {
    write(bytes, value.size());
    if constexpr (std::is_same_v<T, std::string>) {
      bytes += value;
    } else {
      for (const auto& element : value) write(bytes, element);
    }
  }
}

inline std::string_view take(std::string_view& bytes, std::size_t size) {
  if (size > bytes.size()) throw std::runtime_error("a temporary file was cut short. Check the cache's free space.");
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return taken;
}

template <class T>
void read(std::string_view& bytes, T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    take(bytes, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  } else if constexpr (requires { T::fields(value); }) {
    std::apply([&](auto&... field) { (read(bytes, field), ...); }, T::fields(value));
  } else if constexpr (requires { value.has_value(); }) {
    bool isPresent = false;
    read(bytes, isPresent);
    if (isPresent) read(bytes, value.emplace());
  } else {
    std::size_t size = 0;
    read(bytes, size);
    if constexpr (std::is_same_v<T, std::string>) {
      value = take(bytes, size);
    } else if constexpr (requires { typename T::key_type; }) {
      for (typename T::key_type key{}; size-- > 0;) {
        read(bytes, key);
        read(bytes, value[key]);
      }
    } else {
      while (size-- > 0) read(bytes, value.emplace_back());
    }
  }
}

}  // namespace detail

template <class T>
std::string pack(const T& value) {
  std::string bytes;
  detail::write(bytes, value);
  return bytes;
}

template <class T>
T unpack(std::string_view bytes) {
  T value;
  detail::read(bytes, value);
  return value;
}

}  // namespace sunda::archive
