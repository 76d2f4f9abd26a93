#include "read/demands.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/AST/Mangle.h>

#include <algorithm>

#include "read/accesses.hpp"
#include "read/amounts.hpp"
#include "read/annotations.hpp"
#include "read/lengths.hpp"

namespace sunda::read {
namespace {

using api::Evidence;
using Kind = api::Type::Kind;

bool isDeclaredNotNull(const clang::FunctionDecl& declaration, const clang::ParmVarDecl& parameter) {
  const auto namesIt = [&](const clang::NonNullAttr* each) {
    return each->isNonNull(parameter.getFunctionScopeIndex());
  };
  return parameter.hasAttr<clang::NonNullAttr>() ||
         parameter.getType()->getNullability() == clang::NullabilityKind::NonNull ||
         llvm::any_of(declaration.specific_attrs<clang::NonNullAttr>(), namesIt);
}

api::Factor factorOf(const api::Parameter& count) {
  using Reading = api::Factor::Reading;
  return {count.demands.position, count.type.isUnsigned ? Reading::Unsigned : Reading::Signed};
}

/// `int values[count]`, where `count` is an earlier parameter.
void readVariableLength(const clang::ParmVarDecl& declared, api::Parameter& parameter, const api::Function& function) {
  const auto* array = declared.getASTContext().getAsVariableArrayType(declared.getOriginalType());
  const clang::Expr* size = array == nullptr ? nullptr : array->getSizeExpr();
  const auto* name = size == nullptr ? nullptr : llvm::dyn_cast<clang::DeclRefExpr>(size->IgnoreParenImpCasts());
  const auto* count = name == nullptr ? nullptr : llvm::dyn_cast<clang::ParmVarDecl>(name->getDecl());
  if (count == nullptr || count->getFunctionScopeIndex() >= function.parameters.size()) return;
  parameter.demands.extents = {{.amount = {{{factorOf(function.parameters[count->getFunctionScopeIndex()])}, 1}},
                                .evidence = Evidence::Attribute,
                                .mayBeNull = true}};
}

void readAllocationSize(const clang::FunctionDecl& declaration, api::Function& function) {
  const auto* attribute = declaration.getAttr<clang::AllocSizeAttr>();
  if (attribute == nullptr) return;
  api::Amount bytes = constant(1);
  for (const clang::ParamIdx index : {attribute->getElemSizeParam(), attribute->getNumElemsParam()}) {
    if (!index.isValid()) continue;
    if (index.getASTIndex() >= function.parameters.size()) return;
    bytes = bytes * api::Amount{{{factorOf(function.parameters[index.getASTIndex()])}, 1}};
  }
  function.resultExtent.extent = {.amount = bytes, .unit = api::Extent::Unit::Bytes, .evidence = Evidence::Attribute};
}

/// Text just before C's `...` says what is in it, unless a null ends the list.
void readFormat(const clang::FunctionDecl& declaration, api::Function& function) {
  if (!function.isVariadic || function.parameters.empty() || declaration.hasAttr<clang::SentinelAttr>()) return;
  api::Parameter* format = &function.parameters.back();
  const auto* attribute = declaration.getAttr<clang::FormatAttr>();
  if (attribute != nullptr) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
    const std::size_t position = attribute->getFormatIdx() - (method != nullptr && !method->isStatic() ? 2 : 1);
    if (position < function.parameters.size()) format = &function.parameters[position];
  }
  const api::Type& type = format->type;
  if (!type.is(Kind::Pointer) || !type.target().isConst || !type.target().is(api::Primitive::Char)) return;
  format->demands.format = attribute != nullptr ? Evidence::Attribute : Evidence::Observation;
  format->demands.isScanFormat =
      (attribute != nullptr ? attribute->getType()->getName() : llvm::StringRef(function.name)).contains("scanf");
}

bool takesPointer(const api::Function& function) {
  return std::ranges::any_of(function.parameters, [](const auto& each) { return each.type.is(Kind::Pointer); });
}

bool mayTakeIndex(const api::Function& function) {
  return function.kind == api::Function::Kind::Method && !function.parameters.empty();
}

}  // namespace

std::string symbolOf(const clang::FunctionDecl& function) {
  if (function.isInvalidDecl() || function.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate ||
      function.isTemplated() || function.getReturnType()->isUndeducedType() || !function.isExternallyVisible() ||
      llvm::isa<clang::CXXDestructorDecl, clang::CXXDeductionGuideDecl>(function)) {
    return "";
  }
  const std::unique_ptr<clang::MangleContext> mangler(function.getASTContext().createMangleContext());
  if (!mangler->shouldMangleDeclName(&function)) return function.getNameAsString();
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  std::string symbol;
  llvm::raw_string_ostream out(symbol);
  mangler->mangleName(
      constructor != nullptr ? clang::GlobalDecl(constructor, clang::Ctor_Complete) : clang::GlobalDecl(&function),
      out);
  return symbol;
}

void readDemandsOfBody(const clang::FunctionDecl& function, api::Function& result) {
  const clang::FunctionDecl* definition = certainBodyOf(function);
  if (definition == nullptr) return;
  if (takesPointer(result)) readAccesses(*definition, result);
  if (mayTakeIndex(result)) readIndex(function, *definition, result);
  if (result.result.is(Kind::Pointer) && !result.resultExtent.extent) readResultExtent(function, *definition, result);
}

void readDemands(const clang::FunctionDecl& function, api::Function& result) {
  for (const auto [position, parameter] : llvm::enumerate(result.parameters)) parameter.demands.position = position;
  readDemandsOfBody(function, result);
  if (!result.hasBody && !function.isImplicit() &&
      (takesPointer(result) || mayTakeIndex(result) || result.result.is(Kind::Pointer))) {
    result.symbol = symbolOf(function);
  }
  readAllocationSize(*function.getMostRecentDecl(), result);
  if (!takesPointer(result)) return;
  readFormat(*function.getMostRecentDecl(), result);
  for (const clang::FunctionDecl* declaration : function.redecls()) {
    for (const auto [declared, parameter] : llvm::zip(parametersOf(*declaration), result.parameters)) {
      if (!parameter.type.is(Kind::Pointer)) continue;
      if (isDeclaredNotNull(*declaration, *declared)) parameter.demands.notNull = Evidence::Attribute;
      readVariableLength(*declared, parameter, result);
    }
    if (result.parameters.size() > 1) readLengthAnnotations(*declaration, result);
  }
}

}  // namespace sunda::read
