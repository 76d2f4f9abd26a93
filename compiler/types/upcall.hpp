#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "types/context.hpp"

namespace sunda::types {

/// Both halves of a call from C++ into Java. Arguments cross as results do, and the result as an argument does.
struct UpcallPlan {
  binding::Upcall java;
  /// C++ statements that pass `p0`, `p1`... through the sunda::Peer `$peer` as method `$index`, and return the result.
  std::string cpp;
  /// Where the result is kept, if it is a reference to a temporary: the type of a member called `$kept`.
  std::string keptType;
  std::vector<api::Snippet> snippets;
  /// The signature for a C function pointer, such as `I:JD`. Empty if a value needs C++ to convert it.
  std::string cSignature;
};

/// What calls Java: C++ that Sunda wrote, or any code at all through a C function pointer.
enum class Caller : std::uint8_t { Thunk, FunctionPointer };

/// Throws Unsupported. `group` is the class that the upcall belongs to.
UpcallPlan planUpcall(const api::Function& function, const std::string& group, Context& context,
                      Caller caller = Caller::Thunk);

/// `sunda::Id<A> p0, sunda::Id<B> p1`
std::string cppParameters(const std::vector<api::Parameter>& parameters);
/// Passes parameter `index` on as it was received.
std::string cppForwarded(std::size_t index);

}  // namespace sunda::types
