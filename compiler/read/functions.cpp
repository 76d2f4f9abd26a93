#include "read/functions.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include "read/comments.hpp"
#include "read/defaults.hpp"
#include "read/demands.hpp"
#include "read/errno_use.hpp"
#include "read/escapes.hpp"
#include "read/fates.hpp"
#include "read/format_strings.hpp"
#include "read/javacpp.hpp"
#include "read/range_views.hpp"
#include "read/semantics.hpp"
#include "read/stores.hpp"
#include "read/types.hpp"
#include "read/views.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Kind = api::Function::Kind;

Kind kindOf(const Callable& callable) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(callable.function);
  if (method == nullptr) return callable.befriender != nullptr ? Kind::Friend : Kind::Free;
  if (isa<clang::CXXConstructorDecl>(method)) return Kind::Constructor;
  if (isa<clang::CXXConversionDecl>(method)) return Kind::Conversion;
  return method->isStatic() ? Kind::StaticMethod : Kind::Method;
}

api::Access accessOf(const clang::Decl& declaration) {
  if (isPublic(declaration)) return api::Access::Public;
  return declaration.getAccess() == clang::AS_protected ? api::Access::Protected : api::Access::Private;
}

/// Its declarations, first to last.
llvm::SmallVector<const clang::FunctionDecl*, 2> declarationsOf(const clang::FunctionDecl& function) {
  llvm::SmallVector<const clang::FunctionDecl*, 2> all;
  for (const auto* each = function.getMostRecentDecl(); each != nullptr; each = each->getPreviousDecl()) {
    // Clang declares the C library's functions by itself, without their typedefs or names.
    if (!each->isImplicit() || (all.empty() && each->isFirstDecl())) all.insert(all.begin(), each);
  }
  return all;
}

std::vector<const api::Record*> befriendersOf(Catalog& catalog, const clang::FunctionDecl& function) {
  std::vector<const api::Record*> records;
  for (const clang::FunctionDecl* declaration : declarationsOf(function)) {
    const auto* befriender = dyn_cast<clang::CXXRecordDecl>(declaration->getLexicalDeclContext());
    if (befriender == nullptr || befriender->isDependentContext()) continue;
    std::string problem;
    if (const api::Record* record = catalog.record(*befriender, problem)) records.push_back(record);
  }
  return records;
}

std::string writtenDefault(const clang::ParmVarDecl& parameter) {
  const clang::ASTContext& context = parameter.getASTContext();
  const clang::SourceManager& sources = context.getSourceManager();
  const auto range = clang::CharSourceRange::getTokenRange(parameter.getDefaultArgRange());
  llvm::StringRef text = clang::Lexer::getSourceText(range, sources, context.getLangOpts());
  if (text.consume_front("=")) text = text.ltrim();
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(text, lines, "\r\n");
  for (llvm::StringRef& line : lines) line = line.trim();
  return toUtf8(llvm::join(lines, " "));
}

api::Parameter readParameter(Catalog& catalog, llvm::ArrayRef<const clang::FunctionDecl*> declarations, unsigned index,
                             const LongSpelling& substituted) {
  const clang::FunctionDecl& first = *declarations.front();
  const std::optional<api::Type> format = readFormatString(catalog, *first.getParamDecl(index));
  api::Parameter result{.type = format ? *format : readType(catalog, first.getParamDecl(index)->getType(), substituted),
                        .isProvenTransient = !format && isProvenTransient(first, index)};
  readStores(first, index, result);
  for (const clang::FunctionDecl* declaration : declarations) {
    const clang::ParmVarDecl& parameter = *declaration->getParamDecl(index);
    if (result.name.empty()) result.name = parameter.getName();
    result.isLifetimeBound |= parameter.hasAttr<clang::LifetimeBoundAttr>();
    if (result.hasDefault || !parameter.hasDefaultArg()) continue;

    result.hasDefault = true;
    result.defaultWritten = writtenDefault(parameter);
    if (const clang::Expr* value = defaultArgument(catalog.unit(), *declaration, index)) {
      result.defaultCpp = reprintDefault(catalog.source(), *value, parameter);
    }
    if (result.defaultWritten.empty()) result.defaultWritten = result.defaultCpp;  // A macro wrote it.
  }
  return result;
}

/// The parameters that a pack expands to all have its name.
void numberRepeatedNames(std::vector<api::Parameter>& parameters) {
  llvm::StringMap<unsigned> counts;
  for (const api::Parameter& parameter : parameters) ++counts[parameter.name];
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    if (!parameter.name.empty() && counts[parameter.name] > 1) parameter.name += std::to_string(index);
  }
}

bool hasLifetimeBoundReceiver(const clang::FunctionDecl& function) {
  for (const auto* type = function.getType()->getAs<clang::AttributedType>(); type != nullptr;
       type = type->getModifiedType()->getAs<clang::AttributedType>()) {
    if (type->getAttrKind() == clang::attr::LifetimeBound) return true;
  }
  return false;
}

