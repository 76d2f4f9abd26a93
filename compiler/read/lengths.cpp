#include "read/lengths.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/Builtins.h>

#include "read/amounts.hpp"
#include "read/speller.hpp"

namespace sunda::read {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;

/// The field of the method's own class that an expression names. A template's code names the template's.
const clang::FieldDecl* ownFieldIn(const Expr& expression, const clang::FunctionDecl& declaration,
                                   const api::Function& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&declaration);
  const auto* member = dyn_cast<clang::MemberExpr>(expression.IgnoreParenImpCasts());
  if (method == nullptr || member == nullptr || !isa<clang::CXXThisExpr>(member->getBase()->IgnoreParens())) {
    return nullptr;
  }
  // A using-declaration brings the method into a class where the field has another offset.
  if (function.parent == nullptr || function.parent->name != method->getParent()->getName()) return nullptr;
  return method->getParent()->lookup(member->getMemberDecl()->getDeclName()).find_first<clang::FieldDecl>();
}

/// The length of an array, a `std::array` or a `std::vector`, with the size of its elements.
std::optional<api::MemberLength> lengthOf(const clang::FieldDecl* field) {
  if (field == nullptr || field->isInvalidDecl() || field->getParent()->isUnion()) return std::nullopt;
  const clang::ASTContext& context = field->getASTContext();
  const auto sizeOf = [&](clang::QualType type) -> std::uint64_t {
    return type->isIncompleteType() ? 0 : context.getTypeSizeInChars(type).getQuantity();
  };
  if (const clang::ConstantArrayType* array = context.getAsConstantArrayType(field->getType())) {
    // C ends a struct with an array of one, and allocates more.
    if (array->getZExtSize() <= 1) return std::nullopt;
    return api::MemberLength{.fixed = array->getZExtSize(), .elementSize = sizeOf(array->getElementType())};
  }
  const auto* instance =
      dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(field->getType()->getAsCXXRecordDecl());
  if (instance == nullptr || !isStandard(*instance)) return std::nullopt;
  const clang::TemplateArgumentList& arguments = instance->getTemplateArgs();
  if (instance->getName() == "array" && !arguments[1].getAsIntegral().isZero()) {
    return api::MemberLength{.fixed = arguments[1].getAsIntegral().getZExtValue(),
                             .elementSize = sizeOf(arguments[0].getAsType())};
  }
  // Only a vector of three pointers starts with the two that give its length.
  if (instance->getName() != "vector" || arguments[0].getAsType()->isBooleanType() ||
      sizeOf(arguments[0].getAsType()) == 0 || sizeOf(field->getType()) != 3 * sizeOf(context.VoidPtrTy)) {
    return std::nullopt;
  }
  return api::MemberLength{.offset = context.getFieldOffset(field) / context.getCharWidth(),
                           .elementSize = sizeOf(arguments[0].getAsType())};
}

bool isConditionalOrDeferred(const Stmt& statement) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&statement)) return binary->isLogicalOp();
  if (isa<Expr>(statement)) {
    return isa<clang::AbstractConditionalOperator, clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr,
               clang::CXXNoexceptExpr, clang::StmtExpr>(statement);
  }
  return !isa<clang::CompoundStmt, clang::DeclStmt, clang::ReturnStmt, clang::NullStmt>(statement);
}

/// Whether it only computes: it changes nothing, checks nothing and takes no lock.
bool isInert(const Stmt* statement) {
  if (statement == nullptr) return true;
  const auto* binary = dyn_cast<clang::BinaryOperator>(statement);
  const auto* unary = dyn_cast<clang::UnaryOperator>(statement);
  return !isConditionalOrDeferred(*statement) && (binary == nullptr || !binary->isAssignmentOp()) &&
         (unary == nullptr || !unary->isIncrementDecrementOp()) &&
         !isa<clang::CallExpr, clang::CXXConstructExpr, clang::CXXUnresolvedConstructExpr, clang::ParenListExpr,
              clang::InitListExpr, clang::CXXThrowExpr, clang::ReturnStmt>(statement) &&
         llvm::all_of(statement->children(), isInert);
}

/// The array and the index of the subscript that is the first thing which a statement does.
std::pair<const Expr*, const Expr*> firstSubscriptIn(const Stmt* statement) {
  if (statement == nullptr || isConditionalOrDeferred(*statement)) return {};
  // The address one past the end is a good one.
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(statement); unary && unary->getOpcode() == clang::UO_AddrOf) {
    return {};
  }
  const auto isMember = [](const Expr* array) { return isa<clang::MemberExpr>(array->IgnoreParenImpCasts()); };
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(statement); element && isMember(element->getLHS())) {
    return {element->getLHS(), element->getRHS()};
  }
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(statement);
  if (call != nullptr && call->getOperator() == clang::OO_Subscript && call->getNumArgs() == 2 &&
      isMember(call->getArg(0))) {
    return {call->getArg(0), call->getArg(1)};
  }
  std::pair<const Expr*, const Expr*> found;
  for (const Stmt* child : statement->children()) {
    const auto inner = found.first == nullptr ? firstSubscriptIn(child) : decltype(found)();
    if (inner.first != nullptr && isa<clang::CompoundStmt>(statement)) return inner;
    if (inner.first == nullptr && !isInert(child)) return {};
    if (inner.first != nullptr) found = inner;
  }
  return found;
}

void findResults(const Stmt* statement, std::vector<const Expr*>& results) {
  if (statement == nullptr || isa<clang::LambdaExpr>(statement)) return;
  if (const auto* exit = dyn_cast<clang::ReturnStmt>(statement); exit != nullptr && exit->getRetValue() != nullptr) {
    const Expr* value = exit->getRetValue()->IgnoreParenImpCasts();
    if (!isa<clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr, clang::IntegerLiteral>(value)) results.push_back(value);
  }
  for (const Stmt* child : statement->children()) findResults(child, results);
}

