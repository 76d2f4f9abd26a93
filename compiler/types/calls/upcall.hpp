#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "binding/members.hpp"
#include "types/calls/callable.hpp"
#include "types/context.hpp"
#include "types/conversion.hpp"

namespace sunda::types {

/// Both halves of a call from C++ into Java. Its arguments cross as the results of an ordinary call
/// do, and its result as an argument does, so every family works in both directions.
struct UpcallPlan {
  binding::Upcall java;  ///< Its method has no name yet.
  /// Passes the parameters on, with the holes kPeer, kMethodIndex and kKeptResult.
  cpp::Body cpp;
  /// The type of kKeptResult, if the result is a reference to a temporary. Otherwise empty.
  std::string keptType;
  cpp::Headers headers;
  /// For a C function pointer, as in `I:JD`. Empty if a value needs C++ to convert it.
  std::string cSignature;
};

/// What calls Java: C++ that Sunda wrote, or any code at all through a C function pointer.
enum class Caller : std::uint8_t { Thunk, FunctionPointer };

/// For a Java method whose types are given. Each has one mapping.
struct UpcallConversions {
  std::vector<Result> parameters;
  Argument result;
};

/// `owner` is the class that the upcall belongs to. The conversions' requests go to `requests`.
Converted<UpcallPlan> planUpcall(const api::Function& function, const config::Rule& rule,
                                 const java::Type& owner, Caller caller, const Context& context,
                                 std::vector<java::Type>& requests,
                                 const UpcallConversions* given = nullptr);

// The parts of a FunctionPointer class. `type` is a function type or a `std::function`.

api::Function callOfCallback(const api::Type& type);
/// For the class's initialiser. Throws Unsupported if Java cannot implement it.
java::Expr registerCallback(const api::Type& type, const java::Type& owner,
                            const UpcallPlan& upcall);
/// For its constructor: has C++ call `target`.
java::Expr implementCallback(const java::Type& owner, const java::Expr& target);
/// Has the callable's receiver be the function.
void callThroughCallback(Callable& callable, const api::Type& type);

/// Whether a parameter is a callback whose result an `on-error` rule can give.
bool takesOnError(const api::Type& type);

/// The word for the value of an `on-error` rule, which converts as in a `return`.
cpp::Code onErrorWord(const std::string& value, const api::Type& result);

}  // namespace sunda::types
