// Three functions over a matrix library can plan more thunks than a whole large library does. The
// user should hear which type does that before the long wait, and not after it.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

/// Fewer thunks than this compile soon enough, whatever they are for.
constexpr std::size_t kManyThunks = 5000;
/// Default arguments, subclasses and containers give an ordinary library a few.
constexpr std::size_t kManyForEachDeclaration = 10;

/// A template's member counts once, however many instances have it.
std::size_t countDeclared(const api::Api& api) {
  std::set<std::tuple<std::string_view, unsigned, std::string_view>> places;
  const auto count = [&](const auto& declarations) {
    for (const api::Declaration& each : declarations) {
      if (each.isRoot) places.emplace(each.location.file, each.location.line, each.name);
    }
  };
  count(api.functions);
  count(api.variables);
  for (const api::Record& record : api.records) {
    count(record.functions);
    count(record.fields);
  }
  return places.size();
}

/// The template that an instance descends from, or else the class, if the headers only mention it.
std::string_view causeOf(const api::Record& record) {
  if (!record.familyName.empty()) return record.familyName;
  if (!record.templateName.empty()) return record.templateName;
  return record.isRoot ? std::string_view() : record.qualifiedName;
}

}  // namespace

std::optional<std::string> explainGrowth(const api::Api& api, const binding::Binding& candidates,
                                         const binding::SlotLayout& layout) {
  const std::size_t thunks = layout.thunks.size();
  if (thunks < kManyThunks) return std::nullopt;
  const std::size_t declared = countDeclared(api);
  if (thunks < declared * kManyForEachDeclaration) return std::nullopt;

  struct Share {
    std::size_t methods = 0;
    std::size_t classes = 0;
  };
  std::map<std::string_view, Share> shares;
  for (const binding::Class& type : candidates.classes) {
    if (type.record == nullptr || type.isInherited || causeOf(*type.record).empty()) continue;
    Share& share = shares[causeOf(*type.record)];
    share.methods += type.methods.size();
    ++share.classes;
  }
  if (shares.empty()) return std::nullopt;
  const auto& [cause, share] =
      *std::ranges::max_element(shares, {}, [](const auto& each) { return each.second.methods; });
  return fmt::format(
      "this build has {0} thunks to compile, though its headers declare only {1} functions and "
      "variables. The main cause is {2}, which brings {3} methods in {4} classes. To do without "
      "it, add a [[rule]] to sunda.toml with match = \"{2}\" and skip = true.",
      thunks, declared, cause, share.methods, share.classes);
}

}  // namespace sunda::plan
