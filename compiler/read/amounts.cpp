#include "read/amounts.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

namespace sunda::read {
namespace {

using api::Amount;
using llvm::dyn_cast;
using llvm::isa;
using Reading = api::Factor::Reading;

/// Small enough for products to stay in 64 bits, and for the Java that computes it to be short.
bool isManageable(const Amount& amount) {
  constexpr std::size_t mostTerms = 4;
  constexpr std::size_t mostFactors = 3;
  constexpr std::int64_t largest = 1 << 24;
  return amount.size() <= mostTerms && std::ranges::all_of(amount, [](const auto& term) {
           return term.first.size() <= mostFactors && std::abs(term.second) <= largest;
         });
}

bool isWholeNumber(const api::Type& type) {
  using enum api::Primitive;
  return type.is(api::Type::Kind::Primitive) &&
         llvm::is_contained({Bool, Int8, Int16, Int32, Int64, CLong, SizeT}, type.primitive);
}

/// Whether `user` only reads the variable that `operand` names. A template's code has no casts to show that.
bool onlyReads(const clang::Stmt& user, const clang::Stmt& operand) {
  if (const auto* cast = dyn_cast<clang::CastExpr>(&user)) {
    return cast->getCastKind() == clang::CK_LValueToRValue || cast->getCastKind() == clang::CK_ToVoid ||
           (cast->getCastKind() == clang::CK_NoOp && cast->getType().isConstQualified());
  }
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&user)) {
    return !binary->isCommaOp() && (!binary->isAssignmentOp() || binary->getLHS() != &operand);
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&user)) {
    return !unary->isIncrementDecrementOp() && unary->getOpcode() != clang::UO_AddrOf;
  }
  return isa<clang::ParenExpr, clang::ArraySubscriptExpr, clang::CXXDependentScopeMemberExpr, clang::IfStmt,
             clang::UnaryExprOrTypeTraitExpr>(user);
}

}  // namespace

Amount constant(std::int64_t value) { return value == 0 ? Amount() : Amount{{std::vector<api::Factor>(), value}}; }

Amount operator+(Amount left, const Amount& right) {
  for (const auto& [factors, coefficient] : right) {
    left[factors] += coefficient;
    if (left[factors] == 0) left.erase(factors);
  }
  return left;
}

Amount operator-(const Amount& left, const Amount& right) { return left + (constant(-1) * right); }

Amount operator*(const Amount& left, const Amount& right) {
  Amount product;
  for (const auto& [leftFactors, leftCoefficient] : left) {
    for (const auto& [rightFactors, rightCoefficient] : right) {
      std::vector<api::Factor> factors;
      std::ranges::merge(leftFactors, rightFactors, std::back_inserter(factors));
      product = std::move(product) + Amount{{factors, leftCoefficient * rightCoefficient}};
    }
  }
  return product;
}

std::optional<std::int64_t> constantIn(const Amount& amount) {
  if (amount.empty()) return 0;
  if (amount.size() > 1 || !amount.begin()->first.empty()) return std::nullopt;
  return amount.begin()->second;
}

api::Extent extentOfBytes(const Amount& bytes, std::uint64_t elementSize) {
  const auto size = static_cast<std::int64_t>(elementSize);
  if (size == 0 || std::ranges::any_of(bytes, [&](const auto& term) { return term.second % size != 0; })) {
    return {.amount = bytes, .unit = api::Extent::Unit::Bytes};
  }
  Amount elements = bytes;
  for (auto& [factors, coefficient] : elements) coefficient /= size;
  return {.amount = elements};
}

const clang::FunctionDecl* certainBodyOf(const clang::FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if (method != nullptr && method->isVirtual() && !method->hasAttr<clang::FinalAttr>() &&
      !method->getParent()->isEffectivelyFinal()) {
    return nullptr;
  }
  const clang::FunctionDecl* definition = function.getDefinition();
  if (definition == nullptr && function.getTemplateInstantiationPattern() != nullptr) {
    definition = function.getTemplateInstantiationPattern()->getDefinition();
  }
  if (definition == nullptr || definition->isInvalidDecl() || definition->getBody() == nullptr ||
      definition->getNumParams() != function.getNumParams() ||
      llvm::any_of(definition->parameters(), [](const auto* each) { return each->isParameterPack(); })) {
    return nullptr;
  }
  return definition;
}

