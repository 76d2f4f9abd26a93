#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "api/products.hpp"
#include "api/type.hpp"
#include "config/config.hpp"

/// How values cross between Java and C++. Each crosses as one 64-bit word, and both halves are decided together.
namespace sunda::types {

/// Thrown when a type cannot cross. The message completes "it uses ...", and says what the user can do.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What is known of the place where a type is used.
struct Use {
  std::string name;  ///< Of the parameter or field, to name a callback class by.
  std::optional<config::Returns> returns;
  bool isTaken = false;   ///< C++ will free the object that this parameter points at.
  bool isKept = false;    ///< A constructor or setter keeps the address that this parameter gives.
  bool isExact = false;   ///< The result's dynamic type is its declared type.
  bool isUpcall = false;  ///< C++ passes this value to Java, or Java returns it to C++.
};

/// One Java type for an argument. In the patterns, `$0` is the value and `$name` is its name as a literal.
struct ArgumentForm {
  std::string type;
  std::string word;
  std::string inPlace;  ///< A segment over the value's own memory, which a critical call can take for `word`.
  std::string commit;   ///< A statement for when every argument has passed its checks, just before the call.
  bool usesScratch = false;
  bool isObject = false;   ///< Native memory hangs on it, so it must outlast the call.
  bool isCopied = false;   ///< C++ sees a temporary copy of it.
  bool isSegment = false;  ///< `word` is a segment, as `inPlace` is.
  bool isAlternative = false;
  bool isAddition = false;  ///< It yields its signature to any function that has it by its own types.
  bool isVarargs = false;   ///< If it is the last parameter.
};

/// From Java to C++.
struct Argument {
  /// What C++ gets the address of, and so might keep or return a pointer into.
  enum class Lends : std::uint8_t { Nothing, Object, Memory, Callback };

  std::string cpp;        ///< An expression of the parameter's type, from the word `$0`.
  std::string cppMoving;  ///< For when `cpp` turns out not to compile.
  std::vector<ArgumentForm> forms;
  /// Forms advance in step among the parameters of one axis, and every combination of axes is an overload.
  std::string axis;
  /// A form for one more overload, ahead of the others, in which every other parameter has its first form.
  std::optional<ArgumentForm> leadingForm;
  /// A supertype of every form, for one more overload: the interface that lambdas fit, or any `Pointer`.
  std::optional<ArgumentForm> widerForm;
  std::string annotations;
  Lends lends = Lends::Nothing;
  /// A word for a parameter whose `null` means its default argument, in place of the form's own.
  std::string nullableWord;
  /// The word is the value itself, as memory holds it or a C function takes it: `Int`, `Long`, `Float`...
  std::string carrier;
  bool makesTemporary = false;  ///< `cpp` is a temporary that the parameter refers to.
  bool keepsTemporary = false;  ///< `cpp` itself moves that temporary to the list `$temporaries`.
  bool givesObject = false;     ///< An out-parameter, whose wrapper owns a new object after the call.
  bool takesObject = false;     ///< C++ owns the object after the call.
  std::vector<api::Snippet> snippets;
};

/// One Java type for a result. In `value`, `$0` is the word, and `$source` is the wrapper that it came from.
struct ResultForm {
  std::string type;
  std::string value;
  /// Turns `value`, which is then a wrapper, into `type`.
  std::string finish;
  bool isCopy = false;  ///< It does not refer to native memory.
  bool isAlternative = false;
};

/// From C++ to Java.
struct Result {
  /// How the result depends on what it was made from.
  enum class Link : std::uint8_t {
    None,
    View,      ///< Points into it, and owns nothing.
    Borrower,  ///< Is owned, and surely points into it.
    Keeper,    ///< Is owned, and may point into it.
  };

  std::string cpp;  ///< The word, from the expression `$0`.
  std::vector<ResultForm> forms;
  std::string annotations;
  Link link = Link::None;
  bool isObjectView = false;  ///< A view of a class object, which therefore is not inside a temporary string or array.
  std::string carrier;        ///< As in Argument.
  /// For an upcall's argument: a statement for after the Java method, with the value as `$0` and the word as `$word`.
  std::string writeBack;
  std::vector<api::Snippet> snippets;
};

/// The suffix of the Words methods that load and store a carrier.
inline std::string widthOf(const std::string& carrier) {
  if (carrier == "Boolean") return "Byte";
  if (carrier == "Char") return "Short";
  if (carrier == "Float") return "Int";
  return carrier == "Double" ? "Long" : carrier;
}

/// A snippet that includes one of the runtime's headers.
inline api::Snippet include(const std::string& header) { return {header, "#include <sunda/" + header + ">"}; }

}  // namespace sunda::types
