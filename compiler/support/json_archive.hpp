#pragma once

#include <llvm/Support/JSON.h>

#include <cstddef>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

/// The plain data of archive.hpp as JSON, for files that outlast a build. It takes optionals too.
/// A struct with `kKeys`, which names its fields, is an object. Any other is an array, which is far smaller.
namespace sunda::json {

template <class T>
void write(llvm::json::OStream& out, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    out.value(value);
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    out.value(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.value(llvm::json::isUTF8(value) ? value : llvm::json::fixUTF8(value));
  } else if constexpr (requires { value.has_value(); }) {
    value ? write(out, *value) : out.value(nullptr);
  } else if constexpr (requires { T::kKeys; }) {
    const auto* key = T::kKeys.begin();
    const auto add = [&](const auto& field) {
      out.attributeBegin(*key++);
      write(out, field);
      out.attributeEnd();
    };
    out.object([&] { std::apply([&](const auto&... field) { (add(field), ...); }, T::fields(value)); });
  } else if constexpr (requires { T::fields(value); }) {
    out.array([&] { std::apply([&](const auto&... field) { (write(out, field), ...); }, T::fields(value)); });
  } else if constexpr (requires { typename T::mapped_type; }) {
    out.objectBegin();
    for (const auto& [key, element] : value) {
      out.attributeBegin(llvm::json::isUTF8(key) ? key : llvm::json::fixUTF8(key));
      write(out, element);
      out.attributeEnd();
    }
    out.objectEnd();
  } else {
    out.arrayBegin();
    for (const auto& element : value) write(out, element);
    out.arrayEnd();
  }
}

/// Returns whether the JSON has the form of the value.
template <class T>
bool read(const llvm::json::Value& given, T& value) {
  const llvm::json::Object* object = given.getAsObject();
  const llvm::json::Array* array = given.getAsArray();
  if constexpr (std::is_same_v<T, bool>) {
    value = given.getAsBoolean().value_or(false);
    return given.getAsBoolean().has_value();
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    value = static_cast<T>(given.getAsInteger().value_or(0));
    return given.getAsInteger().has_value();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = given.getAsString().value_or("");
    return given.getAsString().has_value();
  } else if constexpr (requires { value.has_value(); }) {
    return given.getAsNull() || read(given, value.emplace());
  } else if constexpr (requires { T::kKeys; }) {
    const auto* key = T::kKeys.begin();
    const auto take = [&](auto& field) {
      const llvm::json::Value* found = object->get(*key++);
      return found != nullptr && read(*found, field);
    };
    return object != nullptr && std::apply([&](auto&... field) { return (take(field) && ...); }, T::fields(value));
  } else if constexpr (requires { T::fields(value); }) {
    std::size_t index = 0;
    const auto take = [&](auto& field) {
      if (index == array->size()) return false;
      return read((*array)[index++], field);
    };
    return array != nullptr && std::apply([&](auto&... field) { return (take(field) && ...); }, T::fields(value));
  } else if constexpr (requires { typename T::mapped_type; }) {
    return object != nullptr &&
           llvm::all_of(*object, [&](const auto& each) { return read(each.second, value[each.first.str()]); });
  } else {
    return array != nullptr && llvm::all_of(*array, [&](const auto& each) { return read(each, value.emplace_back()); });
  }
}

template <class T>
std::string pack(const T& value) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream out(stream);
  write(out, value);
  stream << '\n';
  return text;
}

}  // namespace sunda::json
