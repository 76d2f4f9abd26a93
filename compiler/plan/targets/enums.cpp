// A Java enum has the enumerators of every target. Where one is absent it has a value that no other
// has there, so that no result is taken for it, and `value$()` refuses to pass it to C++.

#include <algorithm>
#include <set>

#include "binding/words.hpp"
#include "plan/targets/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Enum;

/// Gives literals that an enum does not have, from the most negative up, while there are any.
class SpareValues {
 public:
  explicit SpareValues(const Enum& enumeration)
      : type_(enumeration.valueType), next_(std::uint64_t{1} << (8 * java::bytesOf(type_) - 1)) {
    for (const Enum::Value& value : enumeration.values) taken_.insert(numberIn(value.literal));
  }

  java::Expr take() {
    const auto literal = [&] { return java::literal(type_, static_cast<std::int64_t>(next_)); };
    for (std::size_t tries = taken_.size(); tries > 0 && taken_.contains(numberIn(literal()));
         --tries)
      ++next_;
    taken_.insert(numberIn(literal()));
    return literal();
  }

 private:
  static std::int64_t numberIn(const java::Expr& literal) {
    if (!literal.operands().empty()) return numberIn(literal.operands().front());
    const auto* integer = std::get_if<java::node::Integer>(&literal.kind());
    return integer != nullptr ? integer->value : 0;
  }

  java::Primitive type_;
  std::uint64_t next_;
  std::set<std::int64_t> taken_;
};

Matcher<std::string, Enum::Value> matchValues(const Versions<Enum>& versions) {
  Matcher<std::string, Enum::Value> values;
  for (const auto& [target, enumeration] : versions) {
    for (Enum::Value& value : enumeration->values) values.add(value.name, target, value);
  }
  return values;
}

/// Adds to each version the enumerators that it lacks, and to `merged` their refusals.
void fillGaps(const Versions<Enum>& versions, const std::string& name, Enum& merged,
              const Platforms& platforms) {
  const TargetSet all = targetsOf(versions);
  std::vector<std::pair<std::string, TargetSet>> gaps;
  for (const Versions<Enum::Value>& each : matchValues(versions)) {
    const TargetSet having = targetsOf(each);
    if (having == all) continue;
    Enum::Value& value = *each.front().item;
    gaps.emplace_back(value.name, without(all, having));
    const java::Expr isIt =
        java::binary(java::kThis, java::Operator::Equal, java::variable(value.name));
    if (!merged.check) merged.check.emplace();
    merged.check->push_back(
        java::branch(java::binary(platforms.isOneOf(gaps.back().second), java::Operator::And, isIt),
                     {platforms.refuse(name + "." + value.name, having)}));
    value.doc.platforms = platforms.namesOf(having);
  }
  for (const auto& [target, enumeration] : versions) {
    SpareValues spare(*enumeration);
    for (const auto& [value, lacking] : gaps) {
      if (lacking.contains(target)) enumeration->values.push_back({value, spare.take(), {}});
    }
  }
}

Enum mergeEnum(const Versions<Enum>& versions, const binding::Class& owner, Merging& merging) {
  Enum merged = *versions.front().item;
  const std::string name = java::describe(owner.name().nested(merged.name));
  for (const Version<Enum>& each : versions) {
    if (each.item->check) merged.check.emplace();
  }
  fillGaps(versions, name, merged, merging.platforms);
  merged.values.clear();
  for (const Versions<Enum::Value>& each : matchValues(versions)) {
    const Versions<java::Expr> literals =
        binding::mapped(each, [](const Version<Enum::Value>& value) {
          return Version<java::Expr>{value.target, &value.item->literal};
        });
    if (areDifferentLiterals(literals))
      moveToTable(literals, merged.valueType, name + "." + each.front().item->name, merging.slots);
    std::vector<Branch<java::Expr>> branches;
    for (const auto& [target, value] : literals)
      addToBranches(branches, target, *value, merging.slots);
    // One that fills a gap has no documentation, and one that leaves a gap says where it is.
    const auto declared = std::ranges::find_if(
        each, [](const auto& value) { return !value.item->doc.platforms.empty(); });
    merged.values.emplace_back(*(declared == each.end() ? each.front() : *declared).item).literal =
        chooseAmong(branches, merging.platforms);
  }
  return merged;
}

}  // namespace

void mergeEnums(const Versions<binding::Class>& versions, binding::Class& merged,
                Merging& merging) {
  Matcher<std::string, Enum> enums;
  for (const auto& [target, type] : versions) {
    for (Enum& enumeration : type->enums) enums.add(enumeration.name, target, enumeration);
  }
  for (const Versions<Enum>& each : enums) {
    merged.enums.emplace_back(mergeEnum(each, merged, merging)).doc.platforms =
        merging.platforms.namesUnless(targetsOf(each), targetsOf(versions));
  }
}

}  // namespace sunda::plan
