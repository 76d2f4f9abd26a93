#include "types/common/element.hpp"

#include "binding/words.hpp"

namespace sunda::types {

using Kind = api::Type::Kind;

bool isDeclaredAs(const api::Record& record, config::Family family, std::size_t elements,
                  const Declarations& declarations) {
  return !record.isStandard && record.templateArguments.size() >= elements &&
         declarations.traits(record).family == family;
}

std::vector<api::Type> leadingArguments(const api::Record& record, std::size_t count) {
  const auto first = record.templateArguments.begin();
  return {first, first + static_cast<std::ptrdiff_t>(count)};
}

std::string containerName(const api::Record& record, std::size_t elements,
                          const std::string& suffix, const Declarations& declarations) {
  std::string name;
  for (const api::Type& element : leadingArguments(record, elements)) {
    // As in JavaCPP, a vector of pairs is `StringIntVector`.
    const std::vector<api::Type> parts = partsOfPair(element);
    name += parts.empty() || suffix != "Vector"
                ? declarations.namePart(element)
                : declarations.namePart(parts[0]) + declarations.namePart(parts[1]);
  }
  return name +
         (record.isStandard ? suffix : binding::capitalised(binding::camelCase(record.name)));
}

std::vector<api::Type> partsOfPair(const api::Type& type) {
  if (!type.is(Kind::Record) || type.record->templateName != "std::pair") return {};
  return type.record->templateArguments;
}

Converted<Result> elementResult(const api::Type& element, ClassBuilder& builder) {
  Converted<Result> result =
      element.is(Kind::Record)
          ? builder.result(element.isConst ? constReferenceTo(element) : referenceTo(element),
                           {.isExact = true})
          : builder.result(element, {.returns = config::Returns::Independent});
  if (result) result->mappings.resize(1);
  return result;
}

Converted<Argument> elementArgument(const api::Type& element, ClassBuilder& builder) {
  return builder.argument(withoutConst(element));
}

void addIterable(ClassBuilder& builder, const java::Type& element, const java::Expr& iterator,
                 const std::vector<MaybeSlot>& called) {
  builder.addJava({.name = "iterator",
                   .result = java::generic(java::RuntimeClass{"Iterator"}, {element.boxed()}),
                   .body = {java::returning(iterator)},
                   .rank = binding::Rank::Addition,
                   .implements = java::generic(java::RuntimeClass{"Iterable"}, {element.boxed()})},
                  called);
}

}  // namespace sunda::types
