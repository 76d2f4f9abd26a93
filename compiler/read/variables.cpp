#include "read/variables.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Preprocessor.h>

#include "read/comments.hpp"
#include "read/function_macros.hpp"
#include "read/macro_aliases.hpp"
#include "read/semantics.hpp"
#include "read/types.hpp"

namespace sunda::read {
namespace {

std::optional<api::Constant> textOf(const clang::Expr* expression, std::int64_t offset) {
  const auto* literal = llvm::dyn_cast_or_null<clang::StringLiteral>(expression);
  if (literal == nullptr || literal->getCharByteWidth() != 1 || offset < 0) return std::nullopt;
  return literal->getBytes().substr(offset).str();
}

std::optional<api::Constant> constantOf(const clang::APValue& value, clang::QualType type) {
  if (value.isInt()) return bitsOf(value.getInt());
  if (value.isFloat()) {
    llvm::APFloat number = value.getFloat();
    bool isInexact = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
    return number.convertToDouble();
  }
  if (!value.isLValue() || !type->isPointerType()) return std::nullopt;
  if (!type->getPointeeType()->isCharType() && !type->getPointeeType()->isChar8Type()) return std::nullopt;
  return textOf(value.getLValueBase().dyn_cast<const clang::Expr*>(), value.getLValueOffset().getQuantity());
}

std::optional<api::Constant> valueOf(const clang::VarDecl& variable) {
  const clang::VarDecl* definition = nullptr;
  const clang::Expr* initializer = variable.getAnyInitializer(definition);
  const clang::QualType type = variable.getType();
  if (initializer == nullptr || initializer->isValueDependent() || !type.isConstQualified() ||
      type.isVolatileQualified()) {
    return std::nullopt;
  }
  if (type->isArrayType()) return textOf(initializer->IgnoreParenImpCasts(), 0);
  const clang::APValue* value = type->isScalarType() ? definition->evaluateValue() : nullptr;
  return value != nullptr ? constantOf(*value, type) : std::nullopt;
}

std::optional<api::Constant> valueOf(const clang::Expr& expression, const clang::ASTContext& context) {
  if (expression.getType()->isArrayType()) return textOf(expression.IgnoreParenImpCasts(), 0);
  clang::Expr::EvalResult result;
  if (!expression.getType()->isScalarType() || !expression.EvaluateAsRValue(result, context) || result.HasSideEffects) {
    return std::nullopt;
  }
  return constantOf(result.Val, expression.getType());
}

/// Whether expanding the macro runs a pragma, or gives something that depends on where or when that happens.
bool dependsOnUse(const clang::MacroInfo& macro, const clang::Preprocessor& preprocessor,
                  llvm::SmallPtrSetImpl<const clang::MacroInfo*>& seen) {
  if (macro.isBuiltinMacro()) return true;
  return seen.insert(&macro).second && llvm::any_of(macro.tokens(), [&](const clang::Token& token) {
           if (token.isOneOf(clang::tok::kw___func__, clang::tok::kw___FUNCTION__,
                             clang::tok::kw___PRETTY_FUNCTION__)) {
             return true;
           }
           const clang::IdentifierInfo* name = token.getIdentifierInfo();
           const clang::MacroInfo* inner = name != nullptr ? preprocessor.getMacroInfo(name) : nullptr;
           return inner != nullptr && dependsOnUse(*inner, preprocessor, seen);
         });
}

bool mayBeValue(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro) {
  // `#define OK OK` only lets `#ifdef` see an enumerator or variable, which is read as such.
  if (macro.tokens_empty() || (macro.getNumTokens() == 1 && macro.tokens()[0].getIdentifierInfo() == &name)) {
    return false;
  }
  llvm::SmallPtrSet<const clang::MacroInfo*, 8> seen;
  return !dependsOnUse(macro, catalog.unit().preprocessor(), seen);
}

bool isValue(const clang::Expr* expression) {
  if (expression == nullptr || expression->isInstantiationDependent()) return false;
  const clang::QualType type = expression->getType();
  return !type->isVoidType() && !type->isFunctionType() && !type->isPlaceholderType();
}

void readMacro(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro, bool readsAliases) {
  // Only once, since Clang reports a broken template instance only the first time.
  std::string ignored;
  const clang::Expr* expression = catalog.unit().parseExpression(name.getName().str(), ignored);
  if ((readsAliases && readMacroAlias(catalog, name, macro, expression)) || !isValue(expression)) return;

  clang::ASTContext& context = catalog.context();
  api::Variable result{.cpp = "(" + name.getName().str() + ")", .isMacro = true};
  result.name = result.qualifiedName = name.getName();
  catalog.place(result, macro.getDefinitionLoc());
  const clang::QualType type = expression->getType();
  result.type = readType(catalog, type->isArrayType() ? context.getArrayDecayedType(type) : type.getUnqualifiedType());
  result.value = valueOf(*expression, context);
  result.hasSideEffects = !expression->isEvaluatable(context);
  result.comment = commentOnMacro(context, {macro.getDefinitionLoc(), macro.getDefinitionEndLoc()});
  catalog.api().variables.push_back(std::move(result));
}

/// Adds a variable. One of an unnamed struct has no class, so each member `b` of `a` is a variable `a_b` instead.
void addVariable(Catalog& catalog, api::Variable variable, clang::QualType type, std::vector<api::Variable>& into) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || record->getIdentifier() != nullptr || record->isLambda() || catalog.source().name(*record)) {
    variable.type = readType(catalog, type);
    into.push_back(std::move(variable));
    return;
  }
  for (const clang::FieldDecl* field : record->fields()) {
    if (!isPublic(*field) || field->isUnnamedBitField()) continue;
    api::Variable member = variable;
    if (const std::string name = field->getName().str(); !name.empty()) {
      catalog.mention(*field);
      member.name += "_" + name;
      member.qualifiedName += "_" + name;
      member.cpp += "." + name;
    }
    addVariable(catalog, std::move(member), type.isConstQualified() ? field->getType().withConst() : field->getType(),
                into);
  }
}

}  // namespace

