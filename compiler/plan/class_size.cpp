#include "plan/class_size.hpp"

#include <fmt/format.h>

namespace sunda::plan {
namespace {

/// A class file holds 65,535 constants, and a member takes about four.
constexpr std::size_t kMostMembers = 10'000;

}  // namespace

void limitClassSizes(Planner& planner) {
  const std::string reason = fmt::format(
      "Its class is past the limit of {} Java methods and constants. Make room with a `skip` rule in sunda.toml.",
      kMostMembers);
  for (binding::Class& type : planner.binding().classes) {
    if (&type == planner.binding().global) continue;
    std::size_t count = 0;
    const auto isSurplus = [&](const auto& member) {
      if (!member.subject || ++count <= kMostMembers) return false;
      planner.leaveOut(member.subject, reason);
      return true;
    };
    // Constants come last, since some call the methods.
    std::erase_if(type.methods, isSurplus);
    std::erase_if(type.constants, isSurplus);
  }
}

}  // namespace sunda::plan
