#include "plan/constructors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/checks.hpp"
#include "plan/functions.hpp"
#include "plan/passes.hpp"
#include "plan/subclass.hpp"
#include "types/memory.hpp"
#include "types/object.hpp"
#include "types/smart_pointer.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Method;
using types::Callable;

/// The methods that binding a callable would add to the class.
std::vector<Method> methodsFor(binding::Class& owner, const Callable& callable, Planner& planner) {
  const auto before = static_cast<std::ptrdiff_t>(owner.methods.size());
  planner.bind(owner, callable);
  std::vector<Method> methods(owner.methods.begin() + before, owner.methods.end());
  owner.methods.erase(owner.methods.begin() + before, owner.methods.end());
  return methods;
}

Callable forSubclass(Callable callable, const binding::Class& owner, const Subclass& subclass, Planner& planner) {
  const api::Record& record = *owner.record;
  callable.expressions = {"new " + subclass.cpp + "(sunda::Peer($extra)$moreargs)"};
  callable.snippets = subclass.snippets;
  callable.extraWord = "`Peers`.subclassing(scratch$, this, " + owner.marker() + ".class, Upcalls$.INSTANCE)";
  callable.usesScratch = true;
  const auto ownership = types::ownership(record, subclass.cpp, subclass.snippets, planner);
  callable.resultConversion = types::newObjectResult(record, "this", ownership, planner);
  callable.method.isProtected = !planner.rules.of(record).overridable.value_or(false);
  return callable;
}

/// One constructor that makes a plain C++ object for the class itself, and a forwarding one for its subclasses.
Method merged(const Method& plain, const Method& subclassing, const binding::Class& owner) {
  Method method = plain;
  method.body = {plain.body.front()};
  const auto addBranch = [&](const std::string& opening, const Method& branch) {
    method.body.push_back(opening);
    for (auto line = branch.body.begin() + 1; line != branch.body.end(); ++line) method.body.push_back("  " + *line);
  };
  addBranch("if (getClass() == " + owner.marker() + ".class) {", plain);
  addBranch("} else {", subclassing);
  method.body.emplace_back("}");
  return method;
}

/// A constructor has no name to change, so where it needs one it becomes a static method.
void addFactory(Callable callable, const std::string& name, binding::Class& owner, Planner& planner) {
  const api::Record& record = *owner.record;
  callable.kind = Method::Kind::Static;
  callable.name = name;
  callable.result = record.type;
  callable.resultConversion =
      types::newObjectResult(record, types::blank(owner.marker()), types::ownership(record, planner), planner);
  planner.bind(owner, callable);
}

bool looksLikeCast(const Method& constructor) {
  return constructor.parameters.size() == 1 && constructor.parameters[0].type == "`Pointer`";
}

void planConstructor(const Function& function, binding::Class& owner, const std::optional<Subclass>& subclass,
                     Planner& planner) {
  const api::Record& record = *owner.record;
  const bool isDirect = function.access == api::Access::Public && !record.isAbstract;
  if (!isDirect && (!subclass || function.access == api::Access::Private)) return;
  std::optional<Callable> callable = callableFor(function, planner);
  if (!callable) return;
  callable->expressions = {"new " + record.type.cpp + "($args)"};
  const config::Rule rule = planner.rules.of(function);
  addCheck(*callable, function, rule);
  if (rule.rename && isDirect) {
    addFactory(*callable, newName(rule, function, function.templateArguments, planner), owner, planner);
    return;
  }
  callable->resultConversion = types::newObjectResult(record, "this", types::ownership(record, planner), planner);

  std::vector<Method> plain = isDirect ? methodsFor(owner, *callable, planner) : std::vector<Method>();
  if (std::ranges::any_of(plain, looksLikeCast)) addFactory(*callable, "of", owner, planner);
  if (subclass) {
    Callable forwarding = forSubclass(*callable, owner, *subclass, planner);
    addCheck(forwarding, function, rule);
    const std::vector<Method> subclassing = methodsFor(owner, forwarding, planner);
    for (std::size_t i = 0; i < subclassing.size(); ++i) {
      owner.methods.push_back(isDirect ? merged(plain[i], subclassing[i], owner) : subclassing[i]);
    }
    if (isDirect && !subclassing.empty()) {
      api::ReportEntry entry = planner.binding()[*owner.subject].entry;
      entry.kind = "subclass";
      entry.reason = "Java cannot override its methods, since its C++ subclass ";
      // One entry for the class is enough, whichever constructor shows it.
      auto& capabilities = planner.binding().capabilities;
      if (capabilities.empty() || capabilities.back().entry.name != entry.name) {
        capabilities.push_back({entry, binding::slotsIn(subclassing.front().body)});
      }
    }
    // The plain ones stand by in case the C++ subclass does not build, and must not then ignore overrides.
    for (Method& method : plain) {
      method.body.insert(method.body.begin() + 1,
                         "`Peers`.refuseOverrides(this, " + owner.marker() + ".class, Upcalls$.INSTANCE);");
    }
  }
  owner.methods.insert(owner.methods.end(), plain.begin(), plain.end());
}

