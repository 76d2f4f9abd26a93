#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "binding/binding.hpp"
#include "types/calls/contract.hpp"
#include "types/calls/result_length.hpp"
#include "types/calls/view_plan.hpp"
#include "types/context.hpp"
#include "types/conversion.hpp"

namespace sunda::types {

/// What a callable does with C's `...`.
struct VariableArguments {
  bool areKept = true;  ///< C++ may store their addresses.
  /// The function that reads them has the callable's own receiver, parameters and result.
  bool followParameters = true;
};

/// Something that Java can call: a C++ function, or an expression that stands in for one.
///
/// It becomes a thunk for each number of arguments, and a Java method for each overload of each.
/// So `int Pen::ink(const char* colour, int page = 1)` gives two thunks, and four methods:
///
///     ink(BytePointer, int)   ink(String, int)   ink(BytePointer)   ink(String)
struct Callable {
  binding::Method::Kind kind = binding::Method::Kind::Instance;
  std::string name;
  std::vector<api::Parameter> parameters;
  api::Type result;
  /// Best first, with holes for the receiver and the arguments. A constructor's gives a pointer
  /// from `new`. Only the first serves when default arguments are left out.
  std::vector<cpp::Code> expressions;
  cpp::Headers headers;
  std::shared_ptr<const cpp::Trampoline> trampoline;  ///< If the expressions name it.
  /// Gives the result's word with no thunk, from the words of the receiver and the arguments.
  std::optional<java::Expr> inJava;

  bool isConst = false;
  bool isCritical = false;  ///< By a rule, whatever its code is like.
  bool isExact = false;     ///< The result's dynamic type is its declared type.
  bool returnsThis =
      false;  ///< The C++ result is dropped, and the Java method returns its receiver.
  ResultLength resultLength;
  Contract contract;
  ViewPlan views;
  /// These take the place of the conversions that the types would have.
  std::optional<Result> resultConversion;
  std::vector<std::optional<Argument>> argumentConversions;
  /// The receiver from the word kValue, and Java for that word, if not the usual ones.
  cpp::Code receiverCpp;
  std::optional<java::Expr> receiverWord;
  /// One more word, which the expressions have as kExtra. It is computed last.
  std::optional<java::Expr> extraWord;
  std::optional<VariableArguments> variableArguments;
  java::Block after;  ///< Runs just after the call.
  bool keepsErrno = false;
  std::optional<std::string> onError;  ///< For the callbacks that it is given, as in Use.

  /// What each Java method starts from. Its kind, name, types and body are filled in.
  binding::Method method;

  /// Appends a parameter with a conversion of its own.
  void take(api::Parameter parameter, Argument conversion);
};

struct BoundCallable {
  std::vector<binding::Method> methods;
  std::optional<binding::Slot> slot;  ///< Of its longest thunk.
  std::vector<java::Type> requests;   ///< Of its conversions, even if no method came of them.
  /// Why some or all of its methods are missing. Otherwise empty.
  std::string problem;
};

/// The methods that a callable becomes in a class. It is pure, like the conversions that it joins.
BoundCallable bindCallable(const binding::Class& owner, const Callable& callable,
                           const Context& context);

/// The group of the thunks that belong to a class.
inline std::string groupOf(const java::Type& owner) { return java::describe(owner); }

/// Parameters and types for the signatures of members that Sunda makes up.
api::Parameter parameter(std::string name, api::Type type);
api::Type voidType();
api::Type boolType();
api::Type intType();
api::Type sizeType();
api::Type pointerTo(api::Type target);
api::Type referenceTo(api::Type target);
api::Type constReferenceTo(api::Type target);
api::Type withoutConst(api::Type type);

}  // namespace sunda::types
