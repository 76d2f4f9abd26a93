#include "read/translation_unit.hpp"

#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>

#include "support/error.hpp"

namespace sunda::read {
namespace {

constexpr const char* mainFile = "/sunda-headers";
/// A function template's name takes any argument list unchecked, which is the way to have one parsed by itself.
constexpr const char* argumentHolder = "sundaTemplateArguments";

constexpr std::size_t spareEnds = 8;

class InclusionRecorder : public clang::PPCallbacks {
 public:
  InclusionRecorder(const clang::SourceManager& sources, std::vector<Inclusion>& inclusions)
      : sources_(sources), inclusions_(inclusions) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*directive*/, llvm::StringRef spelling,
                          bool isAngled, clang::CharSourceRange /*range*/, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*searchPath*/, llvm::StringRef /*relativePath*/,
                          const clang::Module* /*module*/, bool /*isImported*/,
                          clang::SrcMgr::CharacteristicKind kind) override {
    if (file)
      inclusions_.push_back({sources_.getFileID(hash), *file, spelling.str(), isAngled, clang::SrcMgr::isSystem(kind)});
  }

 private:
  const clang::SourceManager& sources_;
  std::vector<Inclusion>& inclusions_;
};

/// Whether the parser can be given these tokens without its error recovery declaring or swallowing anything.
bool isSelfContained(const std::vector<clang::Token>& tokens) {
  std::vector<clang::tok::TokenKind> closers;
  for (const clang::Token& token : tokens) {
    if (token.isAnnotation() || token.isOneOf(clang::tok::semi, clang::tok::unknown)) return false;
    if (token.is(clang::tok::l_paren)) closers.push_back(clang::tok::r_paren);
    if (token.is(clang::tok::l_square)) closers.push_back(clang::tok::r_square);
    if (token.is(clang::tok::l_brace)) closers.push_back(clang::tok::r_brace);
    if (token.isOneOf(clang::tok::r_paren, clang::tok::r_square, clang::tok::r_brace)) {
      if (closers.empty() || token.isNot(closers.back())) return false;
      closers.pop_back();
    }
  }
  return closers.empty() && !tokens.empty();
}

}  // namespace

TranslationUnit::TranslationUnit(const std::vector<std::string>& command, const std::string& text, Language language,
                                 const TokenWatcher& watcher) {
  configure(command, text, language);
  action_ = std::make_unique<clang::SyntaxOnlyAction>();
  if (!compiler_->createTarget() || !action_->BeginSourceFile(*compiler_, compiler_->getFrontendOpts().Inputs[0])) {
    throw InputError(listErrors(log_.take()) + "Check the compiler flags.");
  }
  // Keeps the lexer and the global scope after the end of the file.
  preprocessor().enableIncrementalProcessing();
  preprocessor().addPPCallbacks(std::make_unique<InclusionRecorder>(sources(), inclusions_));
  if (watcher) preprocessor().setTokenWatcher(watcher);
  compiler_->createSema(clang::TU_Complete, nullptr);
  log_.watch(sema());

  parser_ = std::make_unique<clang::Parser>(preprocessor(), sema(), /*SkipFunctionBodies=*/false);
  preprocessor().EnterMainSourceFile();
  parser_->Initialize();
  clang::Parser::DeclGroupPtrTy declarations;
  auto importState = clang::Sema::ModuleImportState::FirstDecl;
  bool isAtEnd = parser_->ParseFirstTopLevelDecl(declarations, importState);
  while (!isAtEnd) isAtEnd = parser_->ParseTopLevelDecl(declarations, importState);
  errors_ = log_.take();
}

TranslationUnit::~TranslationUnit() {
  parser_.reset();
  action_->EndSourceFile();
}

void TranslationUnit::configure(const std::vector<std::string>& command, const std::string& text, Language language) {
  const bool isCpp = language == Language::Cpp;
  std::vector<const char*> arguments;
  for (const std::string& argument : command) {
    if (isCpp || !argument.starts_with("-std=")) arguments.push_back(argument.c_str());
  }
  arguments.insert(arguments.end(), {"-fsyntax-only", "-w", "-fno-spell-checking", "-fparse-all-comments",
                                     "-fretain-comments-from-system-headers", "-x", isCpp ? "c++" : "c", mainFile});

  clang::DiagnosticOptions driverOptions;
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), driverOptions, &log_,
                                                             /*ShouldOwnClient=*/false);
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments, options);
  if (const std::vector<Error> errors = log_.take(); !invocation || !errors.empty()) {
    throw InputError(listErrors(errors) + "Check the compiler flags.");
  }

  const std::string prologue = isCpp ? std::string("template <class...> void ") + argumentHolder + "();\n" : "";
  invocation->getPreprocessorOpts().addRemappedFile(
      mainFile, llvm::MemoryBuffer::getMemBufferCopy(prologue + text, mainFile).release());
  invocation->getFrontendOpts().DisableFree = false;
  compiler_ = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler_->createVirtualFileSystem(files_);
  compiler_->createDiagnostics(&log_, /*ShouldOwnClient=*/false);
}