llvm::ArrayRef<clang::ParmVarDecl*> parametersOf(const clang::FunctionDecl& function) {
  return function.parameters().drop_front(function.hasCXXExplicitFunctionObjectParameter() ? 1 : 0);
}

void findChanged(const clang::Stmt* statement, llvm::DenseSet<const clang::VarDecl*>& changed) {
  if (statement == nullptr) return;
  for (const clang::Stmt* child : statement->children()) {
    findChanged(child, changed);
    const auto* operand = llvm::dyn_cast_if_present<clang::Expr>(child);
    const auto* name = operand == nullptr ? nullptr : dyn_cast<clang::DeclRefExpr>(operand->IgnoreParens());
    const auto* variable = name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
    if (variable != nullptr && !variable->getType().isConstQualified() && !onlyReads(*statement, *child)) {
      changed.insert(variable);
    }
  }
}

Amounts::Amounts(const clang::FunctionDecl& definition, const api::Function& function)
    : context_(definition.getASTContext()), function_(function) {
  enter(definition);
  for (const auto [position, parameter] : llvm::enumerate(parametersOf(definition))) {
    if (!isStable(*parameter)) continue;
    const api::Type& type = function.parameters[position].type;
    const auto only = [position](Reading reading) { return Amount{{{api::Factor{position, reading}}, 1}}; };
    if (isWholeNumber(type)) values_[parameter] = only(type.isUnsigned ? Reading::Unsigned : Reading::Signed);
    if (type.is(api::Type::Kind::Pointer)) presences_[parameter] = only(Reading::Presence);
  }
}

void Amounts::enter(const clang::FunctionDecl& definition) {
  findChanged(definition.getBody(), changed_);
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
      findChanged(initializer->getInit(), changed_);
    }
  }
}

void Amounts::set(const clang::VarDecl& variable, const std::optional<Amount>& value) {
  presences_.erase(&variable);
  if (value) {
    values_[&variable] = *value;
  } else {
    values_.erase(&variable);
  }
}

void Amounts::declare(const clang::VarDecl& variable) {
  const bool isFollowed = isStable(variable) && variable.getType()->isIntegerType() && variable.hasInit();
  set(variable, isFollowed ? of(*variable.getInit()) : std::nullopt);
}

std::optional<Amount> Amounts::of(const clang::Expr& expression) const {
  const clang::Expr& bare = *expression.IgnoreParens();
  std::optional<Amount> amount;
  if (clang::Expr::EvalResult known;
      !bare.isInstantiationDependent() && bare.getType()->isIntegerType() && bare.EvaluateAsInt(known, context_)) {
    if (known.Val.getInt().getSignificantBits() > 32 || !known.Val.getInt().isRepresentableByInt64()) return {};
    amount = constant(known.Val.getInt().getExtValue());
  } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(&bare)) {
    const auto found = values_.find(dyn_cast<clang::VarDecl>(name->getDecl()));
    if (found != values_.end()) amount = found->second;
  } else if (const auto* cast = dyn_cast<clang::CastExpr>(&bare)) {
    amount = converted(*cast);
  } else if (const auto* operation = dyn_cast<clang::BinaryOperator>(&bare)) {
    amount = ofOperation(*operation);
  }
  return amount && isManageable(*amount) ? amount : std::nullopt;
}

std::optional<Amount> Amounts::ofOperation(const clang::BinaryOperator& operation) const {
  if (!operation.isAdditiveOp() && operation.getOpcode() != clang::BO_Mul) return std::nullopt;
  const std::optional<Amount> left = of(*operation.getLHS());
  const std::optional<Amount> right = left ? of(*operation.getRHS()) : std::nullopt;
  if (!right) return std::nullopt;
  if (operation.getOpcode() == clang::BO_Mul) return *left * *right;
  return operation.getOpcode() == clang::BO_Add ? *left + *right : *left - *right;
}

