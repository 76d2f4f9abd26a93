#include "driver/judge/worker/blame.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateInstCallback.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "driver/judge/worker/uses.hpp"
#include "driver/reach.hpp"

namespace sunda::driver {
namespace {

using Work = clang::Sema::CodeSynthesisContext;

/// The declaration that can never be used if this work fails. Failing to substitute into a template breaks none.
const clang::Decl* productOf(const Work& work) {
  switch (work.Kind) {
    case Work::TemplateInstantiation:
    case Work::DefaultFunctionArgumentInstantiation:
    case Work::ExceptionSpecInstantiation:
    case Work::DefiningSynthesizedFunction:
      return work.Entity == nullptr || work.Entity->isTemplated() ? nullptr : work.Entity->getCanonicalDecl();
    default: return nullptr;
  }
}

std::string describe(const clang::Diagnostic& diagnostic) {
  llvm::SmallString<256> message;
  diagnostic.FormatDiagnostic(message);
  if (diagnostic.getLocation().isInvalid() || !diagnostic.hasSourceManager()) return std::string(message);
  const clang::SourceManager& sources = diagnostic.getSourceManager();
  const clang::PresumedLoc place = sources.getPresumedLoc(diagnostic.getLocation());
  // A line of generated code means nothing to the user.
  if (place.isInvalid() || sources.isInMainFile(diagnostic.getLocation())) return std::string(message);
  const llvm::StringRef file = llvm::sys::path::filename(place.getFilename());
  return (message + " (" + file + ":" + llvm::Twine(place.getLine()) + ")").str();
}

}  // namespace

/// Makes the second use of a broken instance as visible as the first.
class Blame::ReuseWatcher : public clang::TemplateInstantiationCallback {
 public:
  explicit ReuseWatcher(Blame& blame) : blame_(blame) {}

  /// Code that needs a broken class often leaves no trace of that in the AST, so it is caught in the act.
  void atTemplateBegin(const clang::Sema& /*sema*/, const Work& work) override {
    if (work.Kind != Work::Memoization || work.Entity == nullptr || blame_.brokenDeclarations_.empty()) return;
    const auto broken = blame_.brokenDeclarations_.find(work.Entity->getCanonicalDecl());
    if (broken != blame_.brokenDeclarations_.end()) blame_.blameCurrentWork(work.PointOfInstantiation, broken->second);
  }

  /// Clang drops calls to a function that it has marked invalid, so without the mark they can be traced.
  void atTemplateEnd(const clang::Sema& /*sema*/, const Work& work) override {
    auto* function = llvm::dyn_cast_if_present<clang::FunctionDecl>(work.Entity);
    if (function != nullptr && blame_.brokenDeclarations_.contains(productOf(work))) function->setInvalidDecl(false);
  }

  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}

 private:
  Blame& blame_;
};

void Blame::watch(clang::Sema& sema) {
  sema_ = &sema;
  sema.TemplateInstCallbacks.push_back(std::make_unique<ReuseWatcher>(*this));
}

void Blame::spreadToThunks(const std::vector<Part>& parts) {
  if (brokenDeclarations_.empty()) return;
  clang::ASTContext& ast = sema_->getASTContext();
  std::vector<const clang::Decl*> thunks;
  std::vector<std::size_t> thunkParts;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto found = ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(parts[part].symbol));
    if (found.empty()) continue;
    thunks.push_back(found.front()->getCanonicalDecl());
    thunkParts.push_back(part);
  }
  const auto isBroken = [&](const clang::Decl* declaration) { return brokenDeclarations_.contains(declaration); };
  const auto faults = findReachedFaults(thunks, declarationsUsedBy, isBroken);
  for (const auto [thunk, part] : llvm::zip(thunks, thunkParts)) {
    if (const auto fault = faults.find(thunk); fault != faults.end()) {
      errorsByPart_.emplace(part, brokenDeclarations_.at(fault->second));
    }
  }
}

void Blame::HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) {
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  if (level < clang::DiagnosticsEngine::Error) return;
  const std::string error = describe(diagnostic);
  if (firstError_.empty()) firstError_ = error;
  if (sema_ != nullptr) blameCurrentWork(diagnostic.getLocation(), error);
}

void Blame::blameCurrentWork(clang::SourceLocation location, const std::string& error) {
  const auto& stack = sema_->CodeSynthesisContexts;
  for (const Work& work : stack) {
    if (const clang::Decl* product = productOf(work)) brokenDeclarations_.emplace(product, error);
  }
  // The outermost place asked for all the rest. A template in a snippet may well suit its other users.
  if (const auto part = partAt(stack.empty() ? location : stack.front().PointOfInstantiation)) {
    errorsByPart_.emplace(*part, error);
  }
}

std::optional<std::size_t> Blame::partAt(clang::SourceLocation location) const {
  const clang::SourceManager& sources = sema_->getSourceManager();
  while (location.isValid() && !sources.isLoadedSourceLocation(sources.getExpansionLoc(location))) {
    const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
    if (file == sources.getMainFileID()) {
      const auto end = std::ranges::upper_bound(partEnds_, offset);
      if (end == partEnds_.end()) break;
      return end - partEnds_.begin();
    }
    location = sources.getIncludeLoc(file);
  }
  return std::nullopt;
}

}  // namespace sunda::driver
