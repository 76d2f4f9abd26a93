#include "read/proposals/advice.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "read/comments.hpp"

namespace sunda::read {
namespace {

/// A `*` in a match is a wildcard, except in an operator's name. Its backslash needs TOML's single quotes.
std::string matchFor(llvm::StringRef name) {
  std::string escaped;
  for (const char each : name) {
    if (each == '*' && !escaped.ends_with("operator") && !escaped.ends_with("operator->")) escaped += '\\';
    escaped += each;
  }
  return fmt::format("{0}{1}{0}", escaped == name && !name.contains('"') ? '"' : '\'', escaped);
}

std::string rule(const std::string& name, const std::vector<std::string>& arguments) {
  return fmt::format("add a [[rule]] to sunda.toml with match = {} and instantiate = [\"{}\"]", matchFor(name),
                     llvm::join(arguments, ", "));
}

}  // namespace

std::string signatureOf(const clang::TemplateDecl& pattern) {
  clang::PrintingPolicy policy = writtenPolicy(pattern.getASTContext());
  policy.TerseOutput = true;
  policy.PolishForDeclaration = true;
  policy.FullyQualifiedName = false;
  std::string text;
  llvm::raw_string_ostream out(text);
  pattern.print(out, policy);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  if (!words.empty() && words.back() == "{}") words.pop_back();
  return toUtf8(llvm::join(words, " "));
}

std::string ruleFor(Catalog& catalog, const std::string& name, const Arguments& arguments) {
  std::vector<std::string> texts;
  for (const clang::TemplateArgument& argument : arguments) {
    const std::string text = catalog.source().argument(argument).value_or("");
    texts.push_back(text.starts_with("::") ? text.substr(2) : text);
  }
  return rule(name, texts);
}

std::string ruleFor(const std::string& name, const clang::TemplateDecl& pattern) {
  std::vector<std::string> texts;
  const clang::TemplateParameterList& parameters = parametersOf(pattern);
  for (unsigned i = 0; i < std::max(1U, countRequired(pattern)) && i < parameters.size(); ++i) {
    const clang::NamedDecl& parameter = *parameters.getParam(i);
    const bool isNamed = parameter.getIdentifier() != nullptr && !parameter.isImplicit();
    texts.push_back((isNamed ? parameter.getName().str() : fmt::format("T{}", i + 1)) +
                    (parameter.isParameterPack() ? "..." : ""));
  }
  return rule(name, texts) + ", with your own arguments in place of those names";
}

}  // namespace sunda::read
