// Gives each selected type its Java name.
//
// A type claims the name that it wants in its Java scope. Of several that want one name, the
// strongest claim has it, and the others are told apart:
//
//     geo::Point, geo::detail::Point     Point, DetailPoint
//     Tree::Node, Tree::Node::Node       Tree.Node, Tree.Node._Node
//     vector<long>, vector<long long>    LongVector, LongVector_2

#include <algorithm>
#include <map>
#include <ranges>

#include "binding/java/identifiers.hpp"
#include "binding/words.hpp"
#include "config/javacpp.hpp"
#include "config/new_name.hpp"
#include "plan/inherit/parts.hpp"
#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

using binding::claimName;

/// More constants than this overflow the static initialiser of a Java enum.
constexpr std::size_t kMostEnumConstants = 2000;

/// A class or an enum, while its name and those around it may still change.
struct Draft {
  std::string package;
  std::string name;
  const Draft* outer = nullptr;
  std::vector<const Draft*> nested;

  [[nodiscard]] java::ClassName finished(const binding::Precedents& precedents) const {
    java::ClassName type = outer != nullptr ? outer->finished(precedents).nested(name)
                                            : java::ClassName{package, {name}};
    if (precedents.clashing.contains(type)) type.names.back() += precedents.suffix;
    return type;
  }
};

/// Where a name comes from, strongest first.
enum class Origin : std::uint8_t { Rule, Header, Composed };

struct Claim {
  const api::Declaration* declaration;
  std::string name;
  Origin origin;
  std::size_t depth;  ///< In namespaces. The shallower is the stronger.
  Draft* draft;
};

/// The namespaces of a record's template arguments count too.
std::size_t depthOf(const api::Record& record) {
  std::size_t depth = record.namespaces.size();
  for (std::size_t i = 0; i < record.significantArguments; ++i) {
    if (const api::Record* argument = types::recordBehind(record.templateArguments[i]))
      depth += depthOf(*argument);
  }
  return depth;
}

/// What a claim asks for once another has its name.
std::string secondChoice(const Claim& claim, const std::set<std::string>& taken) {
  if (claim.origin == Origin::Composed) return claim.name;
  if (claim.declaration->parent != nullptr) return "_" + claim.name;
  std::string name = binding::capitalised(claim.name);
  for (const std::string& scope : std::views::reverse(claim.declaration->namespaces)) {
    name.insert(0, binding::camelCase(scope));
    if (!taken.contains(name)) return name;
  }
  return claim.name;
}

std::string keyOf(const Claim& claim) {
  return claim.declaration->qualifiedName + " " + claim.name;
}

/// `precedents` has the names that the jar's earlier targets awarded, which come before any claim.
void award(std::vector<Claim>& claims, std::set<std::string>& taken,
           std::map<std::string, std::string>& precedents) {
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    return std::tuple(claim.origin, claim.depth, claim.declaration->order);
  });
  std::vector<const Claim*> open;
  for (const Claim& claim : claims) {
    const auto earlier = precedents.find(keyOf(claim));
    if (earlier != precedents.end() && taken.insert(earlier->second).second) {
      claim.draft->name = earlier->second;
    } else {
      open.push_back(&claim);
    }
  }
  std::vector<const Claim*> losers;
  for (const Claim* claim : open) {
    claim->draft->name = claim->name;
    if (!taken.insert(claim->name).second) losers.push_back(claim);
  }
  for (const Claim* claim : losers)
    claim->draft->name = claimName(secondChoice(*claim, taken), taken);
  for (const Claim* claim : open) precedents.emplace(keyOf(*claim), claim->draft->name);
}

class Namer {
 public:
  Namer(const types::Declarations& declarations, const binding::Selection& selection,
        const config::Config& config, binding::Precedents precedents)
      : declarations_(declarations),
        rules_(declarations.rules()),
        selection_(selection),
        precedents_(std::move(precedents)),
        javacpp_(config.javacpp.get()),
        package_(config.package),
        root_(package_.substr(0, package_.find('.'))) {
    const std::size_t dot = config.globalClass.rfind('.');
    global_ = {.package = config.globalClass.substr(0, dot),
               .name = config.globalClass.substr(dot + 1)};
    for (const api::Record* record : selection.records) drafts_[record] = {.package = package_};
  }