void readVariable(Catalog& catalog, const clang::NamedDecl& via, std::vector<api::Variable>& into) {
  const auto& variable = llvm::cast<clang::VarDecl>(*via.getUnderlyingDecl());
  api::Variable result;
  static_cast<api::Declaration&>(result) = catalog.describe(via, &variable);
  if (const Failure failure = instantiateInitializer(catalog.unit(), variable)) {
    catalog.skip(result, "variable", "it does not compile (" + *failure + "), so C++ cannot use it either");
    return;
  }
  result.cpp = catalog.source().name(via).value_or("");
  result.value = valueOf(variable);
  // A later declaration may give an array its length.
  addVariable(catalog, std::move(result), variable.getMostRecentDecl()->getType(), into);
}

void readMacros(Catalog& catalog, const std::function<bool(std::string_view)>& isWanted) {
  const clang::Preprocessor& preprocessor = catalog.unit().preprocessor();
  std::vector<std::pair<const clang::IdentifierInfo*, const clang::MacroInfo*>> macros;
  for (const auto& entry : preprocessor.macros()) {
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(entry.first);
    if (macro != nullptr && !macro->isUsedForHeaderGuard() && catalog.roots().contains(macro->getDefinitionLoc())) {
      macros.emplace_back(entry.first, macro);
    }
  }
  // The preprocessor's table is in the order of addresses, which differs from run to run.
  llvm::sort(macros, [](const auto& left, const auto& right) {
    return left.second->getDefinitionLoc() < right.second->getDefinitionLoc();
  });
  for (const auto& [name, macro] : macros) {
    if (macro->isFunctionLike()) {
      readFunctionMacro(catalog, *name, *macro, !isWanted || isWanted(name->getName()));
    } else if (mayBeValue(catalog, *name, *macro)) {
      readMacro(catalog, *name, *macro, /*readsAliases=*/!isWanted);
    }
  }
}

std::string unmaskNames(const Catalog& catalog) {
  std::set<std::string> names = catalog.maskedNames();
  for (const api::Variable& variable : catalog.api().variables) {
    if (variable.isMacro) names.erase(variable.name);
  }
  std::string lines;
  for (const std::string& name : names) lines += "#undef " + name + "\n";
  return lines;
}

}  // namespace sunda::read
