#include "plan/members/parts.hpp"

namespace sunda::plan {

void addCheck(types::Callable& callable, const api::Function& function, const config::Rule& rule) {
  if (!rule.check) return;
  std::string name = *rule.check;
  if (name.ends_with('*')) name.replace(name.size() - 1, 1, function.name);
  const bool hasReceiver = callable.kind == binding::Method::Kind::Instance;
  const cpp::Code check =
      cpp::code("({})({})", name, hasReceiver ? cpp::list({cpp::kSelf, "given..."}) : "given...");
  // Both the check and the call get the arguments from a lambda, so that each is converted once.
  const std::string forwarded = "static_cast<decltype(given)>(given)...";
  for (cpp::Code& expression : callable.expressions) {
    expression = cpp::code(
        "[&](auto&&... given) -> decltype(auto) {{ static_assert(std::is_void_v<decltype({0})>, "
        "\"a check must return void, and throw to refuse\"); {0}; return {1}; }}({2})",
        check,
        expression.with({{cpp::kArguments, forwarded}, {cpp::kMoreArguments, ", " + forwarded}}),
        cpp::kArguments);
  }
}

}  // namespace sunda::plan
