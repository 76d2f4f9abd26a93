#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "api/clause.hpp"
#include "binding/java/annotation.hpp"
#include "binding/java/statement.hpp"

/// What a Java class has in it.
namespace sunda::binding {

/// An index into Binding::subjects.
enum class SubjectId : std::uint32_t {};

struct Doc {
  std::string comment;    ///< The user's text.
  std::string cpp;        ///< The C++ declaration.
  std::string_view note;  ///< Sunda's own Javadoc: a literal, in HTML.
  bool isDeprecated = false;
  std::vector<api::Clause> contract = {};
  std::vector<std::string> platforms = {};  ///< Those that have it, if the jar has others too.
};

/// Of a C++ integer, or of those that a pointer leads to.
enum class Sign : std::uint8_t { None, Signed, Unsigned };

struct Parameter {
  java::Annotations annotations;
  java::Type type;
  std::string name;
  bool isVarargs = false;   ///< `type` is an array, written with dots.
  bool isValue = false;     ///< C++ takes it by value or const reference.
  bool isNullable = false;  ///< `null` is a value for it: a null pointer, or its default.
  Sign sign = Sign::None;
};

/// What no two methods of a class may share. A constructor has no name.
struct Signature {
  std::string name;
  std::vector<java::Type> parameters = {};  ///< Erased.

  bool operator==(const Signature&) const = default;
};

/// Of the methods that want one Java signature, the lowest rank has it, and then the first
/// declared.
enum class Rank : std::uint8_t {
  Fixed,        ///< Members that every class has.
  Exact,        ///< Parameters in their own types.
  Moving,       ///< Takes an rvalue reference, and so would empty the caller's object.
  Shortened,    ///< Leaves out default arguments.
  Alternative,  ///< Takes an enum as its integer.
  Addition,     ///< Sunda's own.
  Yielding,     ///< A macro, or an `&&` method, which may empty its receiver.
  LastResort,   ///< It serves only the calls that no other method takes.
};

/// How a constructor lets other values stand for its class, or an operator its class for a value.
enum class Converts : std::uint8_t {
  Nothing,
  Argument,         ///< C++ would call it implicitly.
  Text,             ///< It takes the address of characters and their number, or gives one.
  Elements,         ///< The same for numbers.
  WrittenElements,  ///< The same for numbers that C++ may change.
};

struct Method {
  enum class Kind : std::uint8_t { Instance, Static, Constructor };

  Kind kind = Kind::Instance;
  std::string name;
  java::Type result;
  std::vector<Parameter> parameters;
  /// A constructor's `super(...)` or `this(...)`, which comes before its body.
  std::optional<java::Expr> delegation;
  java::Block body;
  std::vector<Slot> needs;  ///< Slots that it cannot work without, besides those in its body.
  Rank rank = Rank::Exact;
  std::optional<SubjectId> subject;
  java::Annotations annotations;
  Doc doc;
  bool isProtected = false;
  bool isPrivate = false;
  bool isHidden = false;  ///< Only for the package's hand-written members to call.
  /// An overload beyond JavaCPP's conventions, which must not take a call from one within them.
  bool isExtra = false;
  bool overridesInherited = false;  ///< Replaces a method of Object or Pointer on purpose.
  /// An interface that the class implements if this method survives.
  std::optional<java::Type> implements;
  /// Set on the one overload of a virtual method that Java subclasses override. A method and those
  /// that override it have the same number.
  std::optional<std::uint32_t> virtualId;
  Converts converts = Converts::Nothing;
  /// Its result or an out-parameter may point into its arguments.
  bool mayBorrowArguments = false;

  [[nodiscard]] bool isConstructor() const { return kind == Kind::Constructor; }
  [[nodiscard]] Signature signature() const;
  /// Its parameters, to pass on to another method.
  [[nodiscard]] std::vector<java::Expr> arguments() const;
  /// Those in its body, and `needs`.
  [[nodiscard]] std::vector<Slot> slots() const;
};

/// A `static final` field.
struct Constant {
  java::Type type;
  std::string name;
  java::Expr value;
  std::vector<Slot> needs;
  std::optional<SubjectId> subject;
  Doc doc;
};

struct Enum {
  struct Value {
    std::string name;
    java::Expr literal;
    Doc doc;
  };

  std::string name;
  java::Primitive valueType;
  std::vector<Value> values;
  java::Annotations annotations;
  Doc doc;
  /// If some platform lacks some of its values: what refuses those on their way to C++.
  std::optional<java::Block> check = {};
};

/// The Java half of one call from C++. It reads the arguments from the frame, and calls a method.
struct Upcall {
  Signature method;
  java::Type result;
  java::Block body;
  bool isServed = true;  ///< False once the method is known not to exist.
};

/// A class's upcalls on platforms whose C++ numbers them otherwise, or passes other arguments.
struct OtherUpcalls {
  java::Expr condition;
  std::vector<Upcall> upcalls;
};

/// The constructor that gives a Pointer another class.
Method castConstructor(std::string_view note = "Pointer cast constructor.");
/// The constructor for a wrapper that a function points at something later.
Method nullConstructor(std::string_view note = "A null pointer, for a function to fill in.");
/// `super((Pointer) null)`, with which a constructor starts that makes its own object.
java::Expr startAsNull();

/// For messages: `put(long,BytePointer)`.
std::string describe(const Signature& signature);

}  // namespace sunda::binding

template <>
struct std::hash<sunda::binding::Signature> {
  std::size_t operator()(const sunda::binding::Signature& signature) const;
};
