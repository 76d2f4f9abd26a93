#include "types/common/text.hpp"

#include "binding/java/steps.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

constexpr java::Step kOwnText{java::kLibrary, "ownText"};

}  // namespace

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

bool refersToString(const api::Type& type) {
  using Kind = api::Type::Kind;
  if ((!type.is(Kind::Pointer) && !type.is(Kind::Reference)) || !type.target().is(Kind::Record))
    return false;
  const api::Record& record = *type.target().record;
  return record.templateName == "std::basic_string" ||
         record.qualifiedName == "std::filesystem::path";
}

Result textResult(java::RuntimeClass pointer) {
  Result result{
      .cpp = cpp::call("sunda::copyText", {cpp::kValue}),
      .mappings = {{.type = pointer, .value = kOwnText(java::blank(pointer), java::kValue)}},
      .annotations = {{"StdString"}},
      .headers = {"text.hpp"}};
  if (pointer == java::kBytePointer) {
    result.mappings.push_back(
        {.type = java::kString, .value = java::step::takeString(java::kValue), .isCopy = true});
  }
  return result;
}

}  // namespace sunda::types
