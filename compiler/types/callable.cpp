#include "types/callable.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

api::Type primitive(api::Primitive which, const std::string& name, std::uint64_t size) {
  return {.kind = Kind::Primitive, .primitive = which, .size = size, .cpp = name, .written = name};
}

api::Type indirect(Kind kind, api::Type target, const char* symbol) {
  api::Type type{
      .kind = kind, .size = sizeof(void*), .cpp = spelling(target) + symbol, .written = target.written + symbol};
  type.parts.push_back(std::move(target));
  return type;
}

}  // namespace

api::Type voidType() { return {.cpp = "void", .written = "void"}; }
api::Type boolType() { return primitive(api::Primitive::Bool, "bool", sizeof(bool)); }
api::Type intType() { return primitive(api::Primitive::Int32, "int", sizeof(int)); }
api::Type sizeType() { return primitive(api::Primitive::SizeT, "std::size_t", sizeof(std::size_t)); }
api::Type pointerTo(api::Type target) { return indirect(Kind::Pointer, std::move(target), "*"); }
api::Type referenceTo(api::Type target) { return indirect(Kind::Reference, std::move(target), "&"); }

api::Type constReferenceTo(api::Type target) {
  if (target.isReference()) return target;
  if (!target.isConst) target.written = "const " + target.written;
  target.isConst = true;
  return referenceTo(std::move(target));
}

std::string spelling(const api::Type& type) {
  const bool isSimple = type.is(Kind::Void) || type.is(Kind::Primitive) || type.is(Kind::Enum) || type.is(Kind::Record);
  return (type.isConst ? "const " : "") + (isSimple ? type.cpp : "sunda::Id<" + type.cpp + ">");
}

}  // namespace sunda::types
