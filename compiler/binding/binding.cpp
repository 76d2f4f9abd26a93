#include "binding/binding.hpp"

#include <algorithm>

#include "binding/words.hpp"

namespace sunda::binding {

JavaElement elementOf(const Method& method, const java::Type& owner) {
  using Kind = JavaElement::Kind;
  const Kind kind = method.kind == Method::Kind::Static ? Kind::StaticMethod : Kind::Method;
  if (method.isConstructor()) return {Kind::Constructor, owner, method.signature()};
  return {kind, owner, method.signature(), method.result};
}

std::string describe(const JavaElement& element) {
  using Kind = JavaElement::Kind;
  std::string owner = java::describe(element.owner);
  if (element.kind == Kind::Type) return owner;
  if (element.kind == Kind::Constant) return owner + "." + element.member.name;
  if (element.kind == Kind::Constructor) return "new " + owner + describe(element.member);
  return (element.kind == Kind::StaticMethod ? "static " : "") + java::describe(element.result) +
         " " + owner + "." + describe(element.member);
}

std::vector<Slot> Class::slots() const {
  std::vector<Slot> all = java::slotsIn(initializer);
  for (const Constant& constant : constants) {
    append(all, constant.needs);
    constant.value.collectSlots(all);
  }
  for (const Enum& enumeration : enums) {
    for (const Enum::Value& value : enumeration.values) value.literal.collectSlots(all);
  }
  for (const Method& method : methods) append(all, method.slots());
  for (const Upcall& upcall : upcalls) append(all, java::slotsIn(upcall.body));
  return all;
}

Class& Classes::add(Class type) {
  indices_.emplace(type.type, all_.size());
  return all_.emplace_back(std::move(type));
}

const Class* Classes::find(const java::Type& type) const {
  const auto found = indices_.find(type);
  return found == indices_.end() ? nullptr : &all_[found->second];
}

const Class* Classes::baseOf(const Class& type) const {
  return type.base ? find(*type.base) : nullptr;
}

bool Classes::isAssignable(const java::Type& from, const java::Type& to) const {
  for (const Class* type = find(from); type != nullptr; type = baseOf(*type)) {
    if (type->type == to || type->runtimeBase == to) return true;
    if (std::ranges::count(type->interfaces, to) > 0) return true;
  }
  return from == to;
}

SubjectId Binding::add(api::ReportEntry entry) {
  subjects.push_back({.entry = std::move(entry)});
  return static_cast<SubjectId>(subjects.size() - 1);
}

void Binding::leaveOut(std::optional<SubjectId> subject, const std::string& reason) {
  if (subject && (*this)[*subject].entry.reason.empty()) (*this)[*subject].entry.reason = reason;
}

}  // namespace sunda::binding
