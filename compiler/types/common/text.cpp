#include "types/common/text.hpp"

#include "types/family.hpp"

namespace sunda::types {

std::optional<api::Primitive> textUnitOf(const api::Type& type, const Declarations& declarations) {
  using enum api::Primitive;
  if (type.is(api::Type::Kind::Pointer)) {
    const api::Type& unit = type.target();
    const bool isCharacter = unit.is(Char) || unit.is(WChar) || unit.is(Char16);
    return unit.isConst && isCharacter ? std::optional(unit.primitive) : std::nullopt;
  }
  const api::Record* record = recordBehind(type);
  if (record == nullptr || !isPassedAsValue(type)) return std::nullopt;
  const Family* family = familyOf(*record, declarations);
  if (family == nullptr || !family->isText()) return std::nullopt;
  if (!record->templateArguments.empty()) return record->templateArguments.front().primitive;
  return record->isStandard ? std::nullopt : std::optional(Char);  // A path is no plain text.
}

}  // namespace sunda::types
