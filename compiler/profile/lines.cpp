// A preset hides lines from JavaCPP's parser in two ways: by `lines` on a header, and by skipping one use of a macro,
// as in `DEFINE_API(long double)`. Clang reads them all the same, and what they declare is then left out.
// A macro may also give the next function its Java name, as `EXPORT_AS(sumAll) int sum();` does.

#include <llvm/ADT/StringExtras.h>

#include <regex>
#include <set>

#include "config/pattern.hpp"
#include "config/values.hpp"
#include "profile/members.hpp"
#include "support/files.hpp"

namespace sunda::profile {
namespace {

using Lines = std::set<std::pair<std::string, unsigned>>;

void forEachLine(const Resolution& resolution, const std::vector<std::string>& headers,
                 const std::function<void(const api::Location&, llvm::StringRef)>& visit) {
  for (const std::string& file : resolution.api.files) {
    if (llvm::none_of(headers, [&](const std::string& header) { return config::isHeader(file, header); })) continue;
    const std::string text = tryReadFile(file).value_or("");
    api::Location location{resolvePath({}, file)};
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      ++location.line;
      visit(location, line.rtrim('\r'));
    }
  }
}

const std::vector<std::string>& boundHeadersOf(const Resolution& resolution) {
  return resolution.input.boundHeaders.empty() ? resolution.config.headers : resolution.input.boundHeaders;
}

/// With `skip`, the lines from each first pattern to its second are left out. Without it, all others are.
void addByPatterns(Entry& entry, const Resolution& resolution, Lines& excluded) {
  const std::vector<std::regex> patterns(entry.rule.lines.begin(), entry.rule.lines.end());
  std::optional<std::size_t> open;
  forEachLine(resolution, {entry.key.text}, [&](const api::Location& location, llvm::StringRef line) {
    entry.isResolved = true;
    const auto matches = [&](std::size_t i) { return std::regex_match(line.begin(), line.end(), patterns[i]); };
    for (std::size_t i = 0; !open && i < patterns.size(); i += 2) {
      if (matches(i)) open = i;
    }
    if (open.has_value() == entry.rule.skip.value_or(false)) excluded.emplace(location.file, location.line);
    if (open && *open + 1 < patterns.size() && matches(*open + 1)) open.reset();
  });
}

void addByMacroUse(Entry& entry, const Resolution& resolution, Lines& excluded) {
  const std::string use = config::normalised(entry.key.text);
  forEachLine(resolution, boundHeadersOf(resolution), [&](const api::Location& location, llvm::StringRef line) {
    if (!config::normalised(line).starts_with(use)) return;
    excluded.emplace(location.file, location.line);
    entry.isResolved = true;
  });
}

void leaveOut(const Lines& excluded, api::Api& api) {
  const auto isExcluded = [&](const auto& declaration) {
    return excluded.contains({declaration.location.file, declaration.location.line});
  };
  const auto erase = [&](auto&... lists) { (std::erase_if(lists, isExcluded), ...); };
  erase(api.functions, api.variables, api.typedefs, api.skips);
  for (api::Enum& enumeration : api.enums) enumeration.isRoot &= !isExcluded(enumeration);
  for (api::Record& record : api.records) {
    // Something else may still use such a class.
    if (isExcluded(record)) {
      record.isRoot = false;
    } else {
      erase(record.functions, record.fields, record.staticFields);
    }
  }
}

/// What the line gives the macro, if it is code that uses it.
std::string argumentOf(const std::string& macro, llvm::StringRef line) {
  line = line.ltrim().split("//").first;
  const std::size_t at = line.find(macro);
  if (at == llvm::StringRef::npos || line.starts_with('#') || line.starts_with('*') || line.starts_with("/*"))
    return "";
  llvm::StringRef rest = line.drop_front(at + macro.size()).ltrim();
  const bool isWholeWord = at == 0 || (!llvm::isAlnum(line[at - 1]) && line[at - 1] != '_');
  return isWholeWord && rest.consume_front("(") ? rest.split(')').first.trim().str() : "";
}

/// The function whose name is on this line or just after it. Its result's type may have a line to itself.
const api::Function* functionAfter(const api::Location& location, const api::Api& api) {
  const api::Function* nearest = nullptr;
  const auto search = [&](const std::vector<api::Function>& functions) {
    for (const api::Function& each : functions) {
      if (each.location.line - location.line > 2 || each.location.file != location.file) continue;
      if (nearest == nullptr || each.location.line < nearest->location.line) nearest = &each;
    }
  };
  search(api.functions);
  for (const api::Record& record : api.records) search(record.functions);
  return nearest;
}

}  // namespace

void resolveNamingMacros(Resolution& resolution) {
  for (Entry& entry : resolution.entries) {
    if (!llvm::is_contained(entry.rule.annotations, "@Name") || !resolution.api.namedMacros.contains(entry.key.text))
      continue;
    entry.isResolved = true;
    forEachLine(resolution, boundHeadersOf(resolution), [&](const api::Location& location, llvm::StringRef line) {
      const std::string name = argumentOf(entry.key.text, line);
      const api::Function* function =
          config::checkJavaIdentifier(name) ? nullptr : functionAfter(location, resolution.api);
      if (function == nullptr || function->kind == api::Function::Kind::Constructor) return;
      resolution.rules.push_back(
          {.place = entry.rule.place, .match = {patternFor(exactNameOf(*function))}, .rename = name});
    });
  }
}

void resolveLines(Resolution& resolution) {
  Lines excluded;
  for (Entry& entry : resolution.entries) {
    const bool isMacroUse = entry.key.parameters && resolution.api.namedMacros.contains(entry.key.name());
    if (isMacroUse && entry.rule.skip.value_or(false)) addByMacroUse(entry, resolution, excluded);
    if (entry.rule.lines.empty()) continue;
    try {
      addByPatterns(entry, resolution, excluded);
    } catch (const std::regex_error&) {
      entry.isResolved = true;
      resolution.refuse(entry, "linePatterns", "one of them is no regular expression in ECMAScript's syntax.");
    }
  }
  if (!excluded.empty()) leaveOut(excluded, resolution.api);
}

}  // namespace sunda::profile
