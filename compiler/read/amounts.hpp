#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

#include <optional>
#include <vector>

#include "api/api.hpp"

/// A body's integers and conditions, in terms of its parameters.
namespace sunda::read {

api::Amount constant(std::int64_t value);
api::Amount operator+(api::Amount left, const api::Amount& right);
api::Amount operator-(const api::Amount& left, const api::Amount& right);
api::Amount operator*(const api::Amount& left, const api::Amount& right);
/// Nothing if it depends on a parameter.
std::optional<std::int64_t> constantIn(const api::Amount& amount);
/// So many bytes, counted in elements of this size if they divide evenly. The size is zero if it is unknown.
api::Extent extentOfBytes(const api::Amount& bytes, std::uint64_t elementSize);

/// A function's definition, or the template's that stands in for it. Null if a call may run some other body.
const clang::FunctionDecl* certainBodyOf(const clang::FunctionDecl& function);
/// The definition's parameters, without an explicit `this`.
llvm::ArrayRef<clang::ParmVarDecl*> parametersOf(const clang::FunctionDecl& function);

/// Adds each variable that the statement may give another value.
void findChanged(const clang::Stmt* statement, llvm::DenseSet<const clang::VarDecl*>& changed);

/// Amounts that are all above zero.
using Conditions = std::vector<api::Amount>;

/// Knows the variables that never change.
class Amounts {
 public:
  Amounts(const clang::FunctionDecl& definition, const api::Function& function);

  /// Call this for a function before asking about its body.
  void enter(const clang::FunctionDecl& definition);
  [[nodiscard]] bool isStable(const clang::VarDecl& variable) const {
    return variable.hasLocalStorage() && !variable.getType()->isReferenceType() && !changed_.contains(&variable);
  }
  void set(const clang::VarDecl& variable, const std::optional<api::Amount>& value);
  /// Follows a variable from its declaration, if it is a number that stays as it starts.
  void declare(const clang::VarDecl& variable);

  [[nodiscard]] std::optional<api::Amount> of(const clang::Expr& expression) const;
  /// Conditions under which the expression certainly has this truth. They may not be the only ones.
  [[nodiscard]] std::optional<Conditions> when(const clang::Expr& expression, bool truth) const;

 private:
  [[nodiscard]] std::optional<api::Amount> ofOperation(const clang::BinaryOperator& operation) const;
  [[nodiscard]] std::optional<api::Amount> converted(const clang::CastExpr& cast) const;
  [[nodiscard]] std::optional<Conditions> whenCompared(const clang::BinaryOperator& comparison, bool truth) const;
  /// As `of`, but a pointer gives its presence.
  [[nodiscard]] std::optional<api::Amount> ofOperand(const clang::Expr& expression) const;

  clang::ASTContext& context_;
  const api::Function& function_;
  llvm::DenseSet<const clang::VarDecl*> changed_;
  llvm::DenseMap<const clang::VarDecl*, api::Amount> values_;
  llvm::DenseMap<const clang::VarDecl*, api::Amount> presences_;
};

}  // namespace sunda::read
