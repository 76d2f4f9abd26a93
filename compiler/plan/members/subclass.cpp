// Lets Java override virtual methods. For `struct Clerk { virtual int weigh(int sacks); }` it plans
// an upcall in the Java class, and this trampoline, which emit/trampoline.cpp prints:
//
//     struct JavaClerk_1f2e3d4c final : ::Clerk {
//       int weigh(int p0) override {
//         if (!sundaPeer.overrides(0, 7)) return ::Clerk::weigh(p0);
//         return sunda::to<int>(sundaPeer.call(0, true, nullptr, sunda::from<int>(p0)));
//       }
//     };

#include "plan/members/subclass.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/members/functions.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"

namespace sunda::plan {
namespace {

using api::Access;
using api::Function;
using cpp::code;
using Override = cpp::Trampoline::Override;

/// The word by which a trampoline finds this Java object.
constexpr java::Step kSubclassing{java::step::kPeers, "subclassing"};
/// The address of this object's trampoline. It throws if there is none.
constexpr java::Step kTrampolineAddress{java::step::kPeers, "subclass"};

bool hasSameSignature(const Function& a, const Function& b) {
  const auto cpp = [](const api::Parameter& parameter) -> const std::string& {
    return parameter.type.cpp;
  };
  return a.name == b.name && a.isConst == b.isConst && a.isRvalueQualified == b.isRvalueQualified &&
         std::ranges::equal(a.parameters, b.parameters, {}, cpp, cpp);
}

/// How many distinct subobjects of `base` a `record` has through public bases; more than one counts
/// as two.
int pathsTo(const api::Record& record, const api::Record* base,
            std::set<const api::Record*>& virtualBases) {
  if (&record == base) return 1;
  int paths = 0;
  for (const api::Base& direct : record.bases) {
    if (!direct.isVirtual || virtualBases.insert(direct.record).second)
      paths += pathsTo(*direct.record, base, virtualBases);
  }
  return paths;
}

/// Whether the virtual table of `record` starts with that of `base`.
bool extendsTableOf(const api::Record& record, const api::Record* base) {
  return &record == base || std::ranges::any_of(record.bases, [&](const api::Base& direct) {
    return !direct.isVirtual && direct.offset == 0 && extendsTableOf(*direct.record, base);
  });
}

/// Whether a subclass could call the method that it overrides, as it must when Java does not
/// override it.
bool isReachable(const Function& method, const api::Record& record) {
  if (method.access == Access::Private) return extendsTableOf(record, method.parent);
  std::set<const api::Record*> virtualBases;
  return pathsTo(record, method.parent, virtualBases) == 1;
}

class SubclassPlanner {
 public:
  SubclassPlanner(binding::Class& owner, Assembly& assembly)
      : owner_(owner),
        record_(*owner.record),
        assembly_(assembly),
        // Libraries print this name, from typeid.
        trampoline_{
            .name = "Java" + record_.name + "_" + binding::digestOf(record_.type.cpp).substr(0, 8),
            .base = &record_} {}

  Subclass planTrampoline(const UpcallSource& source) {
    owner_.upcallTarget = owner_.type;
    for (const api::Overridable& overridable : record_.virtuals) {
      if (canOverride(overridable.method)) addOverride(overridable, source(overridable));
    }
    return {std::make_shared<const cpp::Trampoline>(std::move(trampoline_)), std::move(headers_)};
  }

  Subclass plan() && {
    const Subclass subclass = planTrampoline([&](const api::Overridable& each) {
      return upcallOf(each.method, assembly_.rules().of(each.method));
    });
    for (const Override& each : subclass.trampoline->overrides) {
      if (each.upcall) addJavaMethod(each, subclass);
    }
    return subclass;
  }

 private:
  [[nodiscard]] bool canOverride(const Function& method) const {
    if (method.isFinal || method.isVariadic || (!method.isPure && !isReachable(method, record_)))
      return false;
    const auto isSame = [&](const Function& other) { return hasSameSignature(other, method); };
    if (std::ranges::count_if(record_.virtuals, isSame, &api::Overridable::method) == 1)
      return true;
    // One C++ override would replace the methods of two bases, and could fall back on only one.
    return method.isPure && std::ranges::none_of(trampoline_.overrides, [&](const Override& each) {
             return isSame(*each.method);
           });
  }

  std::optional<types::UpcallPlan> upcallOf(const Function& method, const config::Rule& rule) {
    if (rule.skip.value_or(false)) return std::nullopt;
    std::vector<java::Type> requests;
    auto upcall = types::planUpcall(method, rule, owner_.type, types::Caller::Thunk,
                                    assembly_.context, requests);
    for (const java::Type& type : requests) assembly_.resolve(type);
    // The method itself is left out for the same cause, and reports it.
    if (!upcall) return std::nullopt;
    assembly_.resolve(upcall->java);
    upcall->java.method.name = javaNameOf(method, rule, assembly_);
    return *upcall;
  }

