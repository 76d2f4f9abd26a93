#include "types/common/primitive.hpp"

#include <array>

#include "binding/java/steps.hpp"

namespace sunda::types {
namespace {

using enum java::Primitive;
using java::RuntimeClass;

/// In the order of api::Primitive.
constexpr std::array<JavaTypes, 14> kJavaTypes{{
    {Boolean, "Bool", {"BoolPointer"}, std::nullopt, true},
    {Byte, "Byte", {"BytePointer"}, RuntimeClass{"ByteBuffer"}, true},
    {Byte, "Byte", {"BytePointer"}, RuntimeClass{"ByteBuffer"}, true},
    {Short, "Short", {"ShortPointer"}, RuntimeClass{"ShortBuffer"}, true},
    {Int, "Int", {"IntPointer"}, RuntimeClass{"IntBuffer"}, true},
    {Long, "Long", {"LongPointer"}, RuntimeClass{"LongBuffer"}, true},
    {Long, "Long", {"CLongPointer"}, std::nullopt, false},
    {Long, "SizeT", {"SizeTPointer"}, std::nullopt, false},
    {Float, "Float", {"FloatPointer"}, RuntimeClass{"FloatBuffer"}, true},
    {Double, "Double", {"DoublePointer"}, RuntimeClass{"DoubleBuffer"}, true},
    {Double, "LongDouble", {"Pointer"}, std::nullopt, false},
    {Char, "Char", {"CharPointer"}, std::nullopt, true},
    {Int, "Char32", {"IntPointer"}, std::nullopt, true},
    {Char, "WChar", {"IntPointer"}, std::nullopt, false},
}};

}  // namespace

const JavaTypes& javaTypesOf(api::Primitive primitive) {
  return kJavaTypes.at(static_cast<std::size_t>(primitive));
}

std::optional<java::Primitive> narrowTypeOf(const api::Type& type) {
  using Kind = api::Type::Kind;
  if (!type.is(Kind::Primitive) && !type.is(Kind::Enum)) return std::nullopt;
  if (type.size >= java::bytesOf(javaTypesOf(type.primitive).value)) return std::nullopt;
  return type.size == 1 ? Byte : type.size == 2 ? Short : Int;
}

bool isLikeJava(const api::Type& type) {
  return type.is(api::Type::Kind::Primitive) &&
         type.size == java::bytesOf(javaTypesOf(type.primitive).value);
}

bool isNarrowLong(const api::Type& type) {
  using Kind = api::Type::Kind;
  return (type.is(Kind::Primitive) || type.is(Kind::Enum)) &&
         type.primitive == api::Primitive::CLong && type.size < java::bytesOf(Long);
}

bool hasJavaArray(const api::Type& type) {
  return isLikeJava(type) || (type.is(api::Primitive::CLong) && isNarrowLong(type));
}

java::Expr inCppWidth(const api::Type& element, const java::Expr& array) {
  static constexpr java::Step kNarrowed{java::step::kSpans, "narrowed"};
  return isLikeJava(element) ? array : kNarrowed(array, java::boolean(element.isUnsigned));
}

java::Annotation castAnnotation(const api::Type& type) {
  return java::annotation("Cast", type.written);
}

}  // namespace sunda::types
