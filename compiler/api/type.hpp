#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sunda::api {

struct Enum;
struct Record;

/// A built-in type as it was spelled: `int64_t` is Int64 and `size_t` is SizeT, though both are a kind of `long`.
enum class Primitive : std::uint8_t {
  Bool,
  Char,  ///< Plain `char` and `char8_t`, whose const pointers are text.
  Int8,
  Int16,
  Int32,
  Int64,
  CLong,
  SizeT,
  Float,
  Double,
  LongDouble,
  Char16,
  Char32,
  WChar,
};

/// A C++ type, with aliases resolved.
struct Type {
  enum class Kind : std::uint8_t {
    Void,
    Primitive,
    Enum,
    Record,
    Pointer,          ///< To `target()`.
    Reference,        ///< To `target()`.
    RvalueReference,  ///< To `target()`.
    Array,            ///< Of `length` times `target()`; `length` is zero when unknown.
    Function,         ///< `parts` is the result, then the parameters.
    MemberPointer,    ///< To `target()`, in `record`.
    Opaque,           ///< `FILE`, `va_list`: only ever handled by address.
    NullPointer,      ///< `std::nullptr_t`.
    Constant,         ///< An integer template argument, in `length`.
    Unsupported,      ///< `problem` says why.
  };

  Kind kind = Kind::Void;
  bool isConst = false;
  bool isUnsigned = false;
  bool isNoexcept = false;  ///< Of a function.
  bool isVariadic = false;  ///< Of a function.
  /// Its `alias` stands for another integer on another of the jar's targets, as `int64_t` does.
  bool variesByTarget = false;
  Primitive primitive = Primitive::Int32;
  const Enum* enumeration = nullptr;
  const Record* record = nullptr;
  std::vector<Type> parts;
  /// For a parameter declared as `T x[N]`, which is a Pointer, this is N.
  std::uint64_t length = 0;
  /// Bytes, or zero if incomplete.
  std::uint64_t size = 0;

  /// A type-id that names this type from any scope, without its own top-level `const`: `const ::api::Pen*`.
  /// A declarator may sit in the middle (`int (*)(int)`), so wrap it in `sunda::Id<...>` before appending to it.
  std::string cpp;
  /// As the header wrote it, for documentation and messages.
  std::string written;
  /// The unqualified name of the outermost alias that this type was written with, if any.
  std::string alias;
  /// The qualified name of the outermost of its aliases that a rule gives Java types of its own.
  std::string mappedAlias;
  std::string problem;

  [[nodiscard]] const Type& target() const { return parts.front(); }
  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is(Primitive other) const { return kind == Kind::Primitive && primitive == other; }
  [[nodiscard]] bool isReference() const { return kind == Kind::Reference || kind == Kind::RvalueReference; }
  [[nodiscard]] bool isIndirect() const { return isReference() || kind == Kind::Pointer; }
  /// The type behind a reference, or else this one.
  [[nodiscard]] const Type& value() const { return isReference() ? target() : *this; }
};

}  // namespace sunda::api
