#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/passes.hpp"

namespace sunda::plan {
namespace {

using binding::Cell;
using binding::Class;
using binding::Method;
using Descriptors = std::unordered_map<const api::Record*, binding::SlotId>;

/// Java does not let a class extend one that depends on it, such as its own member.
bool dependsOn(const Class* type, const Class* other) {
  return type != nullptr && (type == other || dependsOn(type->outer, other) || dependsOn(type->base, other));
}

void chooseSuperclass(Class& type, Planner& planner) {
  type.runtimeBase = "`Pointer`";
  const std::vector<Ancestor> ancestors = planner.ancestorsOf(*type.record);
  if (ancestors.empty()) return;
  const Class& base = planner.classOf(*ancestors.front().record);
  if (!dependsOn(&base, &type)) type.base = &base;
}

void markShiftedBases(const Class& type, Planner& planner) {
  if (type.base == nullptr) return;
  const Ancestor first = planner.ancestorsOf(*type.record).front();
  if (first.offset == 0 && !first.isVirtual) return;
  for (const Class* base = type.base; base != nullptr; base = base->base) planner.shifted.insert(base->record);
}

/// `asBase()` and its static twin, for a base that Java's single inheritance does not reach or that is virtual.
void addBaseCasts(Class& type, Planner& planner) {
  for (const Ancestor& ancestor : planner.ancestorsOf(*type.record)) {
    const Class& base = planner.classOf(*ancestor.record);
    if (&base == type.base && !ancestor.isVirtual) continue;
    Method cast{.name = "as" + binding::capitalised(base.name),
                .result = base.marker(),
                .body = {fmt::format("return new {}((`Pointer`) this);", base.marker())},
                .rank = binding::Rank::Addition,
                .doc = {.note = "The same object, as one of its bases."}};
    type.methods.push_back(cast);
    cast.kind = Method::Kind::Static;
    cast.parameters = {{.type = type.marker(), .name = "pointer"}};
    cast.body = {fmt::format("return pointer == null ? null : new {}((`Pointer`) pointer);", base.marker())};
    type.methods.push_back(cast);
  }
}

std::string binaryName(const Class& type) {
  std::string name = type.path();
  std::ranges::replace(name, '/', '$');
  return name;
}

/// What the runtime's NativeClass reads: size, name, field offsets, type_info, whether it is plain data, bases, then
/// subclasses.
std::vector<Cell> describe(const Class& type, const Descriptors& descriptors, const std::vector<Cell>& subclasses,
                           Planner& planner) {
  const api::Record& record = *type.record;
  const auto optionalThunk = [&](std::size_t words, const std::string& body) -> Cell {
    return binding::OptionalThunk{planner.thunk(type.path(), words, {body}, {})};
  };
  const Cell none = std::int64_t{0};
  std::string offsets;
  for (const api::Field& field : record.fields) {
    if (field.hasOffset) offsets += fmt::format("{}={} ", field.name, field.offset);
  }
  std::vector<Cell> cells{
      static_cast<std::int64_t>(record.type.size), binaryName(type), offsets,
      record.isPolymorphic ? optionalThunk(0, "return sunda::typeOf<" + record.type.cpp + ">();") : none,
      static_cast<std::int64_t>(record.isTriviallyCopyable || !record.isComplete)};
  const std::vector<Ancestor> ancestors = planner.ancestorsOf(record);
  cells.emplace_back(static_cast<std::int64_t>(ancestors.size()));
  for (const Ancestor& ancestor : ancestors) {
    cells.emplace_back(descriptors.at(ancestor.record));
    cells.emplace_back(ancestor.isVirtual ? -1 : static_cast<std::int64_t>(ancestor.offset));
    const std::string upcast =
        fmt::format("return sunda::from<{}*>(sunda::to<{}*>(a0));", ancestor.record->type.cpp, record.type.cpp);
    cells.push_back(ancestor.isVirtual ? optionalThunk(1, upcast) : none);
  }
  cells.emplace_back(static_cast<std::int64_t>(subclasses.size()));
  cells.insert(cells.end(), subclasses.begin(), subclasses.end());
  return cells;
}

}  // namespace

void planHierarchy(Planner& planner) {
  Descriptors descriptors;
  std::unordered_map<const Class*, std::vector<Cell>> subclasses;
  for (const api::Record* record : planner.records) {
    Class& type = planner.classOf(*record);
    chooseSuperclass(type, planner);
    descriptors[record] = planner.binding().add(binding::Slot{});
    if (type.base != nullptr && type.base->record->isPolymorphic)
      subclasses[type.base].emplace_back(descriptors[record]);
  }
  for (const api::Record* record : planner.records) {
    Class& type = planner.classOf(*record);
    markShiftedBases(type, planner);
    addBaseCasts(type, planner);
    std::vector<Cell> cells = describe(type, descriptors, subclasses[&type], planner);
    planner.binding()[descriptors[record]].cells = std::move(cells);
    type.initializer.push_back(
        fmt::format("LIB$.register({}.class, {});", type.marker(), binding::indexOf(descriptors[record])));
  }
}

}  // namespace sunda::plan
