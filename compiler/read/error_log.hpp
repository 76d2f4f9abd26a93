#pragma once

#include <clang/Basic/Diagnostic.h>
#include <llvm/ADT/DenseMap.h>

#include <string>
#include <vector>

namespace clang {
class Decl;
class Sema;
}  // namespace clang

namespace sunda::read {

struct Error {
  std::string place;  ///< `file:line`; empty for an error in the flags, or in text that Sunda wrote.
  std::string message;
  std::string origin;  ///< Where the template that it is in was used.
  bool isMissingFile = false;
  bool isUnknownType = false;
};

/// Collects Clang's errors instead of printing them.
class ErrorLog : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;

  /// From now on, blames each error on the instances that `sema` is making at the time.
  void watch(const clang::Sema& sema) { sema_ = &sema; }
  /// The errors since the last call.
  std::vector<Error> take();
  /// Why an instance is broken, or null. Clang says so only once, and afterwards lets it pass for a sound one.
  [[nodiscard]] const std::string* failureOf(const clang::Decl& instance) const;

 private:
  const clang::Sema* sema_ = nullptr;
  std::vector<Error> errors_;
  llvm::DenseMap<const clang::Decl*, std::string> failures_;
};

/// The first few errors, one to a line.
std::string listErrors(const std::vector<Error>& errors);

}  // namespace sunda::read
