// A library may link its functions under other names than those of its manual:
//
//     #define loom_open __loom_open_v2
//     int loom_open(const char* path);
//
// Java gets both names. They share the function's thunks, its contract and its rules.

#include "read/macro_aliases.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Preprocessor.h>

#include "read/function_macros.hpp"
#include "read/variables.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// The last name in a chain of macros that each have one token. Null if there is no such chain.
const clang::IdentifierInfo* endOfChain(const clang::MacroInfo& start, const clang::Preprocessor& preprocessor) {
  llvm::SmallPtrSet<const clang::MacroInfo*, 4> seen;
  for (const clang::MacroInfo* macro = &start; seen.insert(macro).second && macro->getNumTokens() == 1;) {
    const clang::IdentifierInfo* name = macro->tokens()[0].getIdentifierInfo();
    macro = name != nullptr ? preprocessor.getMacroInfo(name) : nullptr;
    if (macro == nullptr || macro->isFunctionLike()) return name;
  }
  return nullptr;
}

/// What the macro names at global scope, whichever way it puts that name together.
std::vector<const clang::NamedDecl*> namedBy(const clang::Expr* parsed) {
  const clang::Expr* bare = parsed != nullptr ? parsed->IgnoreParens() : nullptr;
  if (const auto* overloads = llvm::dyn_cast_or_null<clang::OverloadExpr>(bare)) {
    return {overloads->decls_begin(), overloads->decls_end()};
  }
  if (const auto* single = llvm::dyn_cast_or_null<clang::DeclRefExpr>(bare)) return {single->getDecl()};
  return {};
}

void rename(api::Declaration& declaration, Catalog& catalog, const clang::IdentifierInfo& name,
            const clang::MacroInfo& macro) {
  declaration.name = declaration.qualifiedName = name.getName();
  declaration.namespaces.clear();
  declaration.parent = nullptr;
  catalog.place(declaration, macro.getDefinitionLoc());
}

/// Copies the functions that have been read already. Returns whether there were any.
bool copyFunctions(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                   llvm::function_ref<bool(const api::Function&)> isMeant) {
  std::vector<api::Function> copies;
  llvm::copy_if(catalog.api().functions, std::back_inserter(copies),
                [&](const api::Function& each) { return !each.isMacro && each.forwardsTo.empty() && isMeant(each); });
  for (api::Function& copy : copies) {
    copy.forwardsTo = copy.qualifiedName;
    copy.friendOf.clear();
    rename(copy, catalog, name, macro);
  }
  llvm::append_range(catalog.api().functions, copies);
  return !copies.empty();
}

/// A constant is read as any other macro is, which gives Java a `static final`.
bool copyVariable(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                  const clang::VarDecl& variable) {
  const clang::QualType type = variable.getType();
  if (type.isConstQualified() || type->isArrayType() || type->isReferenceType()) return false;
  std::vector<api::Variable> read;
  readVariable(catalog, variable, read);
  if (read.size() != 1 || read[0].name != variable.getName()) return false;
  rename(read[0], catalog, name, macro);
  catalog.api().variables.push_back(std::move(read[0]));
  return true;
}

}  // namespace

bool readMacroAlias(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                    const clang::Expr* parsed) {
  // What was declared with that name keeps it.
  if (!catalog.context().getTranslationUnitDecl()->lookup(&name).empty()) return false;
  const clang::Preprocessor& preprocessor = catalog.unit().preprocessor();
  const clang::IdentifierInfo* last = endOfChain(macro, preprocessor);
  const std::vector<const clang::NamedDecl*> targets = namedBy(parsed);
  if (targets.empty()) {
    if (last == nullptr) return false;
    if (const clang::MacroInfo* inner = preprocessor.getMacroInfo(last)) {
      readForwardingMacro(catalog, name, macro, inner);
      return true;
    }
    // It is in a namespace.
    return copyFunctions(catalog, name, macro, [&](const api::Function& each) { return each.name == last->getName(); });
  }

  const clang::NamedDecl& target = *targets.front()->getUnderlyingDecl();
  if (const auto* variable = dyn_cast<clang::VarDecl>(&target)) return copyVariable(catalog, name, macro, *variable);
  if (!llvm::isa<clang::FunctionDecl>(target)) return false;
  const std::string qualified = catalog.display().name(target).value_or("");
  const auto isTarget = [&](const api::Function& each) { return each.qualifiedName == qualified; };
  if (!copyFunctions(catalog, name, macro, isTarget) && targets.size() == 1 && !target.isImplicit()) {
    readForwardingMacro(catalog, name, macro, nullptr);
  }
  return true;
}

}  // namespace sunda::read
