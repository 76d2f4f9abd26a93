#pragma once

#include <optional>
#include <string_view>

#include "api/type.hpp"
#include "binding/java/annotation.hpp"
#include "binding/java/expression.hpp"

namespace sunda::types {

/// The Java types for one C++ primitive, and for many of it.
struct JavaTypes {
  java::Primitive value;
  std::string_view namePart;  ///< In composed names: `Int`, `SizeT`.
  java::RuntimeClass pointer;
  std::optional<java::RuntimeClass> buffer;
  bool hasArray = false;  ///< A pointer to it also takes a Java array.

  [[nodiscard]] java::Type array() const { return java::Type(value).array(); }
};

const JavaTypes& javaTypesOf(api::Primitive primitive);

/// If it is an integer that Java has a wider type for, the Java type of its own size. That is C's
/// `long` on Windows, or one that is wider on another target of the jar.
std::optional<java::Primitive> narrowTypeOf(const api::Type& type);

/// Whether it is a primitive that has the same bytes in C++ as in Java, on the target.
bool isLikeJava(const api::Type& type);

/// Whether it is a C `long`, or an enum of one, on a target where that is half of Java's.
bool isNarrowLong(const api::Type& type);

/// Whether a Java array can stand for several of it: as they are, or else converted one by one.
bool hasJavaArray(const api::Type& type);

/// For such an array: one with the bytes that C++ expects.
java::Expr inCppWidth(const api::Type& element, const java::Expr& array);

/// `@Cast("...")`, with the type as the header wrote it.
java::Annotation castAnnotation(const api::Type& type);

}  // namespace sunda::types
