#include "read/comments.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RawCommentList.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <cstdint>

namespace sunda::read {
namespace {

using llvm::StringRef;

enum class Subject : std::uint8_t { Declaration, Enumerator, Macro };

/// A row such as `-------` or `=======`.
bool isRuler(StringRef line) {
  line = line.trim();
  return line.size() >= 4 && line.find_first_not_of("-=*/#~_+") == StringRef::npos;
}

/// Removes the markers from one line. `isInBlock` carries over to the next.
StringRef stripMarkers(StringRef line, bool& isInBlock) {
  const StringRef trimmed = line.ltrim();
  const bool opensBlock = !isInBlock && trimmed.starts_with("/*");
  if (!isInBlock) {
    line = trimmed.drop_front(std::min<std::size_t>(2, trimmed.size()));
    isInBlock = opensBlock;
  }
  const bool isLineComment = !isInBlock;
  const bool isFirstLine = isLineComment || opensBlock;
  if (const std::size_t close = line.rfind("*/"); isInBlock && close != StringRef::npos) {
    line = line.take_front(close).rtrim('*');
    isInBlock = false;
  }
  if (isFirstLine) {
    line = line.ltrim(isLineComment ? '/' : '*');
    line.consume_front("!");
    line.consume_front("<");
  } else if (trimmed.starts_with("*")) {
    line = line.ltrim().ltrim('*');
  }
  return line.rtrim();
}

/// Lines may end with CR LF, or with CR alone.
std::string withLineFeeds(StringRef raw) {
  std::string text;
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (!raw.substr(i).starts_with("\r\n")) text += raw[i] == '\r' ? '\n' : raw[i];
  }
  return text;
}

std::string clean(StringRef raw) {
  std::string text = toUtf8(withLineFeeds(raw));
  std::erase(text, '\0');
  std::vector<StringRef> lines;
  bool isInBlock = false;
  std::size_t indent = StringRef::npos;
  for (const StringRef written : llvm::split(text, '\n')) {
    const bool isBareOpening = !isInBlock && written.ltrim().starts_with("/*");
    StringRef line = stripMarkers(written, isInBlock);
    if (isRuler(line)) continue;
    // Text on a block's opening line says nothing about how the rest is indented.
    if (isBareOpening) line = line.ltrim();
    if (!line.empty() && !isBareOpening) indent = std::min(indent, line.find_first_not_of(" \t"));
    lines.push_back(line);
  }
  for (StringRef& line : lines) line = line.substr(std::min(indent, line.find_first_not_of(" \t")));
  return StringRef(llvm::join(lines, "\n")).trim().str();
}

bool isDocumentation(StringRef raw) {
  return (raw.starts_with("///") && !raw.starts_with("////")) || raw.starts_with("//!") || raw.starts_with("/*!") ||
         (raw.starts_with("/**") && !raw.starts_with("/***"));
}

/// Whether a comment is about what follows it after `gap`.
bool leadsTo(StringRef raw, StringRef gap, Subject subject) {
  if (subject == Subject::Macro) {
    gap = gap.rtrim(" \t");
    gap.consume_back("define");
    gap = gap.rtrim(" \t");
    gap.consume_back("#");
  }
  if (gap.find_first_of(subject == Subject::Enumerator ? ";{}#," : ";{}#") != StringRef::npos) return false;
  if (std::ranges::count(withLineFeeds(gap.take_while(llvm::isSpace)), '\n') <= 1) return true;
  // Across a blank line, an ordinary comment is a section's title or a licence.
  return isDocumentation(raw) &&
         llvm::none_of(std::initializer_list<StringRef>{"@file", "\\file", "@{", "@}", "Copyright"},
                       [&](StringRef word) { return raw.contains(word); });
}

std::string commentAt(const clang::ASTContext& context, clang::SourceRange range, Subject subject) {
  if (range.isInvalid()) return {};
  const clang::SourceManager& sources = context.getSourceManager();
  const auto [file, begin] = sources.getDecomposedExpansionLoc(range.getBegin());
  const auto* comments = context.Comments.getCommentsInFile(file);
  if (comments == nullptr) return {};
  const StringRef buffer = sources.getBufferData(file);

  std::string leading;
  if (const auto next = comments->lower_bound(begin); next != comments->begin()) {
    clang::RawComment* comment = std::prev(next)->second;
    const StringRef raw = comment->getRawText(sources);
    const StringRef gap = buffer.slice(context.Comments.getCommentEndOffset(comment), begin);
    if (!comment->isTrailingComment() && leadsTo(raw, gap, subject)) leading = clean(raw);
  }

  const clang::SourceLocation last = sources.getExpansionRange(range.getEnd()).getEnd();
  const auto [lastFile, lastOffset] = sources.getDecomposedLoc(last);
  const auto after = comments->upper_bound(lastOffset);
  if (lastFile != file || after == comments->end()) return leading;
  const unsigned end = lastOffset + clang::Lexer::MeasureTokenLength(last, sources, context.getLangOpts());
  if (buffer.slice(end, after->first).find_first_not_of(" \t;,") != StringRef::npos) return leading;
  const StringRef raw = after->second->getRawText(sources);
  return leading.empty() || isDocumentation(raw) ? clean(raw) : leading;
}

clang::SourceRange rangeOf(const clang::Decl& declaration) {
  const clang::Decl* written = &declaration;
  if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(written)) {
    if (const clang::CXXRecordDecl* pattern = record->getTemplateInstantiationPattern()) written = pattern;
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(written)) {
    if (const clang::FunctionTemplateDecl* pattern = function->getPrimaryTemplate()) written = pattern;
  }
  if (const clang::TemplateDecl* pattern = written->getDescribedTemplate()) written = pattern;
  return written->getSourceRange();
}

}  // namespace

std::string commentOn(const clang::Decl& declaration) {
  if (declaration.isImplicit()) return {};
  const clang::ASTContext& context = declaration.getASTContext();
  const Subject subject = llvm::isa<clang::EnumConstantDecl>(declaration) ? Subject::Enumerator : Subject::Declaration;
  std::string comment;
  const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration);
  if (tag != nullptr && tag->getDefinition() != nullptr) {
    // A forward declaration's comment is most often "Forward declarations".
    return commentAt(context, rangeOf(*tag->getDefinition()), subject);
  }
  for (const clang::Decl* each = declaration.getMostRecentDecl(); each != nullptr; each = each->getPreviousDecl()) {
    if (std::string earlier = commentAt(context, rangeOf(*each), subject); !earlier.empty()) {
      comment = std::move(earlier);
    }
  }
  return comment;
}

std::string commentOnMacro(const clang::ASTContext& context, clang::SourceRange definition) {
  return commentAt(context, definition, Subject::Macro);
}

std::string toUtf8(StringRef bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (const unsigned char* next = bytes.bytes_begin(); next != bytes.bytes_end();) {
    if (*next < 0x80 || llvm::isLegalUTF8Sequence(next, bytes.bytes_end()) != 0) {
      const unsigned length = llvm::getNumBytesForUTF8(*next);
      text.append(next, next + length);
      next += length;
    } else {
      text += static_cast<char>(0xC0U | (*next >> 6U));
      text += static_cast<char>(0x80U | (*next & 0x3FU));
      ++next;
    }
  }
  return text;
}

}  // namespace sunda::read
