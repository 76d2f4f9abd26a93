#pragma once

#include <memory>
#include <optional>

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// The C++ class behind every Java subclass of a generated class, and the headers that it needs.
struct Subclass {
  std::shared_ptr<const cpp::Trampoline> trampoline;
  cpp::Headers headers;
};

/// Adds the upcalls, and the methods that only subclasses see. Nothing if there can be no subclass.
std::optional<Subclass> planSubclass(binding::Class& owner, Assembly& assembly);

/// The id of a method that subclasses of `record` can override.
std::optional<std::uint32_t> virtualIdOf(const api::Function& function, const api::Record& record);

}  // namespace sunda::plan