/// The member of `this` that is all that the body returns.
const clang::FieldDecl* returnedField(const clang::CXXMethodDecl& method) {
  const clang::FunctionDecl* pattern = method.getTemplateInstantiationPattern();
  const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>((pattern != nullptr ? pattern : &method)->getBody());
  const auto* only = body != nullptr && body->size() == 1 ? dyn_cast<clang::ReturnStmt>(body->body_front()) : nullptr;
  if (only == nullptr || only->getRetValue() == nullptr) return nullptr;
  const auto* member = dyn_cast<clang::MemberExpr>(only->getRetValue()->IgnoreParenImpCasts());
  if (member == nullptr || !isa<clang::CXXThisExpr>(member->getBase()->IgnoreParenImpCasts())) return nullptr;
  const auto* field = dyn_cast<clang::FieldDecl>(member->getMemberDecl());
  if (field == nullptr || field->getParent() != (pattern != nullptr ? pattern : &method)->getDeclContext())
    return nullptr;
  return method.getParent()->lookup(field->getDeclName()).find_first<clang::FieldDecl>();  // Not the pattern's.
}

std::optional<std::uint64_t> returnedFieldOffset(const clang::CXXMethodDecl& method) {
  const clang::QualType result = method.getReturnType();
  if (method.isVirtual() || method.isVolatile() || !(result->isArithmeticType() || result->isEnumeralType())) {
    return std::nullopt;
  }
  const clang::FieldDecl* field = returnedField(method);
  const clang::ASTContext& context = method.getASTContext();
  if (field == nullptr || field->isBitField() || field->getType().isVolatileQualified() ||
      !context.hasSameUnqualifiedType(field->getType(), result)) {
    return std::nullopt;
  }
  return context.getFieldOffset(field) / context.getCharWidth();
}

void readMethodTraits(const clang::CXXMethodDecl& method, bool isInherited, api::Function& result) {
  result.isConst = method.isConst();
  result.isLvalueQualified = method.getRefQualifier() == clang::RQ_LValue;
  result.isRvalueQualified = method.getRefQualifier() == clang::RQ_RValue;
  if (method.isExplicitObjectMemberFunction()) {
    const clang::QualType receiver = method.getParamDecl(0)->getType();
    result.isConst = !receiver->isReferenceType() || receiver.getNonReferenceType().isConstQualified();
    result.isRvalueQualified = receiver->isRValueReferenceType();
  }
  result.isVirtual = method.isVirtual();
  result.isPure = method.isPureVirtual();
  result.isFinal = method.hasAttr<clang::FinalAttr>();
  result.isImplicit = method.isImplicit() && method.getOverloadedOperator() != clang::OO_EqualEqual;
  result.isExplicit = clang::ExplicitSpecifier::getFromDecl(&method).isExplicit();
  result.isLifetimeBound = hasLifetimeBoundReceiver(method);
  if (!isInherited) result.returnedFieldOffset = returnedFieldOffset(method);
}

/// Lists the arguments that were asked for, and returns how those and the defaults are spelled.
LongSpelling readTemplateArguments(Catalog& catalog, const Callable& callable, api::Function& result) {
  const clang::FunctionTemplateDecl* pattern = callable.function->getPrimaryTemplate();
  if (pattern == nullptr) return {};
  const WrittenArguments written = callable.arguments != nullptr ? *callable.arguments : WrittenArguments{};
  std::vector<clang::TemplateArgument> arguments =
      flatten(callable.function->getTemplateSpecializationArgs()->asArray());
  // Defaulted arguments are blanked unless they are built-in types, so that they add no class to the Api.
  for (clang::TemplateArgument& each : llvm::drop_begin(arguments, std::min(written.list.size(), arguments.size()))) {
    if (each.getKind() != clang::TemplateArgument::Type || !each.getAsType()->isBuiltinType()) {
      each = clang::TemplateArgument(catalog.context().VoidTy);
    }
  }
  result.templateArguments = readArguments(catalog, *pattern, arguments, written);
  LongSpelling spelling;
  for (const api::Type& argument : result.templateArguments) spelling.learn(argument);
  result.templateArguments.resize(std::min(written.list.size(), arguments.size()));
  return spelling;
}

std::string argumentList(Speller& speller, const Callable& callable) {
  if (callable.arguments == nullptr) return "";
  std::vector<clang::TemplateArgument> all = flatten(callable.function->getTemplateSpecializationArgs()->asArray());
  all.resize(std::min(all.size(), callable.arguments->list.size()));
  // `operator<<int>` would be read as a shift.
  return (callable.function->isOverloadedOperator() ? " " : "") + speller.arguments(all).value_or("");
}

std::string callName(Catalog& catalog, const Callable& callable, const api::Function& result) {
  const clang::FunctionDecl& function = *callable.function;
  Speller& source = catalog.source();
  if (result.kind == Kind::Constructor) return result.parent->type.cpp;
  if (result.kind == Kind::Conversion) return "operator " + source.simpleType(function.getReturnType()).value_or("");

  std::string name = function.getNameAsString() + argumentList(source, callable);
  if (result.kind == Kind::Method || result.kind == Kind::Friend) return name;
  const clang::Decl& member = result.kind == Kind::StaticMethod ? *callable.via : function;
  return source.prefix(*member.getDeclContext(), function.getDeclName()).value_or("") + name;
}

