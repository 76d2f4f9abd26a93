#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "binding/java/annotation.hpp"
#include "binding/native/thunk.hpp"
#include "config/config.hpp"

/// How values cross between Java and C++. Each crosses as one 64-bit word, and the two halves of
/// its conversion are decided together. For a parameter `const std::string& name`:
///
///     mappings   BytePointer or String, whose word is  scratch$.text(Args.present(name, ...), ...)
///     cpp        sunda::text<std::string>(a0)
namespace sunda::types {

/// Thrown inside a family when a type cannot cross. `argumentFor` and `resultFor` turn it into
/// their reason. The message completes "it uses ...", and says what the user can do.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A conversion, or the reason that there is none.
template <class Conversion>
class Converted {
 public:
  Converted(Conversion conversion) : conversion_(std::move(conversion)) {}
  Converted(const Unsupported& problem) : reason_(problem.what()) {}

  explicit operator bool() const { return conversion_.has_value(); }
  Conversion& operator*() { return *conversion_; }
  const Conversion& operator*() const { return *conversion_; }
  Conversion* operator->() { return &*conversion_; }
  const Conversion* operator->() const { return &*conversion_; }
  [[nodiscard]] const std::string& reason() const { return reason_; }

  /// For a family whose own conversion is built on this one, and so fails with it.
  Conversion orThrow() && {
    if (!conversion_) throw Unsupported(reason_);
    return *std::move(conversion_);
  }

 private:
  std::optional<Conversion> conversion_;
  std::string reason_;
};

/// Runs a function that may throw Unsupported.
template <class Function>
auto attempt(const Function& convert) -> Converted<decltype(convert())> {
  try {
    return convert();
  } catch (const Unsupported& problem) {
    return problem;
  }
}

/// What is known of the place where a type is used.
struct Use {
  /// How long the string for a parameter lasts, if that is a pointer or reference to one.
  enum class Text : std::uint8_t { ForCall, PastThrow, Shared };

  std::string name;  ///< Of the parameter or field, to name a callback class by.
  std::optional<config::Returns> returns;
  std::optional<std::string> onError;  ///< What a callback gives C++ when it has thrown.
  bool isTaken = false;                ///< C++ will free the object that this parameter points at.
  bool isKept = false;    ///< A constructor or setter keeps the address that this parameter gives.
  bool isExact = false;   ///< The result's dynamic type is its declared type.
  bool isUpcall = false;  ///< C++ passes this value to Java, or Java returns it to C++.
  Text text = Text::ForCall;
};

/// One Java type that an argument can have. Its expressions have the holes kValue and kName.
struct ArgumentMapping {
  java::Type type;
  java::Expr word = java::kValue;
  /// The value's own memory in Java's heap, which a critical call can take in place of `word`.
  std::optional<java::Expr> inPlace;
  /// A step for when every argument has passed its checks, just before the call.
  std::optional<java::Expr> commit;
  bool isObject = false;       ///< Native memory hangs on it, so it must outlast the call.
  bool isCopied = false;       ///< C++ sees a temporary copy of it.
  bool isInPlace = false;      ///< `word` is what `inPlace` was.
  bool isAlternative = false;  ///< It is the integer of an enum or a wide character.
  bool isAddition =
      false;  ///< It yields its signature to any function that has it by its own types.
  bool isVarargs = false;  ///< If it is the last parameter.
};

/// From Java to C++.
struct Argument {
  /// What C++ gets the address of, and so might keep or return a pointer into.
  enum class Lends : std::uint8_t { Nothing, Object, Memory, Callback };

  cpp::Code cpp;        ///< An expression of the parameter's type, from the word kValue.
  cpp::Code cppMoving;  ///< For when `cpp` turns out not to compile.
  std::vector<ArgumentMapping> mappings;
  /// Parameters of one group change their mappings together; see calls/overloads.cpp.
  std::string overloadGroup;
  /// For one more overload, ahead of the others, in which the other parameters have their first.
  std::optional<ArgumentMapping> leading;
  /// A supertype of every mapping, for one more overload: an interface for lambdas, or `Pointer`.
  std::optional<ArgumentMapping> wider;
  java::Annotations annotations;
  Lends lends = Lends::Nothing;
  /// The word for a parameter whose `null` means its default argument.
  std::optional<java::Expr> nullableWord;
  /// Set if the word is the value itself, just as memory holds it or a C function takes it.
  std::optional<java::Primitive> scalar;
  bool makesTemporary = false;  ///< `cpp` is a temporary that the parameter refers to.
  bool keepsTemporary = false;  ///< `cpp` itself moves that temporary to the list kTemporaries.
  bool givesObject = false;  ///< An out-parameter, whose wrapper owns a new object after the call.
  bool takesObject = false;  ///< C++ owns the object after the call.
  bool needsProgress = false;  ///< `cpp` names kProgress.
  cpp::Headers headers;
};

/// One Java type that a result can have.
struct ResultMapping {
  java::Type type;
  /// From the word kValue. kSource is the wrapper that the result came from.
  java::Expr value = java::kValue;
  /// Turns `value`, which is then a wrapper, into `type`. It follows the keep-alive steps.
  std::optional<java::Expr> finish;
  bool isCopy = false;         ///< It does not refer to native memory.
  bool isAlternative = false;  ///< As in ArgumentMapping.
};

/// How a result depends on what it was made from.
enum class Dependence : std::uint8_t {
  None,
  View,      ///< It points into that, and owns nothing.
  Borrower,  ///< It is owned, and surely points into that.
  Keeper,    ///< It is owned, and may point into that.
};

/// From C++ to Java.
struct Result {
  cpp::Code cpp;  ///< The word, from the expression kValue. Empty for `void`.
  std::vector<ResultMapping> mappings;
  java::Annotations annotations;
  Dependence dependence = Dependence::None;
  /// A view of a class object, which therefore is not inside a temporary string or array.
  bool isObjectView = false;
  std::optional<java::Primitive> scalar;  ///< As in Argument.
  /// For an upcall's argument: a step for after the Java method, with the holes kValue and kWord.
  std::optional<java::Expr> writeBack;
  cpp::Headers headers;
};

/// Adds the types of a conversion that ask for a class to be made.
void noteRequests(const Argument& argument, std::vector<java::Type>& requests);
void noteRequests(const Result& result, std::vector<java::Type>& requests);

/// A thunk's sunda::Progress.
inline constexpr const char* kProgress = "sundaProgress";

inline const java::Annotation kByVal{"ByVal"};
inline const java::Annotation kByRef{"ByRef"};

}  // namespace sunda::types
