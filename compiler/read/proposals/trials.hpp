#pragma once

#include "read/proposals/arguments.hpp"
#include "read/semantics.hpp"

namespace sunda::read {

/// Tries out instances of function templates, so that those which cannot work add no class and no thunk.
/// The judge still has the last word.
class Trials {
 public:
  explicit Trials(TranslationUnit& unit) : unit_(unit) {}

  /// Null if the arguments do not fit the template's signature or constraints.
  const clang::FunctionDecl* declare(const clang::FunctionTemplateDecl& pattern, const Arguments& arguments);
  /// Instantiates the body, and all that it calls.
  Failure define(const clang::FunctionDecl& instance);
  /// Null unless both succeed.
  const clang::FunctionDecl* make(const clang::FunctionTemplateDecl& pattern, const Arguments& arguments);

  /// The statements and expressions of an instance, and of those that it calls, but for those that are paid for.
  [[nodiscard]] unsigned unpaidCode(const clang::FunctionDecl& instance) const;
  void payFor(const clang::FunctionDecl& instance);

  /// How many bodies have been instantiated.
  [[nodiscard]] unsigned count() const { return count_; }

 private:
  Failure earlierFailure(const clang::FunctionDecl& instance);

  TranslationUnit& unit_;
  llvm::DenseSet<const clang::Decl*> sound_;
  llvm::DenseSet<const clang::Decl*> paid_;
  unsigned count_ = 0;
};

/// Null unless the node calls a known function or constructor.
const clang::FunctionDecl* calleeOf(const clang::Stmt& node);

/// Whether the instance's body takes other memory for an object of this class, or the object for bytes.
bool reinterprets(const clang::FunctionDecl& instance, clang::QualType type);

}  // namespace sunda::read
