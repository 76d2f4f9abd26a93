#include "read/prelude.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

#include <span>

namespace sunda::read {
namespace {

/// How many `#include` lines a file has before anything else but its guard.
std::size_t countLeadingIncludes(const TranslationUnit& unit, clang::FileEntryRef file) {
  clang::Preprocessor& preprocessor = unit.preprocessor();
  const clang::FileID id = unit.sources().translateFile(file);
  const clang::IdentifierInfo* guard =
      preprocessor.getHeaderSearchInfo().getFileInfo(file).getControllingMacro(nullptr);
  clang::Lexer lexer(id, unit.sources().getBufferOrFake(id), unit.sources(), preprocessor.getLangOpts());

  std::size_t count = 0;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.is(clang::tok::hash);) {
    std::vector<llvm::StringRef> words;
    for (lexer.LexFromRawLexer(token); !token.isAtStartOfLine() && token.isNot(clang::tok::eof);
         lexer.LexFromRawLexer(token)) {
      words.push_back(token.is(clang::tok::raw_identifier) ? token.getRawIdentifier() : "");
    }
    if (words.size() < 2) break;
    const bool isGuard = words[0] == "pragma" ? words[1] == "once"
                                              : (words[0] == "ifndef" || words[0] == "define") && guard != nullptr &&
                                                    words[1] == guard->getName();
    if (words[0] != "include" && !isGuard) break;
    if (!isGuard) ++count;
  }
  return count;
}

/// Whether it does nothing more when the header includes it again. Some standard headers see to that with no guard.
bool canComeTwice(const TranslationUnit& unit, const Inclusion& inclusion) {
  const bool mayBeStandard = inclusion.isSystem && !llvm::StringRef(inclusion.spelling).contains('/');
  return mayBeStandard || unit.preprocessor().getHeaderSearchInfo().isFileMultipleIncludeGuarded(inclusion.file);
}

}  // namespace

std::string readPrelude(const TranslationUnit& unit, const Roots& roots) {
  const std::vector<Inclusion>& all = unit.inclusions();
  auto next = std::ranges::find(all, unit.sources().getMainFileID(), &Inclusion::from);
  std::string lines;
  // Each turn enters a bound header, which may in turn start with another.
  for (std::size_t left = 1; left > 0 && next != all.end(); --left) {
    if (roots.contains(next->file.getFileEntry())) {
      left = countLeadingIncludes(unit, next->file) + 1;
      const clang::FileID entered = unit.sources().translateFile(next->file);
      if (++next == all.end() || next->from != entered) break;
    } else if (next->isAngled && next->from != unit.sources().getMainFileID() && canComeTwice(unit, *next)) {
      lines += "#include <" + next->spelling + ">\n";
      // Files are numbered as they are entered, so this passes all that the line brings in.
      next = std::find_if(next + 1, all.end(), [&](const Inclusion& each) { return !(next->from < each.from); });
    } else {
      break;
    }
  }
  return next - all.begin() > all.end() - next ? lines : "";
}

}  // namespace sunda::read