std::optional<Amount> Amounts::converted(const clang::CastExpr& cast) const {
  if (!llvm::is_contained({clang::CK_LValueToRValue, clang::CK_NoOp, clang::CK_IntegralCast}, cast.getCastKind())) {
    return std::nullopt;
  }
  std::optional<Amount> amount = of(*cast.getSubExpr());
  if (!amount || cast.getCastKind() != clang::CK_IntegralCast) return amount;
  const std::uint64_t size = context_.getTypeSizeInChars(cast.getType()).getQuantity();
  if (size < sizeof(int)) return std::nullopt;  // Such a cast is there to drop bits.
  if (amount->size() != 1 || amount->begin()->first.size() != 1 || amount->begin()->second != 1) return amount;

  api::Factor factor = amount->begin()->first.front();
  if (cast.getType()->isUnsignedIntegerType()) {
    factor.reading = Reading::Unsigned;
  } else if (const api::Type& declared = function_.parameters[factor.position].type;
             !declared.isUnsigned || size <= declared.size) {
    factor.reading = Reading::Signed;
  }
  return Amount{{{factor}, 1}};
}

std::optional<Amount> Amounts::ofOperand(const clang::Expr& expression) const {
  const clang::Expr& bare = *expression.IgnoreParenImpCasts();
  if (isa<clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr>(bare)) return constant(0);
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&bare)) {
    const auto found = presences_.find(dyn_cast<clang::VarDecl>(name->getDecl()));
    if (found != presences_.end()) return found->second;
  }
  return of(expression.getType()->isPointerType() ? bare : expression);
}

std::optional<Conditions> Amounts::when(const clang::Expr& expression, bool truth) const {
  const clang::Expr& bare = *expression.IgnoreParens();
  if (const auto* cast = dyn_cast<clang::CastExpr>(&bare); cast != nullptr && cast->getType()->isBooleanType()) {
    return when(*cast->getSubExpr(), truth);
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&bare); unary && unary->getOpcode() == clang::UO_LNot) {
    return when(*unary->getSubExpr(), !truth);
  }
  const auto* binary = dyn_cast<clang::BinaryOperator>(&bare);
  if (binary != nullptr && binary->isLogicalOp()) {
    std::optional<Conditions> left = when(*binary->getLHS(), truth);
    const std::optional<Conditions> right = when(*binary->getRHS(), truth);
    if (truth == (binary->getOpcode() == clang::BO_LOr)) return left ? left : right;
    if (!left || !right) return std::nullopt;
    llvm::append_range(*left, *right);
    return left;
  }
  if (binary != nullptr && (binary->isRelationalOp() || binary->isEqualityOp())) return whenCompared(*binary, truth);
  const std::optional<Amount> value = ofOperand(bare);
  if (!value) return std::nullopt;
  return truth ? Conditions{*value} : Conditions{constant(1) - *value, constant(1) + *value};
}

std::optional<Conditions> Amounts::whenCompared(const clang::BinaryOperator& comparison, bool truth) const {
  std::optional<Amount> left = ofOperand(*comparison.getLHS());
  std::optional<Amount> right = ofOperand(*comparison.getRHS());
  if (!left || !right) return std::nullopt;
  // A pointer's presence says only how it compares with null.
  const auto isPointer = [&](const clang::Expr* side) { return side->getType()->isPointerType() || !of(*side); };
  if ((isPointer(comparison.getLHS()) || isPointer(comparison.getRHS())) &&
      (!comparison.isEqualityOp() || (!left->empty() && !right->empty()))) {
    return std::nullopt;
  }
  clang::BinaryOperatorKind kind = comparison.getOpcode();
  if (!truth) kind = clang::BinaryOperator::negateComparisonOp(kind);
  if (kind == clang::BO_GT || kind == clang::BO_GE || (kind == clang::BO_NE && constantIn(*right))) {
    std::swap(left, right);
  }
  const bool allowsEqual = kind == clang::BO_LE || kind == clang::BO_GE || kind == clang::BO_EQ;
  Conditions conditions{*right - *left + constant(allowsEqual ? 1 : 0)};
  if (kind == clang::BO_EQ) conditions.push_back(*left - *right + constant(1));
  // Below zero, an unsigned number would be the larger one.
  const bool mayWrap = std::ranges::any_of(*left, [](const auto& term) { return term.second < 0; });
  if (mayWrap && !comparison.getLHS()->getType()->isSignedIntegerType()) conditions.push_back(*left + constant(1));
  return conditions;
}

}  // namespace sunda::read
