// Many C libraries have text as `const unsigned char*`, which is also how they have any bytes. So
// `int parse(const xmlChar* text)` has `parse(String)` besides its forms for memory.

#include "types/calls/call.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

bool mayBeText(const api::Type& type) {
  if (!type.is(api::Type::Kind::Pointer) || type.length != 0) return false;
  const api::Type& target = type.target();
  return target.is(api::Primitive::Int8) && target.isUnsigned && target.isConst &&
         target.alias != "uint8_t";
}

}  // namespace

std::optional<Overload> withStringsForBytes(const Call& call, Overload overload) {
  bool isNew = false;
  for (std::size_t i = 0; call.callable.method.subject && i < call.arguments.size(); ++i) {
    api::Type type = call.callable.parameters[i].type;
    // With one mapping, C++ takes the memory over.
    if (!mayBeText(type) || call.arguments[i].mappings.size() == 1) continue;
    type.parts.front().primitive = api::Primitive::Char;
    const Converted<Argument> text = argumentFor(type, {}, call.context);
    if (!text || text->mappings.back().type != java::kString) continue;
    overload.arguments[i] = text->mappings.back();
    isNew = true;
  }
  overload.isOverridable = false;
  overload.isAddition = overload.isLastResort = true;
  return isNew ? std::optional(std::move(overload)) : std::nullopt;
}

}  // namespace sunda::types
