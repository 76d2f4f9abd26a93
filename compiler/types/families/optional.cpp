#include "types/common/composite.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;

/// `std::optional`, and a library's own: it converts to `bool`, has a `*`, and is made from its
/// first template argument.
class OptionalFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return record.templateName == "std::optional" ||
           (!record.templateArguments.empty() &&
            declarations.traits(record).family == config::Family::Optional);
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return {record.templateArguments.front()};
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return namePartsOf(record, declarations).front() + "Optional";
  }

  void addMembers(ClassBuilder& builder) const override {
    const Composite::Part part{.name = "value",
                               .type = builder.record().templateArguments.front(),
                               .place = 0,
                               .isPresent = code("static_cast<bool>({})", kSelf)};
    Composite optional(builder, {part});
    // The value is made first, since what it is made from may be a view of the one that it
    // replaces.
    const cpp::Code value = code("static_cast<{}>({})", part.type.cpp, cpp::argument(0));
    const auto assigning = [&](const cpp::Code& from) {
      return code("{} = {}({})", kSelf, optional.cppType(), from);
    };
    optional.addConstructor({part}, builder.record().isStandard
                                        ? cpp::list({"std::in_place", cpp::argument(0)})
                                        : value);
    optional.addDefaultConstructorAndAssignment();
    optional.addQuery("has_value", boolType(), part.isPresent);
    optional.addReset({code("{}.reset()", kSelf), assigning("")});
    optional.addGetter("get", part, cpp::call("sunda::valueIn", {kSelf}));
    optional.addSetter("put", {part}, {code("{}.emplace({})", kSelf, value), assigning(value)});
  }
};

const Registration<OptionalFamily> registration("optional");

}  // namespace
}  // namespace sunda::types
