#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "binding/binding.hpp"

namespace sunda::plan {

/// A binding's classes, by their markers.
class ClassIndex {
 public:
  explicit ClassIndex(binding::Binding& binding) {
    for (binding::Class& type : binding.classes) classes_[type.marker()] = &type;
  }

  /// Null for any other Java type.
  [[nodiscard]] binding::Class* find(const std::string& marker) const {
    const auto found = classes_.find(marker);
    return found == classes_.end() ? nullptr : found->second;
  }

  [[nodiscard]] bool isAssignable(const std::string& from, const std::string& to) const {
    for (const binding::Class* type = find(from); type != nullptr; type = type->base) {
      if (type->marker() == to || type->runtimeBase == to || std::ranges::count(type->interfaces, to) > 0) return true;
    }
    return from == to;
  }

 private:
  std::unordered_map<std::string, binding::Class*> classes_;
};

}  // namespace sunda::plan
