#include "read/views.hpp"

#include <algorithm>

#include "read/owned_memory.hpp"
#include "read/writes.hpp"

namespace sunda::read {
namespace {

clang::QualType targetOf(const clang::ParmVarDecl* parameter) {
  const clang::QualType type = parameter->getType();
  return (type->isPointerOrReferenceType() ? type->getPointeeType() : type).getCanonicalType();
}

bool isConstMethod(const clang::FunctionDecl& function) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  return method != nullptr && method->isConst();
}

void noteTwin(const clang::FunctionDecl& function, const clang::FunctionDecl& other, api::ViewFacts& facts) {
  const auto isSameButForConst = [&](const clang::ParmVarDecl* left, const clang::ParmVarDecl* right) {
    return function.getASTContext().hasSameUnqualifiedType(targetOf(left), targetOf(right));
  };
  if (other.isDeleted() || !llvm::equal(function.parameters(), other.parameters(), isSameButForConst)) return;
  // A twin with another result cannot serve in its place, so one that writes must refuse a constant.
  facts.hasReceiverTwin |= isConstMethod(function) != isConstMethod(other) &&
                           (isConstMethod(function) || haveLikeResults(function, other) || !writesReceiver(function));
  facts.hasArgumentTwin |= !std::ranges::equal(function.parameters(), other.parameters(), {}, targetOf, targetOf);
}

using Records = llvm::DenseSet<const api::Record*>;

void addIfLent(const api::Type& parameter, Records& lent) {
  if (parameter.isIndirect() && parameter.target().is(api::Type::Kind::Record)) lent.insert(parameter.target().record);
}

/// Adds what the function types in a type take.
void addLentBy(const api::Type& type, Records& lent) {
  for (const api::Type& part : type.parts) {
    if (type.is(api::Type::Kind::Function) && &part != &type.parts.front()) addIfLent(part, lent);
    addLentBy(part, lent);
  }
}

void addLentBy(const std::vector<api::Function>& functions, Records& lent) {
  for (const api::Function& function : functions) {
    for (const api::Parameter& parameter : function.parameters) addLentBy(parameter.type, lent);
  }
}

bool isOrDerivesFromAny(const api::Record& record, const Records& records) {
  return records.contains(&record) ||
         llvm::any_of(record.bases, [&](const api::Base& base) { return isOrDerivesFromAny(*base.record, records); });
}

}  // namespace

void readLentClasses(api::Api& api) {
  Records lent;
  addLentBy(api.functions, lent);
  for (const api::Record& record : api.records) {
    addLentBy(record.functions, lent);
    for (const api::Type& argument : record.templateArguments) addLentBy(argument, lent);
    for (const api::Field& field : record.fields) addLentBy(field.type, lent);
    for (const api::Overridable& each : record.virtuals) {
      for (const api::Parameter& parameter : each.method.parameters) addIfLent(parameter.type, lent);
    }
  }
  for (api::Record& record : api.records)
    record.ownedMemory.isLentToJava = isOrDerivesFromAny(record, lent) && record.templateName != "std::basic_string";
}

void readViewFacts(const clang::FunctionDecl& function, api::Function& result) {
  // An instance's twin is an instance of its template's.
  const clang::FunctionTemplateDecl* pattern = function.getPrimaryTemplate();
  const clang::FunctionDecl& declared = pattern != nullptr ? *pattern->getTemplatedDecl() : function;
  for (const clang::NamedDecl* each : declared.getDeclContext()->getRedeclContext()->lookup(declared.getDeclName())) {
    if (const clang::FunctionDecl* other = each->getUnderlyingDecl()->getAsFunction())
      noteTwin(declared, *other, result.views);
  }
}

void readOwnedMemory(Catalog& catalog) {
  Shapes shapes(catalog.context());
  for (const Reached& reached : catalog.reached()) {
    reached.record->ownedMemory.index = shapes.indexOf(catalog.context().getCanonicalTagType(reached.declaration));
  }
  const auto all = std::make_shared<const std::vector<api::Shape>>(std::move(shapes).finish());
  for (const Reached& reached : catalog.reached()) reached.record->ownedMemory.shapes = all;
}

}  // namespace sunda::read
