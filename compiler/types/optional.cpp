#include "types/composite.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

/// `std::optional`, and a library's own: it converts to `bool`, has a `*`, and is made from its first argument.
class OptionalFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return record.templateName == "std::optional" ||
           (!record.templateArguments.empty() && context.traits(record).family == config::Family::Optional);
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return {record.templateArguments.front()};
  }

  std::string word(const api::Record& record, Context& context) const override {
    return partWords(record, context).front() + "Optional";
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    const Composite::Part part{.name = "value",
                               .type = owner.record->templateArguments.front(),
                               .place = 0,
                               .isPresent = "static_cast<bool>($self)"};
    Composite optional(owner, {part}, context);
    // The value is made first, since what it is made from may be a view of the one that it replaces.
    const std::string value = "static_cast<" + part.type.cpp + ">($0)";
    optional.addConstructor({part}, owner.record->isStandard ? "std::in_place, $0" : value);
    optional.addDefaultConstructorAndAssignment();
    optional.addQuery("has_value", boolType(), part.isPresent);
    optional.addReset({"$self.reset()", "$self = " + optional.cpp() + "()"});
    optional.addGetter("get", part, "sunda::valueIn($self)");
    optional.addSetter("put", {part},
                       {"$self.emplace(" + value + ")", "$self = " + optional.cpp() + "(" + value + ")"});
  }
};

}  // namespace

const Family& optionalFamily() {
  static const OptionalFamily family;
  return family;
}

}  // namespace sunda::types