/// The expression without its casts, or what the variable that it names was set to.
const Expr& originOf(const Expr& expression, const Amounts& amounts) {
  const Expr& bare = *expression.IgnoreParenCasts();
  const auto* name = dyn_cast<clang::DeclRefExpr>(&bare);
  const auto* variable = name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
  const bool isAlias = variable != nullptr && !isa<clang::ParmVarDecl>(variable) && amounts.isStable(*variable) &&
                       variable->getType()->isPointerType() && variable->hasInit();
  return isAlias ? *variable->getInit()->IgnoreParenCasts() : bare;
}

/// The bytes that an expression allocates, or that the array which it names has.
std::optional<api::Amount> bytesOf(const Expr& origin, const Amounts& amounts, const clang::ASTContext& context) {
  if (origin.isTypeDependent()) return std::nullopt;
  const auto sizeOf = [&](clang::QualType type) { return constant(context.getTypeSizeInChars(type).getQuantity()); };
  if (isa<clang::DeclRefExpr>(origin) && origin.getType()->isConstantArrayType()) return sizeOf(origin.getType());
  if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(&origin)) {
    if (allocation->getNumPlacementArgs() > 0 || allocation->getArraySize().value_or(nullptr) == nullptr) return {};
    const std::optional<api::Amount> count = amounts.of(**allocation->getArraySize());
    return count ? std::optional(*count * sizeOf(allocation->getAllocatedType())) : std::nullopt;
  }
  const auto* call = dyn_cast<clang::CallExpr>(&origin);
  const unsigned builtin = call == nullptr ? 0 : call->getBuiltinCallee();
  if (builtin != clang::Builtin::BImalloc && builtin != clang::Builtin::BIcalloc) return std::nullopt;
  api::Amount bytes = constant(1);
  for (const Expr* argument : call->arguments()) {
    const std::optional<api::Amount> factor = amounts.of(*argument);
    if (!factor) return std::nullopt;
    bytes = bytes * *factor;
  }
  return bytes;
}

/// `member` in `member.data()`, or else the expression itself.
const Expr* withoutData(const Expr* origin) {
  const auto* call = dyn_cast<clang::CallExpr>(origin);
  const Expr* callee = call == nullptr ? nullptr : call->getCallee();
  if (const auto* method = dyn_cast_if_present<clang::MemberExpr>(callee)) {
    if (method->getMemberNameInfo().getAsString() == "data") return method->getBase();
  }
  const auto* dependent = dyn_cast_if_present<clang::CXXDependentScopeMemberExpr>(callee);
  const bool isData = dependent && !dependent->isImplicitAccess() && dependent->getMember().getAsString() == "data";
  return isData ? dependent->getBase() : origin;
}

bool isAddressOfVariable(const Expr& origin) {
  if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(&origin)) return !allocation->isArray();
  const auto* unary = dyn_cast<clang::UnaryOperator>(&origin);
  if (unary == nullptr || unary->getOpcode() != clang::UO_AddrOf) return false;
  const Expr* object = unary->getSubExpr()->IgnoreParens();
  return isa<clang::DeclRefExpr, clang::MemberExpr>(object) && object->getType()->isScalarType();
}

}  // namespace

void readIndex(const clang::FunctionDecl& declaration, const clang::FunctionDecl& definition, api::Function& function) {
  const auto [array, index] = firstSubscriptIn(definition.getBody());
  const auto* name = index == nullptr ? nullptr : dyn_cast<clang::DeclRefExpr>(index->IgnoreParenImpCasts());
  if (name == nullptr) return;
  for (const auto [parameter, declared] : llvm::zip(function.parameters, parametersOf(definition))) {
    if (declared != name->getDecl()) continue;
    parameter.demands.isBareIndex = true;
    parameter.demands.indexInto = lengthOf(ownFieldIn(*array, declaration, function));
  }
}

void readResultExtent(const clang::FunctionDecl& declaration, const clang::FunctionDecl& definition,
                      api::Function& function) {
  std::vector<const Expr*> results;
  findResults(definition.getBody(), results);
  if (results.size() != 1) return;
  Amounts amounts(definition, function);
  for (const Stmt* statement : definition.getBody()->children()) {
    const auto* declarations = dyn_cast_if_present<clang::DeclStmt>(statement);
    if (declarations == nullptr) continue;
    for (const clang::Decl* each : declarations->decls()) {
      if (const auto* variable = dyn_cast<clang::VarDecl>(each)) amounts.declare(*variable);
    }
  }
  const Expr& origin = originOf(*results.front(), amounts);
  const std::uint64_t elementSize = function.result.target().size;
  api::ResultExtent& found = function.resultExtent;
  if (const std::optional<api::Amount> bytes = bytesOf(origin, amounts, definition.getASTContext())) {
    found.extent = extentOfBytes(*bytes, elementSize);
  }
  found.isSingle = isAddressOfVariable(origin) && origin.getType()->isPointerType() &&
                   results.front() == results.front()->IgnoreParenCasts();
  const std::optional<api::MemberLength> member = lengthOf(ownFieldIn(*withoutData(&origin), declaration, function));
  // A vector's length is read after the call, with no lock. So the method must do nothing else.
  const bool isSteady = member && (member->fixed > 0 || llvm::hasSingleElement(definition.getBody()->children()));
  if (isSteady && member->elementSize == elementSize) found.member = member;
}

}  // namespace sunda::read
