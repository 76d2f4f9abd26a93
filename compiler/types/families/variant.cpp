#include <fmt/format.h>

#include <unordered_set>

#include "binding/words.hpp"
#include "types/common/composite.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;

class VariantFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.templateName == "std::variant";
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return record.templateArguments;
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return binding::join(namePartsOf(record, declarations), "") + "Variant";
  }

  void addMembers(ClassBuilder& builder) const override {
    std::vector<Composite::Part> parts;
    for (const api::Type& type : builder.record().templateArguments) {
      parts.push_back({.name = "value",
                       .type = type,
                       .place = 0,
                       .isPresent = code("{}.index() == {}", kSelf, parts.size())});
    }
    Composite variant(builder, parts);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      variant.addConstructor({parts[i]}, code("std::in_place_index<{}>, {}", i, cpp::argument(0)));
    }
    variant.addDefaultConstructorAndAssignment();
    variant.addQuery("index", sizeType());
    // The types that a `put` already takes. Every class has one for a Pointer.
    std::unordered_set<java::Type> taken{java::kPointer};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const cpp::Code get = code("std::get<{0}>(sunda::holding({1}, {0}))", i, kSelf);
      variant.addGetter(fmt::format("get{}", i), parts[i], get, /*isAlsoStatic=*/true);
      // The value is made first, since what it is made from may be a view of the one that it
      // replaces.
      const cpp::Code put = code("{}.emplace<{}>(static_cast<{}>({}))", kSelf, i, parts[i].type.cpp,
                                 cpp::argument(0));
      variant.addSetter("put", {parts[i]}, {put});
      const Converted<Argument> argument = builder.argument(parts[i].type);
      if (argument && !taken.insert(argument->mappings.front().type).second) {
        variant.addSetter(fmt::format("put{}", i), {parts[i]}, {put});
      }
    }
  }
};

const Registration<VariantFamily> registration("variant");

}  // namespace
}  // namespace sunda::types
