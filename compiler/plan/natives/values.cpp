#include "plan/natives/values.hpp"

#include "types/calls/callable.hpp"
#include "types/common/primitive.hpp"

namespace sunda::plan {
namespace {

using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;

api::Type withRecord(api::Type type, const api::Record& record) {
  if (type.is(Kind::Record) && type.record->type.cpp == record.type.cpp) type.record = &record;
  if (type.isIndirect()) type.parts.front() = withRecord(type.target(), record);
  return type;
}

/// A callback's class is asked for by its alias if it has one, and then needs no classes for its
/// parameters to be named after.
api::Type withAlias(api::Type type, const std::string& alias) {
  type.alias = alias;
  if (type.isIndirect()) type.parts.front().alias = alias;
  return type;
}

template <class Mapping>
bool adoptType(Mapping& mapping, java::Expr& code, const natives::Value& value) {
  java::Type wanted = javaTypeOf(value.java);
  if (value.java.kind == JavaKind::Function && mapping.type.template is<java::ClassRequest>()) {
    mapping.type = wanted;
    code = code.resolved([&](const java::Type&) { return wanted; });
  }
  return mapping.type == wanted;
}

}  // namespace

bool isSameType(const api::Type& a, const api::Type& b) {
  const api::Type& left = a.value();
  const api::Type& right = b.value();
  if (left.kind != right.kind || left.is(Kind::Unsupported)) return false;
  return left.is(Kind::Pointer) ? isSameType(left.target(), right.target()) : left.cpp == right.cpp;
}

api::Type forClassOf(const natives::Value& value, api::Type type, const NativeClasses& classes) {
  if (value.java.kind == JavaKind::Function)
    return withAlias(std::move(type), value.java.names.back());
  const api::Record* record = classes.recordOf(value.java);
  return record != nullptr ? withRecord(std::move(type), *record) : type;
}

api::Type naturalTypeOf(const natives::Value& value, const NativeClasses& classes) {
  if (value.java.kind == JavaKind::Function)
    return forClassOf(value, classes.functionOf(value.java), classes);
  const api::Record* record = classes.recordOf(value.java);
  return record != nullptr ? types::pointerTo(record->type) : value.types.natural;
}

bool adopt(types::ArgumentMapping& mapping, const natives::Value& value) {
  return adoptType(mapping, mapping.word, value);
}

bool adopt(types::ResultMapping& mapping, const natives::Value& value) {
  return adoptType(mapping, mapping.value, value);
}

java::Type pointerClassOf(const natives::Value& value) {
  const api::Type& element = value.types.natural.target();
  return types::javaTypesOf(element.is(Kind::Primitive) ? element.primitive : api::Primitive::Int8)
      .pointer;
}

}  // namespace sunda::plan
