#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "api/type.hpp"

namespace sunda::java {

enum class Primitive : std::uint8_t { Void, Boolean, Byte, Short, Char, Int, Long, Float, Double };

/// A class of the JDK or of Sunda's runtime. binding/runtime_classes.cpp knows its package.
struct RuntimeClass {
  std::string_view name;
  std::string_view member = {};  ///< `Entry` in `Map.Entry`.

  bool operator==(const RuntimeClass&) const = default;
};

/// A generated or hand-written class or enum.
struct ClassName {
  std::string package;
  std::vector<std::string> names;  ///< Outermost first.

  [[nodiscard]] const std::string& simple() const { return names.back(); }
  [[nodiscard]] bool isNested() const { return names.size() > 1; }
  [[nodiscard]] ClassName outer() const { return {package, {names.begin(), names.end() - 1}}; }
  [[nodiscard]] ClassName nested(const std::string& name) const;
  /// As `Class.forName` takes it: `demo.Outer$Inner`.
  [[nodiscard]] std::string binaryName() const;
  auto operator<=>(const ClassName&) const = default;
};

struct ClassRequest;
struct Array;
struct Generic;

/// The type of `null`.
struct NullType {
  bool operator==(const NullType&) const = default;
};

/// A Java type. It is immutable, and cheap to copy and compare.
class Type {
 public:
  using Value =
      std::variant<Primitive, RuntimeClass, ClassName, ClassRequest, Array, Generic, NullType>;

  Type() : Type(Primitive::Void) {}
  Type(Primitive primitive);
  Type(RuntimeClass type);
  Type(ClassName name);
  explicit Type(const ClassRequest& request);
  explicit Type(const Array& array);
  explicit Type(const Generic& generic);
  explicit Type(NullType null);

  /// Null unless the type is of that kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const;
  template <class Kind>
  [[nodiscard]] bool is() const {
    return as<Kind>() != nullptr;
  }

  [[nodiscard]] const Value& value() const;
  [[nodiscard]] bool isVoid() const { return *this == Primitive::Void; }
  [[nodiscard]] bool isReference() const { return !is<Primitive>(); }
  [[nodiscard]] bool isClass() const { return isReference() && !is<Array>(); }
  /// Whether it is or mentions a ClassRequest.
  [[nodiscard]] bool hasRequest() const;
  /// Without type arguments.
  [[nodiscard]] Type erased() const;
  /// The class that stands for a primitive in a type argument.
  [[nodiscard]] Type boxed() const;
  [[nodiscard]] Type array() const;
  [[nodiscard]] std::size_t hash() const;

  friend bool operator==(const Type& a, const Type& b);

 private:
  struct Node;
  std::shared_ptr<const Node> node_;
};

/// A class that a conversion needs, but that no C++ class stands behind: that of a callback, say.
///
/// Conversions are pure, so they cannot make it or claim its name. They put this request where the
/// type belongs, and plan/members/assembly.cpp replaces it with the ClassName that it awards.
struct ClassRequest {
  enum class Role : std::uint8_t { Pointer, Lambda };

  /// The simple name of a type, as part of a longer name.
  struct NameOf {
    Type type;
    bool isCapitalised = false;
  };
  using Name = std::vector<std::variant<std::string, NameOf>>;

  Name name;  ///< The one that it wants.
  /// Requests with one key get one class.
  std::string key;
  api::Type cpp;  ///< What it stands for. The family of this type gives it its members.
  Role role = Role::Pointer;
  /// Other classes to make first, besides those that it is named after.
  std::vector<Type> prerequisites;

  bool operator==(const ClassRequest& other) const { return key == other.key; }
};

struct Array {
  Type element;

  bool operator==(const Array&) const = default;
};

struct Generic {
  Type raw;
  std::vector<Type> arguments;

  bool operator==(const Generic&) const = default;
};

template <class Kind>
const Kind* Type::as() const {
  return std::get_if<Kind>(&value());
}

inline Type generic(Type raw, std::vector<Type> arguments) {
  return Type(Generic{std::move(raw), std::move(arguments)});
}

inline constexpr RuntimeClass kString{"String"};
inline constexpr RuntimeClass kPointer{"Pointer"};
inline constexpr RuntimeClass kBytePointer{"BytePointer"};
inline constexpr RuntimeClass kPointerPointer{"PointerPointer"};
inline constexpr RuntimeClass kFunctionPointer{"FunctionPointer"};

/// The parts of a request's name, joined.
std::string wantedName(const ClassRequest::Name& name);
/// `int`, `boolean`.
std::string_view keywordOf(Primitive primitive);
unsigned bytesOf(Primitive primitive);
/// `int`, `Pointer`, `Seat`. For a request, it is the name that it wants.
std::string simpleName(const Type& type);
/// For messages and the report: generated classes in full, and others by their simple names.
std::string describe(const Type& type);

}  // namespace sunda::java

template <>
struct std::hash<sunda::java::Type> {
  std::size_t operator()(const sunda::java::Type& type) const { return type.hash(); }
};
