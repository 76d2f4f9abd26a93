#include "plan/selection.hpp"

#include <algorithm>
#include <unordered_set>

#include "plan/phases.hpp"
#include "types/family.hpp"
#include "types/inheritance.hpp"

namespace sunda::plan {
namespace {

class Selector {
 public:
  Selector(const types::Declarations& declarations, const config::Config& config)
      : declarations_(declarations), config_(config), rules_(declarations.rules()) {}

  binding::Selection run() && {
    const api::Api& api = declarations_.api();
    for (const api::Record& record : api.records) {
      if (record.isRoot && !isOnlyIfUsed(&record)) reach(record);
    }
    // To name an instance is to ask for it.
    for (const auto& [text, type] : api.namedTypes) {
      if (type.is(api::Type::Kind::Record) && rules_.of(*type.record).rename &&
          isNamedByOwnRule(text))
        reach(type);
    }
    for (const api::Enum& enumeration : api.enums) {
      if (enumeration.isRoot && !isOnlyIfUsed(enumeration.parent)) reach(enumeration);
    }
    for (const api::Function& function : api.functions) reach(function);
    for (const api::Variable& variable : api.variables) reachMember(variable, variable.type);
    for (const api::Typedef& alias : api.typedefs) reachMember(alias, alias.type);
    // A queue, since a chain of classes can be longer than the stack is deep.
    while (!pending_.empty()) {
      const api::Record* record = pending_.back();
      pending_.pop_back();
      visit(*record);
    }
    for (const api::Record& record : api.records) {
      if (selected_.contains(&record)) selection_.records.push_back(&record);
    }
    for (const api::Enum& enumeration : api.enums) {
      // No signature can reach an unnamed enum, whose constants are members of its class like any
      // others.
      const bool isMember = enumeration.name.empty() && selected_.contains(enumeration.parent);
      if (isMember || selected_.contains(&enumeration)) selection_.enums.push_back(&enumeration);
    }
    std::ranges::stable_sort(selection_.records, {}, &api::Declaration::order);
    std::ranges::stable_sort(selection_.enums, {}, &api::Declaration::order);
    return std::move(selection_);
  }

 private:
  bool isSkipped(const api::Record* record) {
    return record != nullptr &&
           (rules_.of(*record).skip.value_or(false) || isSkipped(record->parent));
  }

  [[nodiscard]] bool isNamedByOwnRule(const std::string& text) const {
    const auto mentionsIt = [&](const config::Rule& rule) {
      const auto isIn = [&](const std::string& pattern) { return pattern.starts_with(text); };
      return !rule.isInherited && std::ranges::any_of(rule.match, isIn);
    };
    return config_.ancestors.empty() || std::ranges::any_of(config_.rules, mentionsIt);
  }

  bool isOnlyIfUsed(const api::Record* record) {
    return record != nullptr &&
           (rules_.of(*record).onlyIfUsed.value_or(false) || isOnlyIfUsed(record->parent));
  }

  void reach(const api::Record& record) {
    if (seen_.insert(&record).second) pending_.push_back(&record);
  }

  void reach(const api::Enum& enumeration) {
    if (isSkipped(enumeration.parent) || declarations_.inheritance().of(enumeration) != nullptr)
      return;
    selected_.insert(&enumeration);
    reachScope(enumeration);
  }

  void reachScope(const api::Declaration& declaration) {
    if (declaration.parent != nullptr && !declaration.parent->isStandard)
      reach(*declaration.parent);
  }

  void reach(const api::Type& type) {
    if (type.is(api::Type::Kind::Record) || type.is(api::Type::Kind::MemberPointer))
      reach(*type.record);
    if (type.is(api::Type::Kind::Enum)) reach(*type.enumeration);
    for (const api::Type& part : type.parts) reach(part);
  }

  void reach(const api::Function& function) {
    if (rules_.of(function).skip.value_or(false)) return;
    reach(function.result);
    for (const api::Parameter& parameter : function.parameters) reach(parameter.type);
  }

  void reachMember(const api::Declaration& declaration, const api::Type& type) {
    if (!rules_.of(declaration).skip.value_or(false)) reach(type);
  }

  void visit(const api::Record& record) {
    if (isSkipped(&record)) {
      if (!isSkipped(record.parent)) selection_.skipped.push_back(&record);
      return;
    }
    if (declarations_.isInherited(record)) return;
    if (const types::Family* family = types::familyOf(record, declarations_)) {
      for (const api::Type& element : family->elements(record, declarations_)) reach(element);
      if (family->hasClass(record)) selected_.insert(&record);
      if (!family->keepsDeclaredMembers(record)) return;
    }
    if (record.name.empty()) return;
    selected_.insert(&record);
    reachScope(record);
    reachBases(record);
    for (const api::Field& field : record.fields) reachMember(field, field.type);
    for (const api::Variable& variable : record.staticFields) reachMember(variable, variable.type);
    for (const api::Function& function : record.functions) {
      if (function.access != api::Access::Private) reach(function);
    }
    if (record.isFinal || !rules_.of(record).overridable.value_or(true)) return;
    for (const api::Overridable& overridable : record.virtuals) reach(overridable.method);
  }

  void reachBases(const api::Record& record) {
    for (const api::Base& base : record.bases) {
      if (isUsefulBase(*base.record, declarations_)) reach(*base.record);
      if (isSkipped(base.record)) reachBases(*base.record);
    }
  }

  const types::Declarations& declarations_;
  const config::Config& config_;
  rules::Rules& rules_;
  binding::Selection selection_;
  std::unordered_set<const api::Record*> seen_;
  std::unordered_set<const api::Declaration*> selected_;
  std::vector<const api::Record*> pending_;
};

}  // namespace

binding::Selection select(const types::Declarations& declarations, const config::Config& config) {
  return Selector(declarations, config).run();
}

bool isUsefulBase(const api::Record& record, const types::Declarations& declarations) {
  const types::Family* family = types::familyOf(record, declarations);
  return family != nullptr ? family->hasClass(record) : !record.isStandard;
}

}  // namespace sunda::plan
