// The report has one entry for a declaration, whichever targets have it.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "binding/words.hpp"
#include "plan/targets/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Subject;

constexpr std::size_t kMostNamed = 5;

std::string declarationOf(const Subject& subject) {
  return fmt::format("{} {} {}", subject.entry.kind, subject.entry.name, subject.entry.signature);
}

/// `vector<long>` here may be `vector<long long>` there, and still be one Java class.
std::string javaOf(const Subject& subject) {
  return subject.java.empty() ? "" : subject.entry.kind + " " + describe(subject.java.front());
}

/// Adds each of a target's subjects to the first group that has its key, and none of this target.
void join(std::vector<Subject>& subjects, std::size_t target,
          std::vector<Versions<Subject>>& groups) {
  std::vector<bool> isJoined(subjects.size());
  for (const auto keyOf : {declarationOf, javaOf}) {
    std::map<std::string, std::deque<std::size_t>> open;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (groups[i].back().target != target) open[keyOf(*groups[i].front().item)].push_back(i);
    }
    open.erase("");
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      const auto found = isJoined[i] ? open.end() : open.find(keyOf(subjects[i]));
      if (found == open.end() || found->second.empty()) continue;
      groups[found->second.front()].push_back({target, &subjects[i]});
      found->second.pop_front();
      isJoined[i] = true;
    }
  }
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (!isJoined[i]) groups.push_back({{target, &subjects[i]}});
  }
}

Subject mergeSubject(const Versions<Subject>& versions, const Platforms& platforms) {
  const auto isBound = [](const Version<Subject>& each) { return !each.item->java.empty(); };
  const auto first = std::ranges::find_if(versions, isBound);
  if (first == versions.end()) return *versions.front().item;
  Subject merged = *first->item;
  TargetSet having;
  for (const auto& [target, subject] : versions) {
    if (subject->java.empty()) {
      merged.entry.absences.emplace(platforms.nameOf(target), subject->entry.reason);
    } else {
      having.insert(target);
    }
    for (const binding::JavaElement& element : subject->java) {
      if (std::ranges::count(merged.java, element) == 0) merged.java.push_back(element);
    }
  }
  for (const std::string& name : platforms.namesOf(without(platforms.all(), targetsOf(versions))))
    merged.entry.absences.emplace(name, "It is not declared there.");
  merged.entry.platforms = platforms.namesUnless(having, platforms.all());
  return merged;
}

bool hasCommonForm(const Versions<Subject>& versions) {
  return std::ranges::any_of(versions.front().item->java, [&](const binding::JavaElement& element) {
    return std::ranges::all_of(versions, [&](const Version<Subject>& each) {
      return std::ranges::count(each.item->java, element) > 0;
    });
  });
}

std::string warnOfForms(const std::vector<std::string>& names) {
  const std::vector some(names.begin(),
                         names.begin() + std::min<std::ptrdiff_t>(std::ssize(names), kMostNamed));
  return fmt::format(
      "the types of {}{} differ so much by target that no one Java form works on all. Run sunda "
      "explain NAME for the forms, and have the program choose by platform.",
      binding::join(some),
      names.size() > some.size() ? fmt::format(" and {} more", names.size() - some.size()) : "");
}

}  // namespace

void mergeSubjects(Merging& merging) {
  std::vector<Versions<Subject>> groups;
  for (std::size_t target = 0; target < merging.bindings.size(); ++target)
    join(merging.bindings[target].subjects, target, groups);

  std::unordered_map<const Subject*, binding::SubjectId> ids;
  std::vector<std::string> divided;
  for (const Versions<Subject>& versions : groups) {
    for (const Version<Subject>& each : versions)
      ids.emplace(each.item, static_cast<binding::SubjectId>(merging.merged.subjects.size()));
    const Subject& merged =
        merging.merged.subjects.emplace_back(mergeSubject(versions, merging.platforms));
    if (!merged.java.empty() && merged.entry.platforms.empty() && !hasCommonForm(versions))
      divided.push_back(merged.entry.name);
  }
  if (!divided.empty()) merging.merged.warnings.push_back(warnOfForms(divided));

  for (binding::Binding& binding : merging.bindings) {
    const auto renumber = [&](auto& member) {
      if (member.subject) member.subject = ids.at(&binding[*member.subject]);
    };
    for (binding::Class& type : binding.classes) {
      renumber(type);
      std::ranges::for_each(type.methods, renumber);
      std::ranges::for_each(type.constants, renumber);
    }
  }
}

}  // namespace sunda::plan