  binding::Names run(const std::vector<JavaSource>& sources, Namesakes namesakes) && {
    reserveNames(sources);
    for (const api::Record* record : selection_.records) claim(*record);
    for (const api::Enum* enumeration : selection_.enums) claim(*enumeration);
    awardTopLevel();
    for (const api::Record* record : selection_.records) {
      if (drafts_[record].outer == nullptr) awardWithin(drafts_[record]);
    }
    for (const api::Record* record : selection_.records) {
      if (javacpp_ != nullptr && javacpp_->nestsClasses && drafts_[record].outer == nullptr)
        drafts_[record].outer = &global_;
    }
    binding::Names names{
        .package = package_, .global = global_.finished(precedents_), .preset = presetName()};
    if (namesakes == Namesakes::Rename) renameNamesakes();
    for (const api::Record* record : selection_.records)
      names.classes.emplace(record, drafts_[record].finished(precedents_));
    for (const api::Enum* enumeration : enums_)
      names.enums.emplace(enumeration, drafts_[enumeration].finished(precedents_));
    names.taken = std::move(taken_);
    names.precedents = std::move(precedents_);
    return names;
  }

 private:
  Draft& scopeOf(const api::Declaration& declaration) {
    const auto found = drafts_.find(declaration.parent);
    return found == drafts_.end() ? global_ : found->second;
  }

  void reserveNames(const std::vector<JavaSource>& sources) {
    if (global_.package == package_) taken_.insert(global_.name);
    // Java does not let a class have the name of a package beside it.
    taken_.insert({"internal", "lambda", "presets"});
    if (const std::string prefix = package_ + "."; global_.package.starts_with(prefix)) {
      const std::string below = global_.package.substr(prefix.size());
      taken_.insert(below.substr(0, below.find('.')));
    }
    for (const JavaSource& source : sources) {
      if (source.name.package == package_) taken_.insert(source.name.simple());
    }
  }

  /// A member class stays in its class and an instance is top-level, unless its new name says
  /// otherwise.
  void place(const api::Record& record, Draft& draft) {
    Draft& scope = scopeOf(record);
    const bool isMember = &scope != &global_;
    bool isNested = isMember && record.templateName.empty() && !record.isStandard;
    if (const auto rename = declarations_.renamed(record.type)) {
      if (config::mentionsOuter(*rules_.of(record).rename)) isNested = false;
      if (const std::size_t dot = rename->rfind('.'); dot != std::string::npos) {
        isNested = isMember && rename->substr(0, dot) == declarations_.wantedName(*record.parent);
        if (!isNested) draft.package += "." + rename->substr(0, dot);
      }
    }
    if (!isNested) return;
    draft.outer = &scope;
    scope.nested.push_back(&draft);
  }

  Origin originOf(const api::Record& record) {
    if (const auto& rename = rules_.of(record).rename) {
      const bool hasPlaceholder = rename->find('{') != std::string::npos;
      return hasPlaceholder ? Origin::Composed : Origin::Rule;
    }
    const bool isUnnamedInstance =
        !record.templateName.empty() && types::namingAlias(record) == nullptr;
    return isUnnamedInstance || record.isStandard ? Origin::Composed : Origin::Header;
  }

  void claim(const api::Record& record) {
    Draft& draft = drafts_[&record];
    place(record, draft);
    const std::string wanted = declarations_.wantedName(record);
    if (draft.package != package_) {
      draft.name = claimName(wanted, subpackages_[draft.package]);
    } else {
      claims_[draft.outer].push_back(
          {&record, java::className(wanted), originOf(record), depthOf(record), &draft});
    }
  }

