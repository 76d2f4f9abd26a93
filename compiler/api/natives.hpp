#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "api/api.hpp"

/// Java's `native` methods, as plain data. The Java tool says what C++ their annotations stand for, in the members
/// that `fields` lists. The reader then adds what Clang makes of that. For
///
///     native void add(@Const @ByRef Entry entry);
///
/// the call is `SUBJECT.add(ARGUMENT 0)`, where Java has an `Entry*` and passes it as `*(const Entry*)SUBJECT`.
namespace sunda::api::natives {

struct Piece {
  static constexpr std::int32_t kSubject = -1;  ///< What a conversion converts, or a call's receiver.
  static constexpr std::int32_t kRawCall = -2;  ///< A sunda::RawCall.
  static constexpr std::int32_t kNone = -3;

  std::string text;
  std::int32_t hole = kNone;  ///< What follows the text: one of those, or an argument's index.

  static auto fields(auto& self) { return std::tie(self.text, self.hole); }
};

using Text = std::vector<Piece>;

struct JavaType {
  /// `Other` crosses as a JNI reference.
  enum class Kind : std::uint8_t { Void, Primitive, Enum, String, Array, Buffer, Pointer, Function, Other };

  Kind kind = Kind::Void;
  std::string package;
  std::vector<std::string> names;  ///< Of a class, outermost first.
  std::string primitive;           ///< Its keyword, or that of an array's elements or an enum's `value`.

  bool operator==(const JavaType&) const = default;
  static auto fields(auto& self) { return std::tie(self.kind, self.package, self.names, self.primitive); }
};

enum class By : std::uint8_t { Pointer, Value, Reference, Move, PointerPointer, PointerReference };

/// See <sunda/adapters.hpp>.
struct Adapter {
  enum class Kind : std::uint8_t { None, String, SmartPointer, Container, Users };

  Kind kind = Kind::None;
  std::string type;
  std::string adapted;  ///< The standard string or smart pointer that it is for.
  bool isConst = false;

  static auto fields(auto& self) { return std::tie(self.kind, self.type, self.adapted, self.isConst); }
};

/// A value's C++ types. One that does not compile is Unsupported.
struct ValueTypes {
  Type natural;
  Type cast;
  Type adapted;
  /// What the C++ declaration has, if the call is plainly of one.
  std::optional<Type> declared;
  /// Of an argument after `passing`, or of a result after `taking`.
  std::optional<Type> converted;
};

/// A parameter or a result.
struct Value {
  JavaType java;
  std::string name;
  By by = By::Pointer;
  std::string natural;  ///< The type that Java's value is in C++: a number or a pointer.
  std::string cast;     ///< The type that annotations put in its place, or else the same.
  /// From a variable of the natural type, or of the adapter, to an argument. With `@ByPtrPtr` and `@ByPtrRef`, the
  /// variable points at one of that type.
  Text passing;
  Text taking;  ///< From a result to what can be cast to the natural type, or what the adapter is made from.
  bool hasNullValue = false;  ///< `passing` has a value for null.
  bool isUtf16 = false;
  Adapter adapter;

  ValueTypes types;

  [[nodiscard]] bool isPointedAt() const { return by == By::PointerPointer || by == By::PointerReference; }
  static auto fields(auto& self) {
    return std::tie(self.java, self.name, self.by, self.natural, self.cast, self.passing, self.taking,
                    self.hasNullValue, self.isUtf16, self.adapter);
  }
};

struct Method {
  enum class Role : std::uint8_t { Call, Getter, Setter, Allocator, ArrayAllocator, CallbackAllocator, Callback };

  std::string name;
  Role role = Role::Call;
  bool isNative = true;  ///< Otherwise only C++ calls it.
  bool isStatic = false;
  bool hasReceiver = false;  ///< C++ has one too.
  bool hasDeallocator = true;
  bool isCritical = false;
  std::string override;  ///< With `@Virtual`: the Java method that C++ calls.
  std::string field;     ///< The data member that it plainly reads or writes, as in `a.b`.
  Value result;          ///< Of an allocator, the new object.
  std::vector<Value> parameters;
  Text call;            ///< Empty for an allocator that is a constructor.
  Text checkedCall;     ///< The same, with its subscripts checked.
  std::string problem;  ///< Why it can have no body, in sentences.

  /// The function that it calls with just its arguments, if it does.
  const Function* function = nullptr;

  static auto fields(auto& self) {
    return std::tie(self.name, self.role, self.isNative, self.isStatic, self.hasReceiver, self.hasDeallocator,
                    self.isCritical, self.override, self.field, self.result, self.parameters, self.call,
                    self.checkedCall, self.problem);
  }
};

struct Signature {
  std::string name;                     ///< Empty for a constructor.
  std::vector<std::string> parameters;  ///< As in `int[]` and `shop.Shop$Entry`.

  bool operator==(const Signature&) const = default;
  static auto fields(auto& self) { return std::tie(self.name, self.parameters); }
};

/// A class that has such methods, or that they mention.
struct Class {
  enum class Origin : std::uint8_t {
    Declared,   ///< It is hand-written, and goes into the jar.
    Generated,  ///< By this binding, or by one that it inherits.
    Foreign,    ///< It is only on the class path.
  };

  JavaType java;
  Origin origin = Origin::Declared;
  std::string cpp;                        ///< Its type, if it extends Pointer.
  std::vector<std::string> superclasses;  ///< Their binary names, nearest first.
  std::vector<Method> methods;
  std::vector<Signature> handWritten;  ///< All such members of a generated class.

  std::optional<Type> type;  ///< Nothing if `cpp` names none.
  /// Of a class that extends Pointer, but not FunctionPointer. No two declared classes share one.
  const Record* record = nullptr;

  static auto fields(auto& self) {
    return std::tie(self.java, self.origin, self.cpp, self.superclasses, self.methods, self.handWritten);
  }
};

/// Its methods point at its functions, so it can be moved but not copied.
struct Natives {
  Natives() = default;
  Natives(Natives&&) noexcept = default;
  Natives& operator=(Natives&&) noexcept = default;
  Natives(const Natives&) = delete;
  Natives& operator=(const Natives&) = delete;
  ~Natives() = default;

  std::vector<Class> classes;
  bool areWholeApi = false;  ///< No class is generated from the headers.

  std::deque<Function> functions;

  static auto fields(auto& self) { return std::tie(self.classes); }
};

}  // namespace sunda::api::natives
