// `void tune(int pitch, __int128 cents = 0)` is bound, as `tune(int)`. The call with two arguments
// is not, so it gets an entry of its own.

#include "plan/settle/arities.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace sunda::plan {

Arities::Arities(const binding::Binding& candidates) {
  for (const binding::Class& type : candidates.classes) {
    for (const binding::Method& method : type.methods) {
      if (method.subject) counts_[*method.subject].insert(method.parameters.size());
    }
  }
  // A reason that is there already is why the longer calls never became candidates.
  for (auto& [id, counts] : counts_) {
    const binding::Subject& subject = candidates.subjects[static_cast<std::size_t>(id)];
    if (subject.entry.reason.empty()) continue;
    for (std::size_t n = *counts.rbegin() + 1; n <= subject.parameterWords.size(); ++n)
      counts.insert(n);
  }
}

void Arities::reportLost(binding::Binding& settled) const {
  for (auto [id, lost] : counts_) {
    const binding::Subject& subject = settled[id];
    for (const binding::JavaElement& element : subject.java)
      lost.erase(element.member.parameters.size());
    if (lost.empty() || subject.java.empty() || subject.entry.reason.empty()) continue;
    api::ReportEntry entry = subject.entry;
    const std::string call = fmt::format("call it with {} argument{}", fmt::join(lost, " or "),
                                         lost == std::set<std::size_t>{1} ? "" : "s");
    const bool isFunction = std::exchange(entry.kind, "overload") == "function";
    entry.reason = fmt::format("Java cannot {}. {}", isFunction ? call : "set it", entry.reason);
    settled.add(std::move(entry));
  }
}

}  // namespace sunda::plan
