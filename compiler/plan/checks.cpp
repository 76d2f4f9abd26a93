#include "plan/checks.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"

namespace sunda::plan {

void addCheck(types::Callable& callable, const api::Function& function, const config::Rule& rule) {
  if (!rule.check) return;
  std::string check = *rule.check;
  if (check.ends_with('*')) check.replace(check.size() - 1, 1, function.name);
  const std::string receiver = callable.kind == binding::Method::Kind::Instance ? "$self, " : "";
  // Through a lambda, so that each argument is converted once.
  const std::string forwarded = "static_cast<decltype(given)>(given)...";
  for (std::string& expression : callable.expressions) {
    expression = fmt::format(
        "[&](auto&&... given) -> decltype(auto) {{ static_assert(std::is_void_v<decltype(({0})({1}given...))>, \"a "
        "check must return void, and throw to refuse\"); ({0})({1}given...); return {2}; }}($args)",
        check, receiver, binding::fill(expression, {{"args", forwarded}, {"moreargs", ", " + forwarded}}));
  }
}

}  // namespace sunda::plan
