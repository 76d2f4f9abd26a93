#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "binding/java/expression.hpp"

namespace sunda::java {

struct Annotation {
  std::string_view name;  ///< Of a runtime or JDK class.
  /// By their names. An empty name is the annotation's only element.
  std::vector<std::pair<std::string_view, Expr>> elements = {};
};

using Annotations = std::vector<Annotation>;

inline Annotation annotation(std::string_view name, std::string value) {
  return {name, {{"", text(std::move(value))}}};
}

}  // namespace sunda::java
