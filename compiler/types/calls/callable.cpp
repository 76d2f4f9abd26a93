#include "types/calls/callable.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// An address crosses as one word, so every target has addresses and sizes of this many bytes.
constexpr std::uint64_t kWordBytes = 8;

api::Type primitive(api::Primitive which, const std::string& name, std::uint64_t size) {
  return {.kind = Kind::Primitive, .primitive = which, .size = size, .cpp = name, .written = name};
}

api::Type indirect(Kind kind, api::Type target, const char* symbol) {
  api::Type type{.kind = kind,
                 .size = kWordBytes,
                 .cpp = cpp::spelling(target) + symbol,
                 .written = target.written + symbol};
  type.parts.push_back(std::move(target));
  return type;
}

}  // namespace

void Callable::take(api::Parameter parameter, Argument conversion) {
  argumentConversions.resize(parameters.size());
  argumentConversions.emplace_back(std::move(conversion));
  parameters.push_back(std::move(parameter));
}

api::Parameter parameter(std::string name, api::Type type) {
  return {.name = std::move(name), .type = std::move(type), .isProvenTransient = true};
}

api::Type voidType() { return {.cpp = "void", .written = "void"}; }
api::Type boolType() { return primitive(api::Primitive::Bool, "bool", 1); }
api::Type intType() { return primitive(api::Primitive::Int32, "int", 4); }
api::Type sizeType() { return primitive(api::Primitive::SizeT, "std::size_t", kWordBytes); }
api::Type pointerTo(api::Type target) { return indirect(Kind::Pointer, std::move(target), "*"); }
api::Type referenceTo(api::Type target) {
  return indirect(Kind::Reference, std::move(target), "&");
}

api::Type constReferenceTo(api::Type target) {
  if (target.isReference()) return target;
  if (!target.isConst) target.written = "const " + target.written;
  target.isConst = true;
  return referenceTo(std::move(target));
}

api::Type withoutConst(api::Type type) {
  type.isConst = false;
  return type;
}

}  // namespace sunda::types