  void addOverride(const api::Overridable& overridable, std::optional<types::UpcallPlan> upcall) {
    const Function& method = overridable.method;
    Override added{.method = &method, .virtualId = overridable.id, .index = owner_.upcalls.size()};
    if (upcall) {
      added.keptType = upcall->keptType;
      added.keptName = fmt::format("sundaResult{}", added.index);
      if (method.access != Access::Public)
        added.superName = fmt::format("sundaSuper{}", overridable.id);
      added.upcall = upcall->cpp.with({{cpp::kPeer, "sundaPeer"},
                                       {cpp::kMethodIndex, added.index},
                                       {cpp::kKeptResult, added.keptName}});
      binding::append(headers_, upcall->headers);
      owner_.upcalls.push_back(std::move(upcall->java));
    }
    // A pure method needs an override even if Java cannot give it one.
    if (added.upcall || method.isPure) trampoline_.overrides.push_back(std::move(added));
  }

  /// Whether the Java class already has the method, as its own or from its superclasses.
  /// An earlier binding's does not count: `super.f()` must reach a thunk that the trampoline knows.
  [[nodiscard]] bool isDeclaredInJava(const Function& method) const {
    const api::Record* record = &record_;
    while (record != nullptr && record != method.parent)
      record = assembly_.context.hierarchy.superclassOf(*record);
    return record != nullptr && !assembly_.context.isInherited(*record);
  }

  /// Declares what Java would not see otherwise: a virtual that is not public, or is of a second
  /// base.
  void addJavaMethod(const Override& overridden, const Subclass& subclass) {
    const Function& method = *overridden.method;
    if (method.access == Access::Public && isDeclaredInJava(method)) return;
    std::optional<types::Callable> callable = callableFor(method, assembly_);
    if (!callable) return;
    callable->method.virtualId = overridden.virtualId;
    if (method.access == Access::Public) {
      callable->expressions = {code("(static_cast<{}{}&>({}).{})({})",
                                    method.isConst ? "const " : "", method.parent->type.cpp,
                                    cpp::kSelf, method.cpp, cpp::kArguments)};
    } else {
      callable->method.isProtected = true;
      callThroughTrampoline(*callable, overridden, owner_, subclass);
      for (api::Parameter& parameter : callable->parameters) parameter.hasDefault = false;
    }
    assembly_.add(owner_, *callable);
  }

  binding::Class& owner_;
  const api::Record& record_;
  Assembly& assembly_;
  cpp::Trampoline trampoline_;
  cpp::Headers headers_{"peer.hpp"};
};

}  // namespace

std::optional<Subclass> planSubclass(binding::Class& owner, Assembly& assembly) {
  const api::Record& record = *owner.record;
  const auto isUsableConstructor = [](const Function& function) {
    return function.kind == Function::Kind::Constructor && function.access != Access::Private;
  };
  if (!assembly.rules().of(record).overridable.value_or(true) || !record.isPolymorphic ||
      record.isFinal || std::ranges::none_of(record.functions, isUsableConstructor)) {
    return std::nullopt;
  }
  return SubclassPlanner(owner, assembly).plan();
}

Subclass planSubclass(binding::Class& owner, Assembly& assembly, const UpcallSource& source) {
  return SubclassPlanner(owner, assembly).planTrampoline(source);
}

types::Callable forSubclass(types::Callable constructor, const binding::Class& owner,
                            const Subclass& subclass, const std::optional<cpp::Thunk>& destroy,
                            const types::Context& context) {
  const std::string& name = subclass.trampoline->name;
  constructor.expressions = {
      code("new {}(sunda::Peer({}){})", name, cpp::kExtra, cpp::kMoreArguments)};
  constructor.headers = subclass.headers;
  constructor.trampoline = subclass.trampoline;
  constructor.extraWord = kSubclassing(java::kScratch, java::kThis, java::classLiteral(owner.type),
                                       java::Builtin::Dispatcher);
  cpp::Thunk::Definition usual = *types::destroyThunk(owner.type, name, subclass.headers);
  usual.trampoline = subclass.trampoline;
  const binding::Slot ownership =
      types::ownership(*owner.record, destroy.value_or(cpp::Thunk(usual)), context);
  constructor.resultConversion =
      types::newObjectResult(*owner.record, java::kThis, ownership, context);
  return constructor;
}

void callThroughTrampoline(types::Callable& callable, const Override& overridden,
                           const binding::Class& owner, const Subclass& subclass) {
  callable.expressions = {code("{}.{}({})", cpp::kSelf, overridden.superName, cpp::kArguments)};
  callable.receiverCpp =
      code("sunda::Receiver<{}>({}, 0).get()", subclass.trampoline->name, cpp::kValue);
  callable.receiverWord = kTrampolineAddress(java::kThis, java::classLiteral(owner.type));
  callable.headers = subclass.headers;
  callable.trampoline = subclass.trampoline;
}

std::optional<std::uint32_t> virtualIdOf(const Function& function, const api::Record& record) {
  if (!function.isVirtual || function.isFinal || record.isFinal) return std::nullopt;
  const auto isIt = [&](const api::Overridable& overridable) {
    return hasSameSignature(overridable.method, function);
  };
  const auto found = std::ranges::find_if(record.virtuals, isIt);
  return found == record.virtuals.end() ? std::nullopt : std::optional(found->id);
}

}  // namespace sunda::plan