  void claim(const api::Enum& enumeration) {
    const config::Rule rule = rules_.of(enumeration);
    if (enumeration.name.empty() || rule.skip.value_or(false) ||
        rule.enumForm == config::EnumForm::Int ||
        enumeration.enumerators.size() > kMostEnumConstants) {
      return;
    }
    const Draft& scope = scopeOf(enumeration);
    Draft& draft = drafts_[&enumeration] = {.outer = &scope};
    enums_.push_back(&enumeration);
    // Programs import both the package and the global class with a star, so the enums in that class
    // compete with the package's classes. One that a rule names does not.
    const bool isAmongClasses = &scope == &global_ && !rule.rename;
    claims_[isAmongClasses ? nullptr : &scope].push_back(
        {&enumeration,
         java::className(rule.rename ? declarations_.newName(rule, enumeration) : enumeration.name),
         rule.rename ? Origin::Rule : Origin::Header, enumeration.namespaces.size(), &draft});
  }

  void awardTopLevel() {
    std::set<std::string> namedByRules;
    award(claims_[&global_], namedByRules, precedents_.names);
    award(claims_[nullptr], taken_, precedents_.names);
    for (const api::Enum* enumeration : enums_) {
      Draft& draft = drafts_[enumeration];
      if (draft.outer != &global_) continue;
      const bool isOutranked = namedByRules.contains(draft.name) && !rules_.of(*enumeration).rename;
      if (draft.name == global_.name || isOutranked)
        draft.name = claimName("_" + draft.name, taken_);
    }
  }

  /// Outer names come first, since Java does not let a class have the name of one that encloses it.
  void awardWithin(const Draft& scope) {
    std::set<std::string> taken;
    for (const Draft* outer = &scope; outer != nullptr; outer = outer->outer)
      taken.insert(outer->name);
    award(claims_[&scope], taken, precedents_.names);
    for (const Draft* nested : scope.nested) awardWithin(*nested);
  }

  /// It is called like the global class, unless it could then be named neither simply nor in full.
  [[nodiscard]] java::ClassName presetName() const {
    if (javacpp_ != nullptr && !javacpp_->preset.empty()) return classNamed(javacpp_->preset);
    const bool isHidden =
        global_.name == root_ || taken_.contains(global_.name) || taken_.contains(root_);
    return {package_ + ".presets", {global_.name + (isHidden ? "_preset" : "")}};
  }

  /// Puts an underscore before each name that hides the package, and keeps later classes from it.
  void renameNamesakes() {
    std::vector<const api::Declaration*> named(selection_.records.begin(),
                                               selection_.records.end());
    named.insert(named.end(), enums_.begin(), enums_.end());
    std::set<std::string> anywhere = taken_;
    for (const api::Declaration* each : named) anywhere.insert(drafts_[each].name);
    for (const api::Declaration* each : named) {
      std::string& name = drafts_[each].name;
      if (name == root_) taken_.insert(name = claimName("_" + root_, anywhere));
    }
    taken_.insert(root_);
  }

  const types::Declarations& declarations_;
  rules::Rules& rules_;
  const binding::Selection& selection_;
  binding::Precedents precedents_;
  const config::JavacppInput* javacpp_;  ///< It may be null.
  std::string package_;
  std::string root_;  ///< The first part of the package.
  Draft global_;
  std::unordered_map<const api::Declaration*, Draft> drafts_;
  std::vector<const api::Enum*> enums_;                ///< Those that are Java enums.
  std::map<const Draft*, std::vector<Claim>> claims_;  ///< By scope. The package's is null.
  std::set<std::string> taken_;                        ///< In the package.
  std::map<std::string, std::set<std::string>> subpackages_;
};

}  // namespace

binding::Names name(const types::Declarations& declarations, const binding::Selection& selection,
                    const config::Config& config, const std::vector<JavaSource>& sources,
                    Namesakes namesakes, const binding::Precedents& precedents) {
  binding::Names names = Namer(declarations, selection, config, precedents).run(sources, namesakes);
  addInheritedNames(declarations, names);
  return names;
}

}  // namespace sunda::plan
