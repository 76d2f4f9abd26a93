#pragma once

#include <clang/Basic/Diagnostic.h>

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "driver/judge/protocol.hpp"

namespace clang {
class Decl;
class Sema;
}  // namespace clang

namespace sunda::driver {

/// Hears Clang's errors and works out which parts of the file cause them.
/// Clang reports a broken template instance only to its first user, so the others have to be searched for.
class Blame : public clang::DiagnosticConsumer {
 public:
  /// The offset in the main file at which each part ends.
  explicit Blame(std::vector<std::size_t> partEnds) : partEnds_(std::move(partEnds)) {}

  /// Call this before parsing.
  void watch(clang::Sema& sema);
  /// Call this after parsing, to blame the thunks that use something broken.
  void spreadToThunks(const std::vector<Part>& parts);

  const std::string& firstError() const { return firstError_; }
  const std::map<std::size_t, std::string>& errorsByPart() const { return errorsByPart_; }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;

 private:
  class ReuseWatcher;

  void blameCurrentWork(clang::SourceLocation location, const std::string& error);
  std::optional<std::size_t> partAt(clang::SourceLocation location) const;

  std::vector<std::size_t> partEnds_;
  clang::Sema* sema_ = nullptr;
  std::string firstError_;
  std::map<std::size_t, std::string> errorsByPart_;
  std::unordered_map<const clang::Decl*, std::string> brokenDeclarations_;
};

}  // namespace sunda::driver
