#pragma once

#include <memory>
#include <optional>

#include "plan/members/assembly.hpp"
#include "types/calls/upcall.hpp"

namespace sunda::plan {

/// The C++ class behind every Java subclass of a generated class, and the headers that it needs.
struct Subclass {
  std::shared_ptr<const cpp::Trampoline> trampoline;
  cpp::Headers headers;
};

/// Adds the upcalls, and the methods that only subclasses see. Nothing if there can be no subclass.
std::optional<Subclass> planSubclass(binding::Class& owner, Assembly& assembly);

/// Gives the call to Java for a virtual method, if Java can override it.
using UpcallSource = std::function<std::optional<types::UpcallPlan>(const api::Overridable&)>;
/// For a hand-written class, which has its methods already.
Subclass planSubclass(binding::Class& owner, Assembly& assembly, const UpcallSource& source);

/// Has a constructor make the trampoline. A `destroy` thunk takes the place of `delete`.
types::Callable forSubclass(types::Callable constructor, const binding::Class& owner,
                            const Subclass& subclass, const std::optional<cpp::Thunk>& destroy,
                            const types::Context& context);

/// Has the callable reach a method that is not public, as only a subclass can.
void callThroughTrampoline(types::Callable& callable, const cpp::Trampoline::Override& overridden,
                           const binding::Class& owner, const Subclass& subclass);

/// The id of a method that subclasses of `record` can override.
std::optional<std::uint32_t> virtualIdOf(const api::Function& function, const api::Record& record);

}  // namespace sunda::plan
