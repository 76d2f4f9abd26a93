#include "read/javacpp.hpp"

#include <clang/AST/TypeLoc.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

#include <limits>

#include "read/read.hpp"

namespace sunda::read {
namespace {

using Kind = api::Type::Kind;

void markType(Catalog& catalog, clang::TypeLoc written, api::Type& type);

void markParameter(Catalog& catalog, const clang::ParmVarDecl* parameter, api::Type& type) {
  if (parameter == nullptr || parameter->getTypeSourceInfo() == nullptr) return;
  markType(catalog, parameter->getTypeSourceInfo()->getTypeLoc(), type);
}

void markType(Catalog& catalog, clang::TypeLoc written, api::Type& type) {
  written = written.getUnqualifiedLoc().IgnoreParens();
  if (type.isIndirect() && (written.getAs<clang::PointerTypeLoc>() || written.getAs<clang::ReferenceTypeLoc>())) {
    markType(catalog, written.getNextTypeLoc(), type.parts.front());
  } else if (const auto function = written.getAs<clang::FunctionProtoTypeLoc>(); function && type.is(Kind::Function)) {
    for (auto [parameter, part] : llvm::zip(function.getParams(), llvm::drop_begin(type.parts))) {
      if (parameter == nullptr || !parameter->getType()->isFunctionPointerType() || !part.alias.empty()) continue;
      markParameter(catalog, parameter, part);
      part.mappedAlias = parameter->getName();
    }
  } else if (written.getAs<clang::BuiltinTypeLoc>() && written.getBeginLoc().isMacroID()) {
    const std::string macro = clang::Lexer::getImmediateMacroName(written.getBeginLoc(), catalog.unit().sources(),
                                                                  catalog.context().getLangOpts())
                                  .str();
    if (catalog.javacpp->mappedNames.contains(macro)) type.mappedAlias = macro;
  }
}

}  // namespace

std::string mappedNameOf(Catalog& catalog, const clang::TypedefNameDecl& alias) {
  std::string name = catalog.display().name(alias).value_or("");
  std::erase(name, ' ');
  return catalog.javacpp->mappedNames.contains(name) ? name : "";
}

void markSpellings(Catalog& catalog, const clang::FunctionDecl& declaration, api::Function& function) {
  if (const clang::FunctionTypeLoc written = declaration.getFunctionTypeLoc()) {
    markType(catalog, written.getReturnLoc(), function.result);
  }
  const auto parameters = declaration.parameters().take_back(function.parameters.size());
  for (auto [parameter, read] : llvm::zip(parameters, function.parameters))
    markParameter(catalog, parameter, read.type);
}

bool namesInJavacpp(const clang::TypedefNameDecl& alias, const clang::CXXRecordDecl& record) {
  const auto* tag = llvm::dyn_cast<clang::TagType>(alias.getUnderlyingType().getTypePtr());
  if (tag == nullptr || tag->getKeyword() == clang::ElaboratedTypeKeyword::None) return false;
  return !record.hasDefinition() || (tag->isTagOwned() && tag->getDecl()->isThisDeclarationADefinition());
}

void readNamedMacros(Catalog& catalog) {
  for (const std::string& name : catalog.javacpp->macros) {
    const clang::MacroInfo* macro = catalog.unit().preprocessor().getMacroInfo(&catalog.context().Idents.get(name));
    if (macro == nullptr) continue;
    api::Declaration declaration{.name = name, .qualifiedName = name};
    catalog.place(declaration, macro->getDefinitionLoc());
    declaration.order = std::numeric_limits<std::uint32_t>::max();
    catalog.api().namedMacros.emplace(name, std::move(declaration));
  }
}

}  // namespace sunda::read