std::string signatureOf(Catalog& catalog, const Callable& callable, const api::Function& function) {
  const clang::PrintingPolicy policy = writtenPolicy(catalog.context());
  const clang::FunctionDecl& first = *declarationsOf(*callable.function).front();
  std::vector<std::string> parameters;
  for (const auto& [index, parameter] : llvm::enumerate(function.parameters)) {
    std::string text;
    llvm::raw_string_ostream out(text);
    first.getNonObjectParameter(index)->getOriginalType().print(out, policy, parameter.name);
    parameters.push_back(parameter.hasDefault ? text + " = " + parameter.defaultWritten : text);
  }
  if (function.isVariadic) parameters.emplace_back("...");

  std::string text = function.kind == Kind::StaticMethod ? "static " : "";
  if (function.kind != Kind::Constructor && function.kind != Kind::Conversion) text += function.result.written + " ";
  text += function.name + argumentList(catalog.display(), callable) + "(" + llvm::join(parameters, ", ") + ")";
  return text + (function.isConst ? " const" : "") + (function.isLvalueQualified ? " &" : "") +
         (function.isRvalueQualified ? " &&" : "");
}

std::optional<std::string> obstacleToCalling(Catalog& catalog, const clang::FunctionDecl& function) {
  if (function.isConsteval())
    return "it is consteval, so it exists only while compiling; make it constexpr, or wrap it";
  if (function.isUnavailable()) return "the header marks it unavailable; use what it names instead";
  if (!meetsConstraints(catalog.unit(), function)) {
    return "its requires-clause does not hold for these template arguments, so C++ cannot call it either";
  }
  if (const Failure failure = deduceResult(catalog.unit(), function)) {
    return "it does not compile (" + *failure + "), so C++ cannot call it either";
  }
  return std::nullopt;
}

}  // namespace

api::Declaration describeFunction(Catalog& catalog, const Callable& callable) {
  const clang::FunctionDecl& function = *callable.function;
  api::Declaration result = catalog.describe(*callable.via, &function);
  if (callable.befriender != nullptr) result.parent = callable.befriender;
  if (isa<clang::CXXConstructorDecl>(function)) {
    result.name = result.parent->name;
  } else if (isa<clang::CXXConversionDecl>(function)) {
    result.name = "operator " + catalog.display().type(function.getReturnType()).value_or("");
  }
  // A class may go by an alias's name, which only its record knows.
  if (function.isCXXClassMember() && result.parent != nullptr) {
    result.qualifiedName = result.parent->qualifiedName + "::" + result.name;
  }
  return result;
}

api::Function readSignature(Catalog& catalog, const Callable& callable) {
  const clang::FunctionDecl& function = *callable.function;
  api::Function result;
  static_cast<api::Declaration&>(result) = describeFunction(catalog, callable);
  result.kind = kindOf(callable);
  if (function.isOverloadedOperator())
    result.operatorSymbol = clang::getOperatorSpelling(function.getOverloadedOperator());
  if (result.kind != Kind::Friend) {
    result.access = accessOf(result.kind == Kind::Constructor ? function : *callable.via);
  }
  result.isVariadic = function.isVariadic();
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  result.hasBody = (pattern != nullptr ? pattern : &function)->hasBody();
  if (result.kind == Kind::Free) result.friendOf = befriendersOf(catalog, function);
  result.isNoexcept = isNoexcept(catalog.unit(), function);
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&function)) {
    readMethodTraits(*method, isa<clang::UsingShadowDecl>(callable.via), result);
  }

  const LongSpelling substituted = readTemplateArguments(catalog, callable, result);
  const auto declarations = declarationsOf(function);
  nameViewResult(catalog, function, result);
  result.result = readType(catalog, declarations.front()->getReturnType(), substituted);
  const unsigned receivers = function.hasCXXExplicitFunctionObjectParameter() ? 1 : 0;
  for (unsigned index = receivers; index < function.getNumParams(); ++index) {
    result.parameters.push_back(readParameter(catalog, declarations, index, substituted));
  }
  numberRepeatedNames(result.parameters);
  if (catalog.javacpp != nullptr) markSpellings(catalog, *declarations.front(), result);
  readFates(function, result);
  readDemands(function, result);
  readViewFacts(function, result);
  result.cpp = callName(catalog, callable, result);
  result.errnoUse = errnoUseOf(function);
  result.signature = signatureOf(catalog, callable, result);
  return result;
}

std::optional<api::Function> readFunction(Catalog& catalog, const Callable& callable) {
  if (callable.function->isDeleted()) return std::nullopt;
  if (std::optional<std::string> obstacle = obstacleToCalling(catalog, *callable.function)) {
    catalog.skip(describeFunction(catalog, callable), "function", std::move(*obstacle));
    return std::nullopt;
  }
  return readSignature(catalog, callable);
}

}  // namespace sunda::read