clang::ASTContext& TranslationUnit::context() const { return compiler_->getASTContext(); }
clang::SourceManager& TranslationUnit::sources() const { return compiler_->getSourceManager(); }
clang::Preprocessor& TranslationUnit::preprocessor() const { return compiler_->getPreprocessor(); }
clang::Sema& TranslationUnit::sema() const { return compiler_->getSema(); }
clang::SourceLocation TranslationUnit::end() const { return sources().getLocForEndOfFile(sources().getMainFileID()); }

std::optional<std::string> TranslationUnit::trap(llvm::function_ref<void()> action) {
  action();
  std::vector<Error> errors = log_.take();
  if (errors.empty()) return std::nullopt;
  // After a fatal error Clang would instantiate nothing more, and say nothing more.
  compiler_->getDiagnostics().Reset(/*soft=*/true);
  return std::move(errors.front().message);
}

void TranslationUnit::push(std::vector<clang::Token> tokens, bool expandsMacros) {
  clang::Token last{};
  last.startToken();
  last.setKind(clang::tok::eof);
  last.setLocation(end());
  // Recovering from an error, the parser may look or step past the first end.
  tokens.insert(tokens.end(), spareEnds, last);
  last.setEofData(this);
  tokens.push_back(last);
  // The preprocessor looks at a stream once more after its last token, so the tokens must outlive this call.
  const llvm::ArrayRef<clang::Token> kept = llvm::ArrayRef(tokens).copy(preprocessor().getPreprocessorAllocator());
  preprocessor().EnterTokenStream(kept, !expandsMacros, /*IsReinject=*/false);
}

bool TranslationUnit::isLast(const clang::Token& token) const {
  return token.is(clang::tok::eof) && token.getEofData() == this;
}

std::vector<clang::Token> TranslationUnit::expand(const std::string& text) {
  const clang::FileID file =
      sources().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text), clang::SrcMgr::C_User, 0, 0, end());
  clang::Lexer lexer(file, sources().getBufferOrFake(file), sources(), compiler_->getLangOpts());
  std::vector<clang::Token> written;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.is(clang::tok::raw_identifier)) preprocessor().LookUpIdentifierInfo(token);
    written.push_back(token);
  }

  push(std::move(written), /*expandsMacros=*/true);
  std::vector<clang::Token> expanded;
  for (preprocessor().Lex(token); token.isNot(clang::tok::eof); preprocessor().Lex(token)) expanded.push_back(token);
  while (!isLast(token)) preprocessor().Lex(token);
  return expanded;
}

bool TranslationUnit::parse(const std::string& text, std::string& error, llvm::function_ref<void()> production) {
  bool isWhole = false;
  const std::optional<std::string> failure = trap([&] {
    std::vector<clang::Token> tokens = expand(text);
    if (!isSelfContained(tokens)) return;
    push(std::move(tokens), /*expandsMacros=*/false);
    parser_->ConsumeAnyToken();  // The end of the previous text.
    const clang::EnterExpressionEvaluationContext constant(sema(),
                                                           clang::Sema::ExpressionEvaluationContext::ConstantEvaluated);
    production();
    isWhole = parser_->getCurToken().is(clang::tok::eof);
    while (!isLast(parser_->getCurToken())) parser_->ConsumeAnyToken();
  });
  error = failure.value_or(isWhole ? "" : "unexpected or missing tokens");
  return error.empty();
}

bool TranslationUnit::append(const std::string& text) {
  return !trap([&] {
    const clang::FileID file =
        sources().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text), clang::SrcMgr::C_User, 0, 0, end());
    preprocessor().EnterSourceFile(file, nullptr, end());
    parser_->ConsumeAnyToken();  // The end of the previous text.
    clang::Parser::DeclGroupPtrTy declarations;
    auto importState = clang::Sema::ModuleImportState::NotACXX20Module;
    while (!parser_->getCurToken().isOneOf(clang::tok::eof, clang::tok::annot_repl_input_end)) {
      parser_->ParseTopLevelDecl(declarations, importState);
    }
  });
}

clang::Expr* TranslationUnit::parseExpression(const std::string& text, std::string& error) {
  clang::ExprResult result;
  const bool isParsed = parse(text, error, [&] { result = parser_->ParseAssignmentExpression(); });
  return isParsed && result.isUsable() && !result.get()->containsErrors() ? result.get() : nullptr;
}

clang::QualType TranslationUnit::parseType(const std::string& text, std::string& error) {
  clang::TypeResult result;
  const bool isParsed = parse(text, error, [&] { result = parser_->ParseTypeName(); });
  return isParsed && result.isUsable() ? clang::Sema::GetTypeFromParser(result.get()) : clang::QualType();
}

std::optional<clang::TemplateArgumentListInfo> TranslationUnit::parseTemplateArguments(const std::string& text,
                                                                                       std::string& error) {
  const auto* holder = llvm::dyn_cast_or_null<clang::UnresolvedLookupExpr>(
      parseExpression(std::string("::") + argumentHolder + "< " + text + " >", error));
  if (holder == nullptr) return std::nullopt;
  clang::TemplateArgumentListInfo arguments;
  holder->copyTemplateArgumentsInto(arguments);
  return arguments;
}

}  // namespace sunda::read
