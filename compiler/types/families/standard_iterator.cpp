#include "types/common/standard_iterator.hpp"

#include "types/common/container.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;
using Kind = api::Type::Kind;

/// The vector that `type` is a plain iterator of, if that has a class.
const api::Record* vectorBehind(const api::Type& type, const Context& context) {
  if (!type.is(Kind::Record) || type.record->templateName != "__gnu_cxx::__normal_iterator")
    return nullptr;
  const api::Record* container = type.record->templateArguments[1].record;
  if (container == nullptr || container->templateName != "std::vector") return nullptr;
  return context.vectorOf(container->templateArguments[0]) == container ? container : nullptr;
}

/// The iterators that a library's functions take and return. One of a vector that has a class is
/// that class's Iterator.
class StandardIteratorFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return elementOfStandardIterator(record).has_value();
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return {*elementOfStandardIterator(record)};
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    const api::Type element = *elementOfStandardIterator(record);
    return declarations.namePart(element) + (element.isConst ? "Const" : "") +
           (record.templateName == "std::reverse_iterator" ? "ReverseIterator" : "Iterator");
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Record* vector = vectorBehind(type.value(), context);
    if (vector == nullptr || !isPassedAsValue(type) || use.isUpcall) return std::nullopt;
    return Argument{.cpp = code("{}({}.place())", type.value().cpp,
                                cpp::ref(cursorTypeOf(*vector), cpp::kValue)),
                    .mappings = {cursorMapping(context.classOf(*vector))},
                    .annotations = {kByVal},
                    .makesTemporary = type.isReference(),
                    .headers = {"container/cursor.hpp"}};
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const api::Record* vector = vectorBehind(type, context);
    if (vector == nullptr || use.isUpcall) return std::nullopt;
    Result result = cursorResult(*vector, java::kSource, "container/cursor.hpp", context);
    result.cpp =
        result.cpp.with(cpp::kValue, code("new {}({})", cursorTypeOf(*vector), cpp::kValue));
    result.dependence = Dependence::View;
    return result;
  }

  void addMembers(ClassBuilder& builder) const override {
    const auto addComparison = [&](const std::string& name, const char* symbol) {
      builder.add({.name = name,
                   .parameters = {parameter("other", constReferenceTo(builder.record().type))},
                   .result = boolType(),
                   .expressions = {code("{} {} {}", kSelf, symbol, cpp::argument(0))}});
    };
    // A reverse iterator starts where the others end.
    const ViewPlan needsElement{.needsElement =
                                    builder.record().templateName != "std::reverse_iterator"};
    const auto addReader = [&](const std::string& name, const cpp::Code& expression,
                               const api::Type& type) {
      if (const Converted<Result> result = elementResult(type, builder)) {
        builder.add({.name = name,
                     .expressions = {expression},
                     .views = needsElement,
                     .resultConversion = *result});
      }
    };
    builder.add({.name = "increment",
                 .expressions = {code("++{}", kSelf)},
                 .returnsThis = true,
                 .views = needsElement});
    addComparison("equals", "==");
    addComparison("notEquals", "!=");
    const api::Type element = *elementOfStandardIterator(builder.record());
    addReader("get", code("*{}", kSelf), element);
    if (const std::vector<api::Type> parts = partsOfPair(element); !parts.empty()) {
      addReader("first", code("{}->first", kSelf), parts[0]);
      addReader("second", code("{}->second", kSelf), parts[1]);
    }
  }
};

const Registration<StandardIteratorFamily> registration("standard_iterator");

}  // namespace
}  // namespace sunda::types
