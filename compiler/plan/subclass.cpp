#include "plan/subclass.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/functions.hpp"
#include "types/object.hpp"
#include "types/upcall.hpp"

namespace sunda::plan {
namespace {

using api::Access;
using api::Function;

bool hasSameSignature(const Function& a, const Function& b) {
  const auto cpp = [](const api::Parameter& parameter) -> const std::string& { return parameter.type.cpp; };
  return a.name == b.name && a.isConst == b.isConst && std::ranges::equal(a.parameters, b.parameters, {}, cpp, cpp);
}

/// How many distinct subobjects of `base` a `record` has through public bases; more than one counts as two.
int pathsTo(const api::Record& record, const api::Record* base, std::set<const api::Record*>& virtualBases) {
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

/// Whether a subclass could call the method that it overrides, as it must when Java does not override it.
bool isReachable(const Function& method, const api::Record& record) {
  if (method.access == Access::Private) return extendsTableOf(record, method.parent);
  std::set<const api::Record*> virtualBases;
  return pathsTo(record, method.parent, virtualBases) == 1;
}

class SubclassPlanner {
 public:
  SubclassPlanner(binding::Class& owner, Planner& planner)
      : owner_(owner),
        record_(*owner.record),
        planner_(planner),
        // Libraries print this name, from typeid.
        name_("Java" + record_.name + "_" + digestOf(record_.type.cpp).substr(0, 8)) {}

  Subclass plan() {
    owner_.upcallTarget = owner_.marker();
    std::vector<const api::Overridable*> overridden;
    for (const api::Overridable& overridable : record_.virtuals) {
      const auto isSame = [&](const api::Overridable* other) {
        return hasSameSignature(other->method, overridable.method);
      };
      const auto namesakes =
          std::ranges::count_if(record_.virtuals, [&](const api::Overridable& other) { return isSame(&other); });
      // One C++ override would replace the methods of two bases, and Java's default could only be one of them.
      if (namesakes > 1 && (!overridable.method.isPure || std::ranges::any_of(overridden, isSame))) continue;
      if (addOverride(overridable)) overridden.push_back(&overridable);
    }
    snippets_.push_back(
        {name_, fmt::format("struct {0} final : {1} {{\n"
                            "  template <class... A>\n"
                            "  {0}(sunda::Peer&& peer, A&&... a) : sunda::Id<{1}>(sunda::forward<A>(a)...), "
                            "sundaPeer(sunda::forward<sunda::Peer>(peer)) {{}}\n"
                            "  sunda::Peer sundaPeer;\n{2}}};\n",
                            name_, base_, members_)});
    for (const api::Overridable* overridable : overridden) addJavaMethod(*overridable);
    return {name_, snippets_};
  }

 private:
  static std::string head(const Function& method, const std::string& name) {
    return fmt::format("sunda::Id<{}> ({})({}){}{}{}", types::spelling(method.result), name,
                       types::cppParameters(method.parameters), method.isConst ? " const" : "",
                       method.isLvalueQualified ? " &" : "", method.isNoexcept ? " noexcept" : "");
  }

  static std::string overrideHead(const Function& method) {
    if (method.kind != Function::Kind::Conversion) return head(method, method.cpp) + " override";
    return fmt::format("operator sunda::Id<{}>(){}{} override", types::spelling(method.result),
                       method.isConst ? " const" : "", method.isNoexcept ? " noexcept" : "");
  }

  /// What the method does when Java does not override it.
  std::string inherited(const Function& method) {
    if (method.isPure) return "sunda::notImplemented(" + binding::cppString(method.qualifiedName) + ");";
    std::vector<std::string> arguments;
    arguments.reserve(method.parameters.size());
    for (std::size_t i = 0; i < method.parameters.size(); ++i) arguments.push_back(types::cppForwarded(i));
    if (method.access == Access::Private) {
      base_ = "sunda::Inheriting<" + record_.type.cpp + ">";
      return fmt::format("return (this->*this->sundaInherited(static_cast<{}>(&{}::{})))({});",
                         head(method, name_ + "::*"), name_, method.cpp, binding::join(arguments));
    }
    return fmt::format("return (this->sunda::Id<{}>::{})({});", method.parent->type.cpp, method.cpp,
                       binding::join(arguments));
  }

  /// Returns whether Java can override it.
  bool addOverride(const api::Overridable& overridable) {
    const Function& method = overridable.method;
    if (method.isFinal || method.isVariadic || (!method.isPure && !isReachable(method, record_))) return false;
    const config::Rule rule = planner_.rules.of(method);
    std::optional<types::UpcallPlan> upcall;
    try {
      if (!rule.skip.value_or(false)) {
        upcall = types::planUpcall(method, owner_.path(), planner_);
      }
    } catch (const types::Unsupported&) {
      upcall.reset();  // The method itself is left out for the same cause, and reports it.
    }
    if (!upcall) {
      if (method.isPure) members_ += fmt::format("  {} {{ {} }}\n", overrideHead(method), inherited(method));
      return false;
    }
    const std::size_t index = owner_.upcalls.size();
    const std::string kept = fmt::format("sundaResult{}", index);
    if (method.isNoexcept) {
      // Java threw, and the result has no zero to stand in.
      upcall->cpp = "try { " + upcall->cpp + " } catch (...) { $inherited }";
    }
    if (!upcall->keptType.empty()) members_ += fmt::format("  mutable {} {};\n", upcall->keptType, kept);
    members_ += fmt::format("  {} {{\n    if (!sundaPeer.overrides({}, {})) {}\n    {}\n  }}\n", overrideHead(method),
                            index, overridable.family, inherited(method),
                            binding::fill(upcall->cpp, {{"peer", "sundaPeer"},
                                                        {"index", std::to_string(index)},
                                                        {"kept", kept},
                                                        {"inherited", inherited(method)}}));
    if (method.access != Access::Public) {
      members_ += fmt::format("  {} {{ {} }}\n", head(method, superName(overridable)), inherited(method));
    }
    snippets_.insert(snippets_.end(), upcall->snippets.begin(), upcall->snippets.end());
    upcall->java.method = javaNameOf(method, rule, planner_);
    owner_.upcalls.push_back(std::move(upcall->java));
    return true;
  }

  static std::string superName(const api::Overridable& overridable) {
    return fmt::format("sundaSuper{}", overridable.family);
  }

  /// Whether the Java class already has the method, as its own or from its superclasses.
  [[nodiscard]] bool isDeclaredInJava(const Function& method) const {
    for (const binding::Class* type = &owner_; type != nullptr; type = type->base) {
      if (type->record == method.parent) return true;
    }
    return false;
  }

  /// Declares what Java would not see otherwise: a protected or private virtual, or one of a secondary base.
  void addJavaMethod(const api::Overridable& overridable) {
    const Function& method = overridable.method;
    if (method.access == Access::Public && isDeclaredInJava(method)) return;
    std::optional<types::Callable> callable = callableFor(method, planner_);
    if (!callable) return;
    callable->method.virtualFamily = overridable.family;
    if (method.access != Access::Public) {
      callable->method.isProtected = true;
      callable->expressions = {"$self." + superName(overridable) + "($args)"};
      callable->receiverCpp = "sunda::Receiver<" + name_ + ">($0, 0).get()";
      callable->receiverWord = "`Peers`.subclass(this, " + owner_.marker() + ".class)";
      callable->snippets = snippets_;
      for (api::Parameter& parameter : callable->parameters) parameter.hasDefault = false;
    } else {
      callable->expressions = {fmt::format("(static_cast<{}{}&>($self).{})($args)", method.isConst ? "const " : "",
                                           method.parent->type.cpp, method.cpp)};
    }
    planner_.bind(owner_, *callable);
  }

  binding::Class& owner_;
  const api::Record& record_;
  Planner& planner_;
  std::string name_;
  std::string base_ = record_.type.cpp;
  std::string members_;
  std::vector<api::Snippet> snippets_{types::include("peer.hpp")};
};

}  // namespace

std::optional<Subclass> planSubclass(binding::Class& owner, Planner& planner) {
  const api::Record& record = *owner.record;
  const auto isUsableConstructor = [](const Function& function) {
    return function.kind == Function::Kind::Constructor && function.access != Access::Private;
  };
  if (!planner.rules.of(record).overridable.value_or(true)) return std::nullopt;
  if (!record.isPolymorphic || record.isFinal || std::ranges::none_of(record.functions, isUsableConstructor))
    return std::nullopt;
  return SubclassPlanner(owner, planner).plan();
}

std::optional<std::uint32_t> overridableFamily(const Function& function, const api::Record& record) {
  if (!function.isVirtual || function.isFinal || record.isFinal) return std::nullopt;
  const auto isIt = [&](const api::Overridable& overridable) { return hasSameSignature(overridable.method, function); };
  const auto found = std::ranges::find_if(record.virtuals, isIt);
  return found == record.virtuals.end() ? std::nullopt : std::optional(found->family);
}

}  // namespace sunda::plan
