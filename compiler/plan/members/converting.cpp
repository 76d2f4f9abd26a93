// Every conversion to a class is one of its Java constructors, so that it has a contract like any
// other call, and beats the pointer cast. plan/settle/implicit.cpp then lets parameters use them.

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "plan/members/parts.hpp"
#include "types/common/primitive.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Converts;
using binding::Method;
using Kind = api::Type::Kind;

bool takesOneArgument(const Function& function) {
  return function.kind == Function::Kind::Constructor && !function.parameters.empty() &&
         (function.parameters.size() == 1 || function.parameters[1].hasDefault);
}

/// Java's array is copied for the constructor alone, so a later write to it would be lost.
bool isOnlyRead(const api::Type& type) {
  if (type.isIndirect() && !type.target().isConst) return false;
  const api::Record* record = types::recordBehind(type);
  return record == nullptr || record->templateName == "std::initializer_list" ||
         (!record->templateArguments.empty() && record->templateArguments.front().isConst);
}

bool convertsImplicitly(const Function& function, const Method& constructor) {
  if (function.isExplicit || constructor.parameters.size() != 1) return false;
  const api::Type& type = function.parameters.front().type;
  const api::Record* record = types::recordBehind(type);
  const java::Type& mapped = constructor.parameters.front().type;
  if (mapped.is<java::Array>()) return isOnlyRead(type);
  if (mapped == java::kString) return true;
  // C++ does not turn an integer into an enum, nor move from a variable, unless it is told to.
  if (type.value().is(Kind::Enum)) return mapped.isReference();
  const bool moves = record != nullptr && (type.is(Kind::RvalueReference) ||
                                           (type.is(Kind::Record) && !record->isCopyConstructible));
  return !moves && record != function.parent && !mapped.is<java::RuntimeClass>();
}

bool isCount(const api::Parameter& parameter) {
  using enum api::Primitive;
  const api::Type& type = parameter.type;
  if (!type.is(SizeT) && !type.is(Int32) && !type.is(Int64) && !type.is(CLong)) return false;
  const llvm::StringRef name = llvm::StringRef(parameter.name).trim('_');
  const auto isMentioned = [&](llvm::StringRef word) { return name.contains_insensitive(word); };
  if (name.empty() || name == "s" || name == "l") return type.is(SizeT);
  return name == "n" || llvm::any_of(llvm::split("size sz len count num", ' '), isMentioned);
}

/// A view has room for a pointer and a length, is made from just those, and frees nothing.
Converts elementsViewedBy(const Function& function) {
  const api::Record& record = *function.parent;
  if (function.parameters.size() != 2 || !function.parameters[0].type.is(Kind::Pointer) ||
      !isCount(function.parameters[1]) || !record.hasPointerMember ||
      !record.hasTrivialDestructor || record.isPolymorphic ||
      record.type.size > 2 * types::sizeType().size) {
    return Converts::Nothing;
  }
  const api::Type& element = function.parameters[0].type.target();
  if (!element.is(Kind::Void) && !types::isLikeJava(element)) return Converts::Nothing;
  if (!element.isConst) return Converts::WrittenElements;
  return element.is(api::Primitive::Char) ? Converts::Text : Converts::Elements;
}

bool isOrDerivesFrom(const api::Record& record, const api::Record* base) {
  return &record == base || std::ranges::any_of(record.bases, [&](const api::Base& each) {
    return isOrDerivesFrom(*each.record, base);
  });
}

bool hasConstructorFor(const api::Record& record, const api::Record& source) {
  return std::ranges::any_of(record.functions, [&](const Function& function) {
    return takesOneArgument(function) && function.access == api::Access::Public &&
           isOrDerivesFrom(source, types::recordBehind(function.parameters.front().type));
  });
}

}  // namespace

void markConverting(std::vector<Method>& constructors, const Function& function,
                    const types::Context& context) {
  if (types::familyOf(*function.parent, context) != nullptr) return;
  const Converts viewed = elementsViewedBy(function);
  for (Method& constructor : constructors) {
    if (constructor.rank == binding::Rank::LastResort) continue;
    if (convertsImplicitly(function, constructor)) {
      constructor.converts = Converts::Argument;
    } else if (constructor.parameters.size() == 2) {
      constructor.converts = viewed;
    }
  }
}

std::vector<Function> conversionsAsConstructors(const api::Record& record,
                                                const types::Context& context) {
  std::vector<Function> constructors;
  for (const api::Conversion& conversion : record.conversions) {
    const api::Record& source = *conversion.source;
    if (!context.hasClass(&source) || hasConstructorFor(record, source)) continue;
    Function& function = constructors.emplace_back();
    function.name = record.name;
    function.qualifiedName = record.qualifiedName + "::" + record.name;
    function.namespaces = record.namespaces;
    function.parent = &record;
    function.location = conversion.location;
    function.kind = Function::Kind::Constructor;
    function.cpp = record.type.cpp;
    function.result = types::voidType();
    function.isExplicit = conversion.isExplicit;
    api::Type type = source.type;
    type.written = source.qualifiedName;
    type = conversion.mayChangeSource ? types::referenceTo(type) : types::constReferenceTo(type);
    function.signature = record.name + "(" + type.written + " source)";
    function.parameters = {{.name = "source", .type = std::move(type)}};
  }
  return constructors;
}

}  // namespace sunda::plan
