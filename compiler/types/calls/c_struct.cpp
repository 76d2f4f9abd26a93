#include "types/calls/c_struct.hpp"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <optional>

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// A signature has a letter for each member and each element.
constexpr std::uint64_t kLargestStruct = 512;

struct Layout {
  std::string letters;
  std::uint64_t alignment = 1;
};

std::optional<Layout> layoutOf(const api::Type& type);

std::optional<Layout> scalarLayout(const api::Type& type) {
  if (type.is(api::Primitive::Float)) return Layout{"F", type.size};
  if (type.is(api::Primitive::Double)) return Layout{"D", type.size};
  switch (type.size) {
    case 1: return Layout{"B", type.size};
    case 2: return Layout{"S", type.size};
    case 4: return Layout{"I", type.size};
    case 8: return Layout{"J", type.size};
    default: return std::nullopt;
  }
}

std::optional<Layout> recordLayout(const api::Record& record) {
  if (!record.isTriviallyCopyable || !record.isCopyConstructible) return std::nullopt;
  Layout whole;
  std::uint64_t end = 0;
  const auto add = [&](const api::Type& type, std::uint64_t offset) {
    const std::optional<Layout> part = layoutOf(type);
    if (!part || offset != llvm::alignTo(end, part->alignment)) return false;
    whole.letters += part->letters;
    whole.alignment = std::max(whole.alignment, part->alignment);
    end = offset + type.size;
    return true;
  };
  for (const api::Base& base : record.bases) {
    if (!add(base.record->type, base.offset)) return std::nullopt;
  }
  for (const api::Field& field : record.fields) {
    if (!field.hasOffset || !add(field.type, field.offset)) return std::nullopt;
  }
  if (end == 0 || llvm::alignTo(end, whole.alignment) != record.type.size) return std::nullopt;
  return Layout{"(" + whole.letters + ")", whole.alignment};
}

std::optional<Layout> layoutOf(const api::Type& type) {
  if (type.is(Kind::Record)) return recordLayout(*type.record);
  if (type.is(Kind::Primitive) || type.is(Kind::Enum) || type.is(Kind::Pointer))
    return scalarLayout(type);
  const std::optional<Layout> element =
      type.is(Kind::Array) ? layoutOf(type.target()) : std::nullopt;
  if (!element) return std::nullopt;
  Layout array{.alignment = element->alignment};
  for (std::uint64_t i = 0; i < type.length; ++i) array.letters += element->letters;
  return array;
}

}  // namespace

std::string structSignature(const api::Type& type) {
  if (!type.is(Kind::Record) || type.size > kLargestStruct) return "";
  return layoutOf(type).value_or(Layout{}).letters;
}

}  // namespace sunda::types
