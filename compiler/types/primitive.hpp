#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "api/type.hpp"

namespace sunda::types {

/// The Java types for one C++ primitive.
struct PrimitiveForms {
  std::string_view java;     ///< `int`
  std::string_view word;     ///< In composed names: `Int`, `SizeT`.
  std::string_view pointer;  ///< `IntPointer`
  std::string_view buffer;   ///< Empty if there is none.
  bool hasArray = false;
};

const PrimitiveForms& formsOf(api::Primitive primitive);

/// Patterns that turn a Java primitive `$0` into a word, and back.
std::string toWord(std::string_view java);
std::string fromWord(std::string_view java);

/// A Java literal of the type `java` with these bits.
std::string integerLiteral(std::string_view java, std::int64_t value);

/// Whether the type crosses as its value: it is not a reference through which C++ could write.
bool isPassedAsValue(const api::Type& type);

/// `@Cast("...") `, with the type as the header wrote it.
std::string castAnnotation(const api::Type& type);

}  // namespace sunda::types
