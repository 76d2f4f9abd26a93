#pragma once

#include <string>
#include <unordered_map>

#include "api/natives.hpp"
#include "binding/native/code.hpp"
#include "types/context.hpp"

namespace sunda::plan {

namespace natives = api::natives;

java::Type javaTypeOf(const natives::JavaType& type);
/// The keyword of a primitive, or of an array's elements or an enum's value.
java::Primitive primitiveOf(const natives::JavaType& type);
/// As Class.getName() has it, but `int[]` for an array.
std::string binaryNameOf(const java::Type& type);
/// The text, with `subject` in that hole, and the holes of a Callable in the others.
cpp::Code codeOf(const natives::Text& text, const cpp::Code& subject);

/// What the Java classes that `native` methods mention stand for in C++.
class NativeClasses {
 public:
  NativeClasses(const natives::Natives& natives, const types::Context& context);

  /// Null for a class of the runtime.
  [[nodiscard]] const natives::Class* find(const java::Type& type) const {
    return find(binaryNameOf(type));
  }
  [[nodiscard]] const natives::Class* find(const std::string& binaryName) const;
  /// Null unless conversions give this record just that class.
  [[nodiscard]] const api::Record* recordOf(const natives::JavaType& type) const;
  /// What an object of a FunctionPointer class is: a pointer to a function or a member, or a
  /// `std::function`. Throws Unsupported if that is unknown.
  [[nodiscard]] const api::Type& functionOf(const natives::JavaType& type) const;

  const types::Context& context;

 private:
  void chooseStdFunctions(const natives::Natives& natives);

  std::unordered_map<std::string, const natives::Class*> classes_;
  std::unordered_map<java::Type, const api::Type*> stdFunctions_;
};

}  // namespace sunda::plan
