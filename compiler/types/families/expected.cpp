#include "binding/words.hpp"
#include "types/common/composite.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;

/// `static X unexpected(error)`. A constructor would not do where both types look alike in Java.
void addFailureFactory(ClassBuilder& builder, const api::Type& error) {
  const api::Record& record = builder.record();
  builder.add({.kind = binding::Method::Kind::Static,
               .name = "unexpected",
               .parameters = {parameter("error", error)},
               .result = record.type,
               .expressions = {code("{}(std::unexpect, {})", record.type.cpp, cpp::argument(0))}});
}

/// `std::expected`, with C++'s own members.
class ExpectedFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.templateName == "std::expected" && record.isComplete;
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    std::string name;
    for (const api::Type& type : record.templateArguments)
      name += (type.isConst ? "Const" : "") + declarations.namePart(type);
    return "Std" + binding::camelCase(name) + "Expected";
  }

  void addMembers(ClassBuilder& builder) const override {
    const std::vector<api::Type>& types = builder.record().templateArguments;
    const cpp::Code hasValue = code("{}.has_value()", kSelf);
    const Composite::Part value{
        .name = "value", .type = types[0], .place = 0, .isPresent = hasValue};
    const Composite::Part error{
        .name = "error", .type = types[1], .place = 0, .isPresent = code("!{}", hasValue)};
    Composite expected(builder, {value, error});
    const cpp::Code checkedValue = code("(*sunda::succeeded({}))", kSelf);
    if (value.type.is(api::Type::Kind::Void)) {
      builder.add(
          {.name = "value", .expressions = {checkedValue}, .headers = {"alternatives.hpp"}});
    } else {
      expected.addConstructor({value}, cpp::list({"std::in_place", cpp::argument(0)}));
      expected.addGetter("value", value, checkedValue);
    }
    expected.addDefaultConstructorAndAssignment();
    expected.addQuery("has_value", boolType(), hasValue);
    expected.addQuery("asBoolean", boolType(), hasValue);
    expected.addGetter("error", error, code("sunda::failed({}).error()", kSelf));
    addFailureFactory(builder, error.type);
  }
};

const Registration<ExpectedFamily> registration("expected");

}  // namespace
}  // namespace sunda::types
