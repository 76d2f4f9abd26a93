#include "read/error_log.hpp"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <fmt/format.h>

#include <utility>

namespace sunda::read {
namespace {

constexpr std::size_t errorsShown = 5;

std::string placeOf(const clang::Diagnostic& diagnostic, clang::SourceLocation location) {
  if (!diagnostic.hasSourceManager() || location.isInvalid()) return {};
  const clang::SourceManager& sources = diagnostic.getSourceManager();
  location = sources.getExpansionLoc(location);
  const clang::FileID file = sources.getFileID(location);
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  if (!entry || file == sources.getMainFileID()) return {};
  return fmt::format("{}:{}", entry->getName().str(), sources.getSpellingLineNumber(location));
}

}  // namespace

void ErrorLog::HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) {
  if (level == clang::DiagnosticsEngine::Note && !errors_.empty() && errors_.back().place.empty()) {
    // An unclosed brace is noticed after the header's end; only the note knows where it opened.
    errors_.back().place = placeOf(diagnostic, diagnostic.getLocation());
  }
  if (level < clang::DiagnosticsEngine::Error) return;

  llvm::SmallString<256> message;
  diagnostic.FormatDiagnostic(message);
  errors_.push_back({.place = placeOf(diagnostic, diagnostic.getLocation()),
                     .message = message.str().str(),
                     .isMissingFile = diagnostic.getID() == clang::diag::err_pp_file_not_found,
                     .isUnknownType = diagnostic.getID() == clang::diag::err_unknown_typename});
  if (sema_ == nullptr || sema_->CodeSynthesisContexts.empty()) return;
  errors_.back().origin = placeOf(diagnostic, sema_->CodeSynthesisContexts.front().PointOfInstantiation);
  for (const auto& context : sema_->CodeSynthesisContexts) {
    if (context.Kind == clang::Sema::CodeSynthesisContext::TemplateInstantiation && context.Entity != nullptr) {
      failures_.try_emplace(context.Entity->getCanonicalDecl(), errors_.back().message);
    }
  }
}

std::vector<Error> ErrorLog::take() { return std::exchange(errors_, {}); }

const std::string* ErrorLog::failureOf(const clang::Decl& instance) const {
  const auto found = failures_.find(instance.getCanonicalDecl());
  return found == failures_.end() ? nullptr : &found->second;
}

std::string listErrors(const std::vector<Error>& errors) {
  std::string text;
  for (const Error& error : llvm::ArrayRef(errors).take_front(errorsShown)) {
    text += error.place.empty() ? error.message : error.place + ": " + error.message;
    text += error.origin.empty() ? "\n" : " (instantiated from " + error.origin + ")\n";
  }
  if (errors.size() > errorsShown) text += "(more errors follow)\n";
  return text;
}

}  // namespace sunda::read
