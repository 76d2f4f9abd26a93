// A constructor of a class with virtual methods makes one of two C++ objects:
//
//     public Clerk() {
//       super((Pointer) null);
//       if (getClass() == Clerk.class) {
//         ...new ::Clerk()
//       } else {
//         ...new JavaClerk(peer), the trampoline that sends virtual calls to this object
//       }
//     }

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/members/functions.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/subclass.hpp"
#include "plan/spare_names.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/smart_pointer.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Method;
using cpp::code;
using java::Expr;
using java::Primitive;
using types::Callable;

/// Throws if this object's class overrides a method that C++ would not call.
constexpr java::Step kRefuseOverrides{java::step::kPeers, "refuseOverrides"};
constexpr java::Step kOwnArray{java::kLibrary, "ownArray"};

Method merged(Method plain, const Method& subclassing, const binding::Class& owner) {
  const Expr isPlain = java::binary(java::callOwn("getClass"), java::Operator::Equal,
                                    java::classLiteral(owner.type));
  plain.body = {java::branch(isPlain, plain.body, subclassing.body)};
  return plain;
}

/// A constructor has no name to change, so where it needs one it becomes a static method.
void addFactory(Callable callable, const std::string& name, binding::Class& owner,
                Assembly& assembly) {
  const api::Record& record = *owner.record;
  callable.kind = Method::Kind::Static;
  callable.name = name;
  callable.result = record.type;
  callable.resultConversion =
      types::newObjectResult(record, java::blank(owner.type),
                             types::ownership(record, assembly.context), assembly.context);
  assembly.add(owner, callable);
}

Expr refusingOverrides(const binding::Class& owner) {
  return kRefuseOverrides(java::kThis, java::classLiteral(owner.type), java::Builtin::Dispatcher);
}

bool looksLikeCast(const Method& constructor) {
  return constructor.signature() == binding::castConstructor().signature();
}

/// Has the report say so if the trampoline does not build. One entry for the class is enough.
void noteSubclassing(const Method& constructor, const binding::Class& owner,
                     binding::Binding& binding) {
  api::ReportEntry entry = binding[*owner.subject].entry;
  entry.kind = "subclass";
  entry.reason = "Java cannot override its methods, since its C++ subclass ";
  if (binding.capabilities.empty() || binding.capabilities.back().entry.name != entry.name) {
    binding.capabilities.push_back({entry, constructor.slots()});
  }
}

/// A public constructor, and its first Java form with every argument.
struct Planned {
  Callable callable;
  Method longest;
};

std::optional<Planned> planConstructor(const Function& function, binding::Class& owner,
                                       const std::optional<Subclass>& subclass,
                                       Assembly& assembly) {
  const api::Record& record = *owner.record;
  const bool isDirect = function.access == api::Access::Public && !record.isAbstract;
  if (!isDirect && (!subclass || function.access == api::Access::Private)) return std::nullopt;
  std::optional<Callable> callable = callableFor(function, assembly);
  if (!callable) return std::nullopt;
  callable->expressions = {code("new {}({})", record.type.cpp, cpp::kArguments)};
  const config::Rule rule = assembly.rules().of(function);
  addCheck(*callable, function, rule);
  if (rule.rename && isDirect) {
    addFactory(*callable, assembly.context.newName(rule, function, function.templateArguments),
               owner, assembly);
    return std::nullopt;
  }
  callable->resultConversion = types::constructorResult(record, assembly.context);

  std::vector<Method> plain =
      isDirect ? assembly.bind(owner, *callable).methods : std::vector<Method>();
  markConverting(plain, function, assembly.context);
  if (std::ranges::any_of(plain, looksLikeCast)) addFactory(*callable, "of", owner, assembly);
  if (subclass) {
    Callable forwarding = forSubclass(*callable, owner, *subclass, std::nullopt, assembly.context);
    forwarding.method.isProtected = !assembly.rules().of(record).overridable.value_or(false);
    addCheck(forwarding, function, rule);
    const std::vector<Method> subclassing = assembly.bind(owner, forwarding).methods;
    for (std::size_t i = 0; i < subclassing.size(); ++i) {
      owner.methods.push_back(isDirect ? merged(plain[i], subclassing[i], owner) : subclassing[i]);
    }
    if (isDirect && !subclassing.empty())
      noteSubclassing(subclassing.front(), owner, assembly.binding);
    // The plain ones serve if the trampoline does not build, and must not then ignore overrides.
    for (Method& method : plain) method.body.insert(method.body.begin(), refusingOverrides(owner));
  }
  binding::append(owner.methods, plain);
  if (plain.empty() || looksLikeCast(plain.front())) return std::nullopt;
  return Planned{*std::move(callable), plain.front()};
}