bool isDefaultConstructor(const Function& function) {
  return function.kind == Function::Kind::Constructor && function.access == api::Access::Public &&
         std::ranges::all_of(function.parameters, &api::Parameter::hasDefault);
}

/// `new X(3)` would mean this constructor, or be taken for it.
bool takesOneNumber(const Method& method) {
  if (method.kind != Method::Kind::Constructor || method.parameters.size() != 1) return false;
  const std::string& type = method.parameters[0].type;
  return type == "int" || type == "long" || type == "float" || type == "double";
}

void addArrayAllocator(binding::Class& owner, Planner& planner) {
  const api::Record& record = *owner.record;
  if (record.isAbstract || types::isBornShared(record, planner) || !record.hasPublicDestructor ||
      std::ranges::none_of(record.functions, isDefaultConstructor) ||
      std::ranges::any_of(owner.methods, takesOneNumber)) {
    return;
  }
  const std::string& cpp = record.type.cpp;
  const auto make = planner.slot({planner.thunk(owner.path(), 1, {"return sunda::from(new " + cpp + "[a0]());"}, {})});
  const auto ownership =
      planner.slot({planner.thunk(owner.path(), 1, {"return sunda::destroyArray<" + cpp + ">(a0);"}, {}),
                    static_cast<std::int64_t>(record.type.size), std::int64_t{0}});
  owner.methods.push_back(
      {.kind = Method::Kind::Constructor,
       .parameters = {{.type = "long", .name = "size"}},
       .body = {"super((`Pointer`) null);",
                fmt::format("LIB$.ownArray(this, size, {}, {});", binding::indexOf(make), binding::indexOf(ownership))},
       .rank = binding::Rank::Addition,
       .doc = {.note = "Native array allocator. Reach the elements with {@link #getPointer(long)}."}});
  const Method covariant{.result = owner.marker(),
                         .rank = binding::Rank::Fixed,
                         .annotations = "@`Override` ",
                         .overridesInherited = true};
  Method& position = owner.methods.emplace_back(covariant);
  position.name = "position";
  position.parameters = {{.type = "long", .name = "position"}};
  position.body = {fmt::format("return ({}) super.position(position);", owner.marker())};
  Method& element = owner.methods.emplace_back(covariant);
  element.name = "getPointer";
  element.parameters = {{.type = "long", .name = "i"}};
  element.body = {fmt::format("return new {}((`Pointer`) this).offsetAddress(i);", owner.marker())};
}

}  // namespace

void planConstructors(binding::Class& owner, Planner& planner) {
  const std::optional<Subclass> subclass = planSubclass(owner, planner);
  for (const Function& function : owner.record->functions) {
    if (function.kind == Function::Kind::Constructor) planConstructor(function, owner, subclass, planner);
  }
  addArrayAllocator(owner, planner);
}

}  // namespace sunda::plan
