#include "emit/javadoc.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

namespace sunda::emit {
namespace {

using llvm::StringRef;
using Lines = std::vector<std::string>;

/// Entities stand in for whatever javac, Javadoc or a browser would act on.
std::string escaped(StringRef text) {
  std::string html;
  char previous = '*';
  for (const char c : text) {
    if (c == '&') {
      html += "&amp;";
    } else if (c == '<' || c == '>') {
      html += c == '<' ? "&lt;" : "&gt;";
    } else if (c == '@' || c == '\\' || c == '`' || (c == '/' && previous == '*') ||
               (c == '*' && html.empty())) {
      html += "&#" + std::to_string(c) + ";";
    } else if (c != '\r') {
      html += c != '\t' && static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    previous = c;
  }
  return html;
}

/// Takes a Doxygen command, written with `@` or `\`, from the start of a line.
bool consumeCommand(StringRef& line, StringRef command) {
  const StringRef text = line.ltrim();
  if (!(text.starts_with("@") || text.starts_with("\\")) ||
      text.drop_front().take_while(llvm::isAlpha) != command)
    return false;
  line = text.drop_front(1 + command.size());
  if (line.starts_with("[") || line.starts_with("{"))
    line = line.drop_until([](char c) { return c == ']' || c == '}'; }).substr(1);
  line = line.ltrim();
  return true;
}

/// Sorts a comment's lines into paragraphs, code and tags.
class Converter {
 public:
  explicit Converter(const binding::Method* method) : method_(method) {}

  void read(StringRef comment) {
    for (StringRef line : llvm::split(comment, '\n')) readLine(line.rtrim());
    closeCode();
  }

  Lines text;
  Lines tags;

 private:
  void readLine(StringRef line) {
    if (consumeCommand(line, "code") || consumeCommand(line, "verbatim")) {
      isFenced_ = true;
    } else if (consumeCommand(line, "endcode") || consumeCommand(line, "endverbatim")) {
      isFenced_ = false;
      closeCode();
    } else if (isFenced_ || (line.starts_with("  ") && (isAtBreak_ || isInCode_))) {
      // Javadoc warns of a block that holds nothing.
      if (line.empty() && !isInCode_) return;
      if (!std::exchange(isInCode_, true)) text.emplace_back("<pre>");
      text.push_back(escaped(line));
    } else if (line.empty()) {
      closeCode();
      isAtBreak_ = true;
      target_ = &text;
    } else {
      closeCode();
      readProse(line);
    }
  }

  void readProse(StringRef line) {
    std::string opening = isAtBreak_ && !text.empty() ? "<p>" : "";
    if (method_ != nullptr && consumeCommand(line, "param")) {
      const StringRef name = line.take_until(llvm::isSpace);
      const auto isIt = [&](const binding::Parameter& parameter) {
        return parameter.name == name || parameter.name == "_" + name.str();
      };
      const auto parameter = std::ranges::find_if(method_->parameters, isIt);
      // This overload may leave the parameter out.
      target_ = parameter == method_->parameters.end() ? &dropped_ : &tags;
      opening = target_ == &tags ? tagOnce("@param " + parameter->name) : "";
      line = line.drop_front(name.size());
    } else if (hasResult() && (consumeCommand(line, "return") || consumeCommand(line, "returns"))) {
      target_ = &tags;
      opening = tagOnce("@return");
    } else if (consumeCommand(line, "brief") && line.empty()) {
      return;
    }
    target_->push_back(opening + escaped(line.ltrim()));
    isAtBreak_ = false;
  }

  /// Javadoc warns of a repeated tag, so that one is shown as text.
  std::string tagOnce(const std::string& tag) {
    return (usedTags_.insert(tag).second ? tag : escaped(tag)) + " ";
  }

  [[nodiscard]] bool hasResult() const {
    return method_ != nullptr && !method_->isConstructor() && !method_->result.isVoid();
  }

  void closeCode() {
    if (!std::exchange(isInCode_, false)) return;
    text.emplace_back("</pre>");
    isAtBreak_ = true;
  }

  const binding::Method* method_;
  std::set<std::string> usedTags_;
  Lines dropped_;
  Lines* target_ = &text;
  bool isAtBreak_ = false;
  bool isFenced_ = false;
  bool isInCode_ = false;
};

}  // namespace

Lines javadoc(const binding::Doc& doc, const binding::Method* method) {
  Converter converter(method);
  converter.read(doc.comment);
  Lines& text = converter.text;
  const auto addParagraph = [&](const std::string& html) {
    text.push_back((text.empty() ? "" : "<p>") + html);
  };
  if (!doc.note.empty()) addParagraph(std::string(doc.note));
  if (!doc.platforms.empty()) addParagraph("Only on " + llvm::join(doc.platforms, " and ") + ".");
  if (!doc.cpp.empty()) addParagraph("C++: <code>" + escaped(doc.cpp) + "</code>");
  if (!doc.contract.empty()) {
    text.emplace_back("<ul>");
    for (const api::Clause& clause : doc.contract) {
      text.push_back("<li><code>" + escaped(clause.subject) + "</code> " + escaped(clause.fact) +
                     " (" + std::string(api::nameOf(clause.evidence)) + ").");
    }
    text.emplace_back("</ul>");
  }
  text.insert(text.end(), converter.tags.begin(), converter.tags.end());
  if (text.empty()) return {};
  if (text.size() == 1) return {"/** " + text.front() + " */"};
  Lines lines{"/**"};
  for (const std::string& line : text) lines.push_back(line.empty() ? " *" : " * " + line);
  lines.emplace_back(" */");
  return lines;
}

}  // namespace sunda::emit
