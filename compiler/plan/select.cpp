#include <algorithm>
#include <unordered_set>

#include "plan/passes.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

/// Finds the records and enums that the root declarations are, or reach.
class Selector {
 public:
  explicit Selector(Planner& planner) : planner_(planner) {}

  void run() {
    const api::Api& api = planner_.api();
    for (const api::Record& record : api.records) {
      if (record.isRoot && !isOnlyIfUsed(&record)) reach(record);
    }
    // To name an instance is to ask for it.
    for (const auto& [text, type] : api.namedTypes) {
      if (type.is(api::Type::Kind::Record) && planner_.rules.of(*type.record).rename) reach(type);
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
      if (selected_.contains(&record)) planner_.records.push_back(&record);
    }
    for (const api::Enum& enumeration : api.enums) {
      // No signature can reach an unnamed enum, whose constants are members of its class like any others.
      const bool isMember = enumeration.name.empty() && selected_.contains(enumeration.parent);
      if (isMember || selected_.contains(&enumeration)) planner_.enums.push_back(&enumeration);
    }
    std::ranges::stable_sort(planner_.records, {}, &api::Declaration::order);
    std::ranges::stable_sort(planner_.enums, {}, &api::Declaration::order);
  }

 private:
  bool isSkipped(const api::Record* record) {
    return record != nullptr && (planner_.rules.of(*record).skip.value_or(false) || isSkipped(record->parent));
  }

  bool isOnlyIfUsed(const api::Record* record) {
    return record != nullptr && (planner_.rules.of(*record).onlyIfUsed.value_or(false) || isOnlyIfUsed(record->parent));
  }

  void reach(const api::Record& record) {
    if (seen_.insert(&record).second) pending_.push_back(&record);
  }

  void reach(const api::Enum& enumeration) {
    if (isSkipped(enumeration.parent)) return;
    selected_.insert(&enumeration);
    reachScope(enumeration);
  }

  void reachScope(const api::Declaration& declaration) {
    if (declaration.parent != nullptr && !declaration.parent->isStandard) reach(*declaration.parent);
  }

  void reach(const api::Type& type) {
    if (type.is(api::Type::Kind::Record) || type.is(api::Type::Kind::MemberPointer)) reach(*type.record);
    if (type.is(api::Type::Kind::Enum)) reach(*type.enumeration);
    for (const api::Type& part : type.parts) reach(part);
  }

  void reach(const api::Function& function) {
    if (planner_.rules.of(function).skip.value_or(false)) return;
    reach(function.result);
    for (const api::Parameter& parameter : function.parameters) reach(parameter.type);
  }

  void reachMember(const api::Declaration& declaration, const api::Type& type) {
    if (!planner_.rules.of(declaration).skip.value_or(false)) reach(type);
  }

  void visit(const api::Record& record) {
    if (isSkipped(&record)) {
      if (!isSkipped(record.parent)) planner_.isSkipped(planner_.rules.of(record), planner_.subject(record, "class"));
      return;
    }
    if (const types::Family* family = types::familyOf(record, planner_)) {
      for (const api::Type& element : family->elements(record, planner_)) reach(element);
      if (family->hasClass(record)) selected_.insert(&record);
      if (!family->keepsDeclaredMembers(record, planner_)) return;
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
    if (record.isFinal || !planner_.rules.of(record).overridable.value_or(true)) return;
    for (const api::Overridable& overridable : record.virtuals) reach(overridable.method);
  }

  void reachBases(const api::Record& record) {
    for (const api::Base& base : record.bases) {
      if (isUsefulBase(*base.record, planner_)) reach(*base.record);
      if (isSkipped(base.record)) reachBases(*base.record);
    }
  }

  Planner& planner_;
  std::unordered_set<const api::Record*> seen_;
  std::unordered_set<const api::Declaration*> selected_;
  std::vector<const api::Record*> pending_;
};

}  // namespace

void selectTypes(Planner& planner) { Selector(planner).run(); }

bool isUsefulBase(const api::Record& record, Planner& planner) {
  const types::Family* family = types::familyOf(record, planner);
  return family != nullptr ? family->hasClass(record) : !record.isStandard;
}

}  // namespace sunda::plan
