#include "types/family.hpp"

#include <array>

#include "types/families.hpp"

namespace sunda::types {
namespace {

/// The particular come before the general: a `std::string*` is a string before it is a pointer to an object.
auto families() {
  return std::array{
      &substituteFamily(),
      &fixedArrayFamily(),
      &elementsFamily(),
      &sequenceFamily(),
      &spanFamily(),
      &sliceFamily(),
      &mapFamily(),
      &setFamily(),
      &standardIteratorFamily(),
      &stringFamily(),
      &uniquePointerFamily(),
      &sharedPointerFamily(),
      &pairFamily(),
      &tupleFamily(),
      &optionalFamily(),
      &variantFamily(),
      &tagFamily(),
      &referenceWrapperFamily(),
      &standardClassFamily(),
      &complexFamily(),
      &chronoFamily(),
      &callbackFamily(),
      &memberPointerFamily(),
      &opaqueFamily(),
      &primitiveFamily(),
      &enumFamily(),
      &objectFamily(),
      &memoryFamily(),
      &pointerPointerFamily(),
  };
}

Unsupported unsupported(const api::Type& type) {
  const api::Type* part = &type;
  while (part->problem.empty() && !part->parts.empty()) part = &part->target();
  if (!part->problem.empty()) return Unsupported("'" + type.written + "': " + part->problem);
  return Unsupported("'" + type.written +
                     "', which has no Java form. Wrap it in a function with other types, in a header of your own.");
}

}  // namespace

std::optional<Argument> Family::argument(const api::Type&, const Use&, Context&) const { return std::nullopt; }
std::optional<Result> Family::result(const api::Type&, const Use&, Context&) const { return std::nullopt; }
bool Family::claims(const api::Record&, Context&) const { return false; }
bool Family::hasClass(const api::Record&) const { return false; }
bool Family::keepsDeclaredMembers(const api::Record&, Context&) const { return false; }
std::vector<api::Type> Family::elements(const api::Record& record, Context&) const {
  const auto first = record.templateArguments.begin();
  return {first, first + static_cast<std::ptrdiff_t>(record.significantArguments)};
}
std::string Family::word(const api::Record&, Context&) const { return "Pointer"; }
void Family::addMembers(binding::Class&, Context&) const {}

const Family* familyOf(const api::Record& record, Context& context) {
  for (const Family* family : families()) {
    if (family->claims(record, context)) return family;
  }
  return nullptr;
}

bool hasJavaClass(const api::Record& record, Context& context) {
  const Family* family = familyOf(record, context);
  return family == nullptr || family->hasClass(record);
}

Argument argumentFor(const api::Type& type, const Use& use, Context& context) {
  for (const Family* family : families()) {
    if (auto argument = family->argument(type, use, context)) return *std::move(argument);
  }
  throw unsupported(type);
}

Result resultFor(const api::Type& type, const Use& use, Context& context) {
  for (const Family* family : families()) {
    if (auto result = family->result(type, use, context)) return *std::move(result);
  }
  throw unsupported(type);
}

const api::Record* recordBehind(const api::Type& type) {
  const api::Type& target = type.isIndirect() ? type.target() : type;
  return target.is(api::Type::Kind::Record) ? target.record : nullptr;
}

}  // namespace sunda::types
