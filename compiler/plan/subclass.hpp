#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/planner.hpp"

namespace sunda::plan {

/// The C++ class that stands for every Java subclass of a generated class, and sends its virtual calls to Java.
struct Subclass {
  std::string cpp;
  std::vector<api::Snippet> snippets;
};

/// Adds the upcalls, and the methods that only subclasses see. Nothing if the class cannot be subclassed.
std::optional<Subclass> planSubclass(binding::Class& owner, Planner& planner);

/// The family of a method that subclasses of `record` can override.
std::optional<std::uint32_t> overridableFamily(const api::Function& function, const api::Record& record);

}  // namespace sunda::plan
