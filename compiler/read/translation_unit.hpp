#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Token.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "read/error_log.hpp"
#include "support/file_log.hpp"

namespace clang {
class CompilerInstance;
class FrontendAction;
class Parser;
class Preprocessor;
}  // namespace clang

namespace sunda::read {

/// One `#include` that found its file, whether or not a guard then skipped it.
struct Inclusion {
  clang::FileID from;
  clang::FileEntryRef file;
  std::string spelling;
  bool isAngled = false;
  bool isSystem = false;
};

enum class Language : std::uint8_t { Cpp, C };

/// Parsed headers, with the parser kept alive so that more text can be parsed in their scope.
class TranslationUnit {
 public:
  using TokenWatcher = std::function<void(const clang::Token&)>;

  /// Throws InputError if the flags are wrong. Errors in the text are left in `errors()`.
  TranslationUnit(const std::vector<std::string>& command, const std::string& text, Language language = Language::Cpp,
                  const TokenWatcher& watcher = {});
  TranslationUnit(const TranslationUnit&) = delete;
  TranslationUnit& operator=(const TranslationUnit&) = delete;
  ~TranslationUnit();

  [[nodiscard]] clang::ASTContext& context() const;
  [[nodiscard]] clang::SourceManager& sources() const;
  [[nodiscard]] clang::Preprocessor& preprocessor() const;
  [[nodiscard]] clang::Sema& sema() const;
  [[nodiscard]] const ErrorLog& log() const { return log_; }
  [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }
  [[nodiscard]] const std::vector<Inclusion>& inclusions() const { return inclusions_; }
  /// Every file that was read, or looked for in vain.
  [[nodiscard]] std::vector<std::string> filesSought() const { return files_->paths(); }
  /// A place after all the headers.
  [[nodiscard]] clang::SourceLocation end() const;

  /// Runs `action` and returns the first error that Clang raised in it. The unit stays usable.
  std::optional<std::string> trap(llvm::function_ref<void()> action);

  /// These return nothing, and may set `error`, unless the whole text is one such construct.
  clang::Expr* parseExpression(const std::string& text, std::string& error);
  clang::QualType parseType(const std::string& text, std::string& error);
  std::optional<clang::TemplateArgumentListInfo> parseTemplateArguments(const std::string& text, std::string& error);
  /// Parses more declarations, or `#include` lines, after the headers. Returns whether they had no error.
  bool append(const std::string& text);

 private:
  void configure(const std::vector<std::string>& command, const std::string& text, Language language);
  std::vector<clang::Token> expand(const std::string& text);
  void push(std::vector<clang::Token> tokens, bool expandsMacros);
  [[nodiscard]] bool isLast(const clang::Token& token) const;
  bool parse(const std::string& text, std::string& error, llvm::function_ref<void()> production);

  ErrorLog log_;
  llvm::IntrusiveRefCntPtr<FileLog> files_ = llvm::makeIntrusiveRefCnt<FileLog>();
  std::vector<Error> errors_;
  std::vector<Inclusion> inclusions_;
  std::unique_ptr<clang::CompilerInstance> compiler_;
  std::unique_ptr<clang::FrontendAction> action_;
  std::unique_ptr<clang::Parser> parser_;
};

}  // namespace sunda::read
