// `#define PAGE 4096` is a Java constant, unless some target has another value. Then it is
//
//     public static final int PAGE = (int) LIB$.at(12);

#include <algorithm>
#include <bit>

#include "binding/java/steps.hpp"
#include "plan/targets/parts.hpp"

namespace sunda::plan {
namespace {

namespace node = java::node;
using Cells = std::vector<binding::Cell>;

/// (library, slot): the slot has the address of the bytes, and their number.
constexpr java::Step kText{java::RuntimeClass{"Platforms"}, "text"};

/// Empty unless it is a literal.
Cells cellsOf(const java::Expr& value) {
  const java::Expr::Kind& kind = value.kind();
  if (const auto* integer = std::get_if<node::Integer>(&kind)) return {integer->value};
  if (const auto* text = std::get_if<node::Text>(&kind))
    return {text->value, std::ssize(text->value)};
  if (const auto* number = std::get_if<node::Floating>(&kind)) {
    if (number->type == java::Primitive::Double)
      return {std::bit_cast<std::int64_t>(number->value)};
    return {std::int64_t{std::bit_cast<std::int32_t>(static_cast<float>(number->value))}};
  }
  if (std::holds_alternative<node::Cast>(kind)) return cellsOf(value.operands().front());
  for (const bool truth : {false, true}) {
    if (kind == java::boolean(truth).kind()) return {std::int64_t{truth ? 1 : 0}};
  }
  return {};
}

}  // namespace

bool areDifferentLiterals(const Versions<java::Expr>& values) {
  const Cells first = cellsOf(*values.front().item);
  return std::ranges::none_of(values,
                              [](const auto& each) { return cellsOf(*each.item).empty(); }) &&
         std::ranges::any_of(values,
                             [&](const auto& each) { return cellsOf(*each.item) != first; });
}

void moveToTable(const Versions<java::Expr>& values, const java::Type& type,
                 const std::string& name, SharedSlots& slots) {
  for (const auto& [target, value] : values) {
    Cells cells = cellsOf(*value);
    if (cells.empty()) continue;
    const binding::Slot slot("value of " + name, std::move(cells));
    slots.add(slot, target);
    const auto* primitive = type.as<java::Primitive>();
    *value = primitive != nullptr ? java::fromWord(*primitive, java::step::valueOf(slot))
                                  : kText(java::kLibrary, slot);
  }
}

}  // namespace sunda::plan
