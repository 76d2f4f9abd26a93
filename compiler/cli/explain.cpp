#include "cli/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>
#include <set>

#include "config/pattern.hpp"
#include "support/error.hpp"
#include "support/nearest.hpp"

namespace sunda::cli {
namespace {

/// `api::Box<int>::get` becomes `api::Box::get`.
std::string withoutTemplateArguments(llvm::StringRef name) {
  const std::size_t operatorAt = std::min(name.rfind("operator"), name.size());
  std::string plain;
  int depth = 0;
  for (const char c : name.take_front(operatorAt)) {
    if (c == '<') ++depth;
    if (depth == 0) plain += c;
    if (c == '>') --depth;
  }
  return plain + name.drop_front(operatorAt).str();
}

/// The C++ name in both forms, then the Java names: `demo.Pen.ink` for `int demo.Pen.ink(int)`.
std::vector<std::string> namesOf(const api::ReportEntry& entry) {
  std::vector<std::string> names = {entry.name, withoutTemplateArguments(entry.name)};
  for (const llvm::StringRef signature : llvm::split(entry.java, "; ")) {
    const llvm::StringRef head = signature.split('(').first.trim();
    if (!head.empty()) names.emplace_back(head.substr(head.rfind(' ') + 1));
  }
  return names;
}

std::string lastPart(llvm::StringRef name) { return name.substr(name.find_last_of(":.") + 1).str(); }

std::string describe(const api::ReportEntry& entry) {
  std::string text = fmt::format("{} {}", entry.kind, entry.name);
  text += entry.location.empty() ? "\n" : fmt::format(" ({})\n", entry.location);
  if (!entry.signature.empty()) text += fmt::format("  C++:      {}\n", entry.signature);
  for (const llvm::StringRef signature : llvm::split(entry.java, "; ")) {
    if (!signature.empty()) text += fmt::format("  Java:     {}\n", signature.str());
  }
  if (!entry.platforms.empty()) text += fmt::format("  Only on:  {}\n", fmt::join(entry.platforms, ", "));
  for (const auto& [platform, reason] : entry.absences) text += fmt::format("  Not on:   {}. {}\n", platform, reason);
  for (const api::Clause& clause : entry.contract) {
    text += fmt::format("  Contract: {} {} ({}{}{})\n", clause.subject, clause.fact, api::nameOf(clause.evidence),
                        clause.rule.empty() ? "" : "; its rule is ", clause.rule);
  }
  if (!entry.reason.empty()) text += fmt::format("  {} {}\n", entry.isBound ? "Note:    " : "Left out:", entry.reason);
  return text;
}

[[noreturn]] void reportUnknown(std::span<const api::ReportEntry> report, std::string_view name) {
  std::map<std::string, std::string> qualifiedNames;
  std::vector<std::string> candidates;
  for (const api::ReportEntry& entry : report) {
    for (const std::string& known : namesOf(entry)) {
      const std::string part = lastPart(withoutTemplateArguments(known));
      if (qualifiedNames.emplace(part, known).second) candidates.push_back(part);
    }
  }
  std::vector<std::string> nearest = nearestWords(lastPart(withoutTemplateArguments(name)), candidates, 3);
  for (std::string& word : nearest) word = qualifiedNames.at(word);
  throw InputError(fmt::format("the report has nothing named '{}'. {}", name,
                               nearest.empty() ? "Check that it is public, and that its header is among those built."
                                               : fmt::format("Did you mean {}?", fmt::join(nearest, " or "))));
}

}  // namespace

std::string explain(std::span<const api::ReportEntry> report, std::string_view name) {
  const std::vector<std::string> patterns = {std::string(name), fmt::format("*::{}", name), fmt::format("*.{}", name)};
  const auto isAskedFor = [&](const std::string& known) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) { return config::matches(pattern, known); });
  };
  std::vector<std::string> descriptions;
  std::set<std::string> mentioned;
  for (const api::ReportEntry& entry : report) {
    if (!std::ranges::any_of(namesOf(entry), isAskedFor)) continue;
    descriptions.push_back(describe(entry));
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(entry.java, words, " .,;()");
    for (const llvm::StringRef word : words) mentioned.emplace(word);
  }
  // Why a function takes no lambda is in the entry of its callback's class.
  for (const api::ReportEntry& entry : report) {
    if (entry.kind == "callback" && mentioned.contains(entry.name) && std::ranges::none_of(namesOf(entry), isAskedFor))
      descriptions.push_back(describe(entry));
  }
  if (descriptions.empty()) reportUnknown(report, name);
  return llvm::join(descriptions, "\n");
}

}  // namespace sunda::cli
