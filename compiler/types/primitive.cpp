#include "types/primitive.hpp"

#include <array>

#include "binding/text.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

using api::Primitive;
using Kind = api::Type::Kind;

/// In the order of api::Primitive.
constexpr std::array<PrimitiveForms, 14> kForms{{
    {"boolean", "Bool", "BoolPointer", "", true},
    {"byte", "Byte", "BytePointer", "ByteBuffer", true},
    {"byte", "Byte", "BytePointer", "ByteBuffer", true},
    {"short", "Short", "ShortPointer", "ShortBuffer", true},
    {"int", "Int", "IntPointer", "IntBuffer", true},
    {"long", "Long", "LongPointer", "LongBuffer", true},
    {"long", "Long", "CLongPointer", "", false},
    {"long", "SizeT", "SizeTPointer", "", false},
    {"float", "Float", "FloatPointer", "FloatBuffer", true},
    {"double", "Double", "DoublePointer", "DoubleBuffer", true},
    {"double", "LongDouble", "Pointer", "", false},
    {"char", "Char", "CharPointer", "", true},
    {"int", "Char32", "IntPointer", "", true},
    {"char", "WChar", "IntPointer", "", false},
}};

/// Empty where memory holds the value in another width than Java's.
std::string carrierOf(const api::Type& type) {
  if (type.isReference() || type.is(Primitive::LongDouble) || type.is(Primitive::WChar)) return "";
  return binding::capitalised(std::string(formsOf(type.primitive).java));
}

std::string annotationsOf(const api::Type& type) {
  return type.value().written == formsOf(type.value().primitive).java ? "" : castAnnotation(type);
}

/// Numbers and `bool`, by value or const reference, and `void` results.
class PrimitiveFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use&, Context&) const override {
    const api::Type& value = type.value();
    if (!value.is(Kind::Primitive) || !isPassedAsValue(type)) return std::nullopt;
    const std::string java(formsOf(value.primitive).java);
    Argument argument{.cpp = "sunda::to<" + value.cpp + ">($0)",
                      .forms = {{.type = java, .word = toWord(java)}},
                      .annotations = annotationsOf(type),
                      .carrier = carrierOf(type),
                      .makesTemporary = type.is(Kind::Reference)};
    if (value.is(Primitive::WChar)) argument.forms.push_back({.type = "int", .word = "$0", .isAlternative = true});
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use&, Context&) const override {
    if (type.is(Kind::Void))
      return Result{.forms = {{.type = "void", .value = "$0", .isCopy = true}}, .carrier = "Void"};
    const api::Type& value = type.value();
    if (!value.is(Kind::Primitive) || !isPassedAsValue(type)) return std::nullopt;
    const std::string java(formsOf(value.primitive).java);
    Result result{.cpp = "sunda::from<" + value.cpp + ">($0)",
                  .forms = {{.type = java, .value = fromWord(java), .isCopy = true}},
                  .annotations = annotationsOf(type),
                  .carrier = carrierOf(type)};
    if (value.is(Primitive::WChar)) {
      result.forms.push_back({.type = "int", .value = fromWord("int"), .isCopy = true, .isAlternative = true});
    }
    return result;
  }
};

}  // namespace

const Family& primitiveFamily() {
  static const PrimitiveFamily family;
  return family;
}

const PrimitiveForms& formsOf(Primitive primitive) { return kForms.at(static_cast<std::size_t>(primitive)); }

std::string toWord(std::string_view java) {
  return java == "boolean" || java == "float" || java == "double" ? "`Words`.of($0)" : "$0";
}

std::string fromWord(std::string_view java) {
  if (java == "long") return "$0";
  if (java == "boolean") return "(byte) $0 != 0";
  if (java == "float" || java == "double") return "`Words`.to" + binding::capitalised(std::string(java)) + "($0)";
  return "(" + std::string(java) + ") $0";
}

std::string integerLiteral(std::string_view java, std::int64_t value) {
  if (java == "boolean") return value != 0 ? "true" : "false";
  if (java == "long") return std::to_string(value) + "L";
  if (java == "byte") return "(byte) " + std::to_string(value & 0xFF);
  if (java == "short" || java == "char") return "(" + std::string(java) + ") " + std::to_string(value & 0xFFFF);
  return std::to_string(static_cast<std::int32_t>(value));
}

bool isPassedAsValue(const api::Type& type) { return !type.is(Kind::Reference) || type.target().isConst; }

std::string castAnnotation(const api::Type& type) { return "@`Cast`(" + binding::javaString(type.written) + ") "; }

}  // namespace sunda::types
