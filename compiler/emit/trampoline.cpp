#include "emit/trampoline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "emit/cpp_text.hpp"

namespace sunda::emit {
namespace {

using api::Function;
using Override = cpp::Trampoline::Override;

std::string headOf(const Function& method, const std::string& name) {
  return fmt::format("sunda::Id<{}> ({})({}){}{}{}{}", cpp::spelling(method.result), name,
                     print(cpp::declarations(method.parameters)), method.isConst ? " const" : "",
                     method.isLvalueQualified ? " &" : "", method.isRvalueQualified ? " &&" : "",
                     method.isNoexcept ? " noexcept" : "");
}

std::string overrideHeadOf(const Function& method) {
  if (method.kind != Function::Kind::Conversion) return headOf(method, method.cpp) + " override";
  return fmt::format("operator sunda::Id<{}>(){}{} override", cpp::spelling(method.result),
                     method.isConst ? " const" : "", method.isNoexcept ? " noexcept" : "");
}

/// C++ cannot name a base's private method, so sunda::Inheriting finds it in the base's vtable.
bool needsVtable(const Override& each) {
  return !each.method->isPure && each.method->access == api::Access::Private;
}

/// The statement for when Java does not override the method.
std::string fallbackOf(const Override& each, const std::string& trampoline) {
  const Function& method = *each.method;
  if (method.isPure)
    return "sunda::notImplemented(" + print(cpp::string(method.qualifiedName)) + ");";
  std::vector<cpp::Code> forwarded;
  for (std::size_t i = 0; i < method.parameters.size(); ++i) forwarded.push_back(cpp::forwarded(i));
  const std::string arguments = print(cpp::list(forwarded));
  if (needsVtable(each)) {
    return fmt::format("return (this->*this->sundaInherited(static_cast<{}>(&{}::{})))({});",
                       headOf(method, trampoline + "::*"), trampoline, method.cpp, arguments);
  }
  const char* self = method.isRvalueQualified
                         ? "static_cast<std::remove_pointer_t<decltype(this)>&&>(*this)."
                         : "this->";
  return fmt::format("return ({}sunda::Id<{}>::{})({});", self, method.parent->type.cpp, method.cpp,
                     arguments);
}

std::string membersFor(const Override& each, const std::string& trampoline) {
  const Function& method = *each.method;
  const std::string fallback = fallbackOf(each, trampoline);
  if (!each.upcall) return fmt::format("  {} {{ {} }}\n", overrideHeadOf(method), fallback);

  std::string upcall = print(cpp::statements(*each.upcall));
  // These catch only if Java threw where C++ cannot unwind, and the result has no zero to stand in.
  if (method.isNoexcept) {
    upcall = fmt::format("try {{ {} }} catch (...) {{ {} }}", upcall, fallback);
  } else if (!method.isPure &&
             (method.result.isReference() || method.result.is(api::Type::Kind::Record))) {
    upcall = fmt::format("try {{ {} }} catch (const sunda::NoResult&) {{ {} }}", upcall, fallback);
  }
  std::string members;
  if (!each.keptType.empty())
    members += fmt::format("  mutable {} {};\n", each.keptType, each.keptName);
  members += fmt::format("  {} {{\n    if (!sundaPeer.overrides({}, {})) {}\n    {}\n  }}\n",
                         overrideHeadOf(method), each.index, each.virtualId, fallback, upcall);
  if (!each.superName.empty())
    members += fmt::format("  {} {{ {} }}\n", headOf(method, each.superName), fallback);
  return members;
}

}  // namespace

std::string printTrampoline(const cpp::Trampoline& trampoline) {
  std::string base = trampoline.base->type.cpp;
  if (std::ranges::any_of(trampoline.overrides, needsVtable))
    base = "sunda::Inheriting<" + base + ">";
  std::string members;
  for (const Override& each : trampoline.overrides) members += membersFor(each, trampoline.name);
  return fmt::format(R"(struct {0} final : {1} {{
  template <class... A>
  {0}(sunda::Peer&& peer, A&&... a) : sunda::Id<{1}>(sunda::forward<A>(a)...), sundaPeer(sunda::forward<sunda::Peer>(peer)) {{}}
  sunda::Peer sundaPeer;
{2}}};
)",
                     trampoline.name, base, members);
}

}  // namespace sunda::emit
