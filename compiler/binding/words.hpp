#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// Small tools for making names and lists.
namespace sunda::binding {

std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");
std::string capitalised(std::string word);
/// `night_bus` becomes `NightBus`.
std::string camelCase(std::string_view words);
/// Adds `name` to `taken`, with the lowest number after it that makes it new.
std::string claimName(const std::string& name, std::set<std::string>& taken);

/// A number that stands for this text on every run, and the same as sixteen hexadecimal digits.
std::uint64_t hashOf(std::string_view text);
std::string digestOf(std::string_view text);

template <class Items, class Function>
auto mapped(const Items& items, Function function) {
  std::vector<std::decay_t<std::invoke_result_t<Function, decltype(*std::begin(items))>>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

template <class Item>
void append(std::vector<Item>& items, const std::type_identity_t<std::vector<Item>>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace sunda::binding
