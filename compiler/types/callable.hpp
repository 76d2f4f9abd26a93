#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "binding/binding.hpp"
#include "types/conversion.hpp"

namespace sunda::types {

/// Where the objects go that a call is given, beyond what its types say.
struct Lifetimes {
  std::optional<config::Returns> returns;
  std::vector<std::size_t> taken;   ///< Parameters whose objects C++ will free.
  std::vector<std::size_t> stored;  ///< Parameters that the receiver keeps the address of.
  /// Parameters that the receiver keeps the address of if they are callbacks or Java subclasses.
  std::vector<std::size_t> storedIfJava;
  /// Parameters that the receiver becomes a copy of, so that it needs what they keep alive.
  std::vector<std::size_t> copied;
  /// How many leading parameters say which place is overwritten, as the indices of an array field do.
  std::size_t placeIndices = 0;
  bool replacesStored = false;  ///< Each call drops what the one before stored.
  bool isResultBound = false;   ///< The result borrows from the receiver, by attribute.
};

/// Something that Java can call: a C++ function, or an expression that stands in for one.
/// It becomes one thunk for each arity, and one Java method for each form of each.
struct Callable {
  binding::Method::Kind kind = binding::Method::Kind::Instance;
  std::string name;
  std::vector<api::Parameter> parameters;
  api::Type result;
  /// C++ expressions, best first: `$self` is the receiver, `$0`, `$1`... are arguments, `$args` is all of them,
  /// and `$moreargs` is all with a comma before.
  /// A constructor's is a pointer from `new`. Only the first serves when default arguments are left out.
  std::vector<std::string> expressions;
  std::vector<api::Snippet> snippets;
  /// Java that gives the result's word with no thunk, from the words `$self`, `$0`, `$1`...
  std::string inJava;

  bool isConst = false;
  bool isCritical = false;   ///< By the user's word, whatever its code is like.
  bool isExact = false;      ///< The result's dynamic type is its declared type.
  bool returnsThis = false;  ///< The C++ result is dropped, and the Java method returns its receiver.
  Lifetimes lifetimes;
  /// These take the place of the conversions that the types would have.
  std::optional<Result> resultConversion;
  std::vector<std::optional<Argument>> argumentConversions;
  /// C++ for the receiver, from the word `$0`, and Java for that word, if not the usual ones.
  std::string receiverCpp;
  std::string receiverWord;
  /// Java for one more word, which C++ has as `$extra`. It is computed last, and may use `scratch$` if it says so.
  std::string extraWord;
  bool usesScratch = false;
  /// Java statements for just after the call, with its word as `r$`.
  std::vector<std::string> after;

  /// The other members of each Java method. Its kind, name, types and body are filled in.
  binding::Method method;
};

inline api::Parameter parameter(std::string name, api::Type type) {
  return {.name = std::move(name), .type = std::move(type), .isProvenTransient = true};
}

/// Types for the signatures of members that a family makes up.
api::Type voidType();
api::Type boolType();
api::Type intType();
api::Type sizeType();
api::Type pointerTo(api::Type target);
api::Type referenceTo(api::Type target);
api::Type constReferenceTo(api::Type target);

/// A type-id with its `const`, to which a `*`, `&` or name can be appended.
std::string spelling(const api::Type& type);

}  // namespace sunda::types
