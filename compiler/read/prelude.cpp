#include "read/prelude.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>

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

/// Only these are known to mean the same whether or not the header has begun, and to do nothing more when it includes
/// them again. Another library may test the header's guard, or define a macro that `<cassert>` tests.
bool isStandard(const Inclusion& inclusion) {
  return inclusion.isAngled && inclusion.isSystem &&
         clang::tooling::stdlib::Header::named("<" + inclusion.spelling + ">").has_value();
}

}  // namespace

std::string readPrelude(const TranslationUnit& unit, const Roots& roots) {
  const std::vector<Inclusion>& all = unit.inclusions();
  auto next = std::ranges::find(all, unit.sources().getMainFileID(), &Inclusion::from);
  // The first bound header may start with another.
  clang::FileID header;
  std::size_t leading = 1;
  std::string lines;
  while (leading > 0 && next != all.end() && (header.isInvalid() || next->from == header)) {
    if (roots.contains(next->file.getFileEntry())) {
      header = unit.sources().translateFile(next->file);
      leading = countLeadingIncludes(unit, next->file);
      ++next;
      continue;
    }
    if (header.isInvalid() || !isStandard(*next)) break;
    lines += "#include <" + next->spelling + ">\n";
    --leading;
    // Files are numbered as they are entered, so this passes all that the line brings in.
    next = std::find_if(next + 1, all.end(), [&](const Inclusion& each) { return !(header < each.from); });
  }
  const bool bringsMostFiles = next - all.begin() > all.end() - next;
  return bringsMostFiles ? lines : "";
}

}  // namespace sunda::read