/// A constructor for an operator of the source, or for an instance of a constructor template.
void planConversion(const Function& function, binding::Class& owner,
                    const std::optional<Subclass>& subclass, Assembly& assembly) {
  std::optional<Callable> callable = callableFor(function, assembly);
  if (!callable) return;
  const std::string& type = owner.record->type.cpp;
  callable->expressions = {code("new {}({})", type, cpp::kArguments)};
  if (!function.isExplicit) {
    // Only a copy-initialisation chooses as an implicit conversion does.
    callable->expressions = {
        code("new {0}([&]() -> {0} {{ return {1}; }}())", type, cpp::kArguments)};
  }
  callable->resultConversion = types::constructorResult(*owner.record, assembly.context);
  callable->method.rank = binding::Rank::Addition;
  callable->method.doc.note = "Converts, as C++ does by an operator or a constructor template.";
  std::vector<Method> methods = assembly.bind(owner, *callable).methods;
  markConverting(methods, function, assembly.context);
  for (Method& method : methods) {
    if (subclass) method.body.insert(method.body.begin(), refusingOverrides(owner));
    owner.methods.push_back(std::move(method));
  }
}

/// `Cell(unsigned)` loses its signature to `Cell(int)`, and so is `Cell.of_unsigned_int(int)`.
void nameLosers(const std::vector<Planned>& constructors, binding::Class& owner,
                Assembly& assembly) {
  const std::vector<Method> methods = binding::mapped(constructors, &Planned::longest);
  std::unordered_map<binding::Signature, binding::SubjectId> winners;
  for (const std::size_t i : inOrderOfClaim(methods, /*prefersSigned=*/true)) {
    const binding::SubjectId own = *methods[i].subject;
    const binding::SubjectId winner =
        winners.try_emplace(methods[i].signature(), own).first->second;
    binding::Binding& binding = assembly.binding;
    if (binding[own].operation == binding[winner].operation) continue;
    const std::string suffix = spareSuffix(binding[own], binding[winner]);
    if (suffix.empty()) continue;
    Callable factory = constructors[i].callable;
    factory.method.rank = binding::Rank::Addition;
    addFactory(std::move(factory), "of" + suffix, owner, assembly);
    binding[own].hasSpareName = true;
  }
}

bool isDefaultConstructor(const Function& function) {
  return function.kind == Function::Kind::Constructor && function.access == api::Access::Public &&
         std::ranges::all_of(function.parameters, &api::Parameter::hasDefault);
}

/// `new X(3)` would mean this constructor, or be taken for it.
bool takesOneNumber(const Method& method) {
  if (!method.isConstructor() || method.parameters.size() != 1) return false;
  const java::Type& type = method.parameters[0].type;
  return type == Primitive::Int || type == Primitive::Long || type == Primitive::Float ||
         type == Primitive::Double;
}

/// One of Pointer's methods that take a `long`, with this class as its result.
Method covariant(const binding::Class& owner, std::string name, std::string parameter,
                 const Expr& value) {
  return {.name = std::move(name),
          .result = owner.type,
          .parameters = {{.type = Primitive::Long, .name = std::move(parameter)}},
          .body = {java::returning(value)},
          .rank = binding::Rank::Fixed,
          .annotations = {{"Override"}},
          .overridesInherited = true};
}

void addArrayAllocator(binding::Class& owner, const types::Context& context) {
  const api::Record& record = *owner.record;
  if (record.isAbstract || types::isBornShared(record, context) || !record.hasPublicDestructor ||
      std::ranges::none_of(record.functions, isDefaultConstructor) ||
      std::ranges::any_of(owner.methods, takesOneNumber)) {
    return;
  }
  owner.methods.push_back(
      {.kind = Method::Kind::Constructor,
       .parameters = {{.type = Primitive::Long, .name = "size"}},
       .delegation = binding::startAsNull(),
       .body = {arrayAllocation(owner, std::nullopt)},
       .rank = binding::Rank::Addition,
       .doc = {.note =
                   "Native array allocator. Reach the elements with {@link #getPointer(long)}."}});
  const Expr moved = Expr(java::Builtin::Super).call("position", {java::variable("position")});
  owner.methods.push_back(covariant(owner, "position", "position", java::cast(owner.type, moved)));
  const Expr copy = java::create(owner.type, {java::cast(java::kPointer, java::kThis)});
  owner.methods.push_back(
      covariant(owner, "getPointer", "i", copy.call("offsetAddress", {java::variable("i")})));
}

}  // namespace

Expr arrayAllocation(const binding::Class& owner, const std::optional<cpp::Thunk>& destroy) {
  const api::Type& type = owner.record->type;
  const std::string group = types::groupOf(owner.type);
  const cpp::Thunk make(group, 1, cpp::toWord(code("new {}[{}]()", type.cpp, cpp::word(0))));
  const cpp::Thunk usual(group, 1, code("sunda::destroyArray<{}>({})", type.cpp, cpp::word(0)));
  return kOwnArray(java::kThis, java::variable("size"), binding::Slot(make),
                   types::ownershipSlot(destroy.value_or(usual), type.size));
}

void planConstructors(binding::Class& owner, Assembly& assembly) {
  const std::optional<Subclass> subclass = planSubclass(owner, assembly);
  std::vector<Planned> declared;
  for (const Function& function : owner.record->functions) {
    if (function.kind != Function::Kind::Constructor) continue;
    if (std::optional<Planned> planned = planConstructor(function, owner, subclass, assembly))
      declared.push_back(*std::move(planned));
  }
  if (!assembly.config.hasNameTable) {
    nameLosers(declared, owner, assembly);
    for (const Function& function : conversionsAsConstructors(*owner.record, assembly.context))
      planConversion(function, owner, subclass, assembly);
  }
  addArrayAllocator(owner, assembly.context);
}

}  // namespace sunda::plan
