#include "read/headers.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "read/roots.hpp"
#include "support/error.hpp"

// Parses the headers as C++, and adapts those that were written for C. Given this `list.h`:
//
//   struct node* insert(struct node* list, struct node* new);
//
// the first parse fails at `new`. The header does parse as C, so the reader and every thunk include it like this:
//
//   #define new new_
//   extern "C" {
//   #include <list.h>
//   }
//   #undef new
//
// A header that parses as C++ is wrapped too, if the libraries define its functions only under their C names.
namespace sunda::read {
namespace {

/// Words that C code may use as names. They are renamed with a trailing underscore.
constexpr auto cppOnlyKeywords = std::to_array<std::string_view>(
    {"catch",    "class",    "concept",   "consteval", "constinit", "decltype", "delete",   "explicit",  "export",
     "friend",   "mutable",  "namespace", "new",       "noexcept",  "operator", "private",  "protected", "public",
     "requires", "template", "this",      "throw",     "try",       "typeid",   "typename", "using",     "virtual"});

/// How to include the headers so that C++ understands those written in C.
struct Adaptation {
  std::vector<std::string> prerequisites;  ///< What they use without including it.
  std::set<std::size_t> cHeaders;          ///< Indices of those to wrap in `extern "C"`.
  std::map<std::string, std::string> replacements;
  /// What they include from elsewhere, which must not see the replacements.
  std::vector<std::string> dependencies;
};

std::string includeLine(const std::string& header) {
  const bool isQuoted = std::filesystem::path(header).is_absolute() && header.find('"') == std::string::npos;
  return isQuoted ? fmt::format("#include \"{}\"\n", header) : fmt::format("#include <{}>\n", header);
}

std::string includeText(const Request& request, const Adaptation& adaptation) {
  std::string text;
  for (const std::string& prerequisite : adaptation.prerequisites) text += includeLine(prerequisite);
  for (const std::string& dependency : adaptation.dependencies) text += includeLine(dependency);
  for (const auto& [index, header] : llvm::enumerate(request.headers)) {
    if (!adaptation.cHeaders.contains(index)) {
      text += includeLine(header);
      continue;
    }
    for (const auto& [word, meaning] : adaptation.replacements) text += fmt::format("#define {} {}\n", word, meaning);
    text += "extern \"C\" {\n" + includeLine(header) + "}\n";
    for (const auto& [word, meaning] : adaptation.replacements) text += fmt::format("#undef {}\n", word);
  }
  for (const std::string& header : request.extraHeaders) text += includeLine(header);
  return text;
}

std::optional<std::string> cppReplacement(llvm::StringRef word) {
  if (word == "restrict") return "__restrict";
  if (word == "_Bool") return "bool";
  if (word == "register") return "";
  if (llvm::is_contained(cppOnlyKeywords, std::string_view(word))) return word.str() + "_";
  return std::nullopt;
}

/// If the header is valid C, adds what C++ needs to read it.
void adaptIfC(const Request& request, std::size_t index, Adaptation& adaptation) {
  struct Use {
    clang::SourceLocation location;
    std::string word;
    std::string replacement;
  };
  std::vector<Use> uses;
  // A C header may count on earlier ones.
  std::string text;
  for (const std::string& prerequisite : adaptation.prerequisites) text += includeLine(prerequisite);
  for (const std::size_t earlier : adaptation.cHeaders) text += includeLine(request.headers[earlier]);
  const TranslationUnit unit(request.command, text + includeLine(request.headers[index]), Language::C,
                             [&](const clang::Token& token) {
                               if (token.isAnnotation() || token.getIdentifierInfo() == nullptr) return;
                               const llvm::StringRef word = token.getIdentifierInfo()->getName();
                               if (auto replacement = cppReplacement(word)) {
                                 uses.push_back({token.getLocation(), word.str(), std::move(*replacement)});
                               }
                             });
  if (!unit.errors().empty()) return;

  adaptation.cHeaders.insert(index);
  const Roots roots(unit, adaptation.cHeaders.size(), 0);
  for (const Use& use : uses) {
    if (roots.contains(use.location) || !unit.sources().isInSystemHeader(use.location)) {
      adaptation.replacements.try_emplace(use.word, use.replacement);
    }
  }
  for (const Inclusion& inclusion : unit.inclusions()) {
    const clang::SourceLocation from = unit.sources().getLocForStartOfFile(inclusion.from);
    const bool isInLibrary = roots.contains(from) || (inclusion.from != unit.sources().getMainFileID() &&
                                                      !unit.sources().isInSystemHeader(from));
    if (isInLibrary && inclusion.isSystem && !roots.contains(inclusion.file.getFileEntry()) &&
        !llvm::is_contained(adaptation.dependencies, inclusion.spelling)) {
      adaptation.dependencies.push_back(inclusion.spelling);
    }
  }
}

/// The headers whose functions the libraries define under their plain names, and never under their C++ names.
std::set<std::size_t> headersWithCSymbols(const Request& request, const TranslationUnit& unit) {
  if (!request.isDefined) return {};
  const Roots roots(unit, request.headers.size(), request.extraHeaders.size());
  clang::ASTNameGenerator symbols(unit.context());
  std::set<std::size_t> plain;
  std::set<std::size_t> mangled;
  for (const clang::Decl* declaration : unit.context().getTranslationUnitDecl()->decls()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function == nullptr || function->getIdentifier() == nullptr || function->isCXXClassMember() ||
        function->isTemplated() || function->isExternC() || function->isDefined() ||
        function->hasAttr<clang::AsmLabelAttr>()) {
      continue;
    }
    const std::optional<std::size_t> header = roots.headerOf(function->getLocation());
    if (!header || *header >= request.headers.size()) continue;
    if (request.isDefined(symbols.getName(function))) {
      mangled.insert(*header);
    } else if (request.isDefined(function->getName())) {
      plain.insert(*header);
    }
  }
  std::erase_if(plain, [&](std::size_t header) { return mangled.contains(header); });
  return plain;
}

ParsedHeaders parse(const Request& request, const Adaptation& adaptation) {
  std::string text = includeText(request, adaptation);
  auto unit = std::make_unique<TranslationUnit>(request.command, text);
  return {.unit = std::move(unit), .includes = std::move(text)};
}

[[noreturn]] void reject(const std::vector<Error>& errors, bool isC) {
  const Error& first = errors.front();
  const char* fix =
      "Fix the header, or pass the -I, -D or --std flags that it needs. If it relies on another header, "
      "name that one first.";
  if (first.isMissingFile) {
    fix = first.place.empty() ? "Check the header's path, or name its folder with -I or its library with --pkg-config."
                              : "Name the folder that holds it with -I, or its library with --pkg-config.";
  } else if (isC) {
    fix =
        "The header is valid C, but Sunda reads it as C++. Change these lines, or hide them with #ifndef __cplusplus.";
  }
  throw InputError(listErrors(errors) + fix);
}

/// For headers that do not compile as they are.
ParsedHeaders parseAsC(const Request& request, const std::vector<Error>& errors, Adaptation adaptation) {
  if (errors.front().isMissingFile) reject(errors, /*isC=*/false);
  for (std::size_t index = 0; index < request.headers.size(); ++index) {
    const std::filesystem::path extension = std::filesystem::path(request.headers[index]).extension();
    if (extension == ".h") adaptIfC(request, index, adaptation);
  }
  const bool isC = adaptation.cHeaders.size() == request.headers.size() && request.extraHeaders.empty();
  if (adaptation.replacements.empty()) reject(errors, isC);
  ParsedHeaders adapted = parse(request, adaptation);
  if (!adapted.unit->errors().empty()) reject(adapted.unit->errors(), isC);
  return adapted;
}

}  // namespace

ParsedHeaders parseHeaders(const Request& request) {
  ParsedHeaders parsed = parse(request, {});
  Adaptation adaptation;
  if (!parsed.unit->errors().empty() && parsed.unit->errors().front().isUnknownType) {
    // Some C headers leave it to their users to include these first, as jpeglib.h does.
    adaptation.prerequisites = {"stdarg.h", "stddef.h", "stdint.h", "stdio.h"};
    parsed = parse(request, adaptation);
  }
  if (!parsed.unit->errors().empty()) return parseAsC(request, parsed.unit->errors(), adaptation);

  adaptation.cHeaders = headersWithCSymbols(request, *parsed.unit);
  if (adaptation.cHeaders.empty()) return parsed;
  ParsedHeaders wrapped = parse(request, adaptation);
  // A C++ header can declare a function that happens to share a C function's name.
  return wrapped.unit->errors().empty() ? std::move(wrapped) : std::move(parsed);
}

}  // namespace sunda::read
