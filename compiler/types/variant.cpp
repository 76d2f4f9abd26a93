#include <fmt/format.h>

#include <set>

#include "binding/text.hpp"
#include "types/composite.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

/// The Java type that `put` takes for an alternative, or nothing if it cannot cross.
std::string javaTypeOf(const api::Type& type, Context& context) {
  try {
    return argumentFor(type, {}, context).forms.front().type;
  } catch (const Unsupported&) {
    return "";
  }
}

class VariantFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override { return record.templateName == "std::variant"; }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return record.templateArguments;
  }

  std::string word(const api::Record& record, Context& context) const override {
    return binding::join(partWords(record, context), "") + "Variant";
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    std::vector<Composite::Part> parts;
    for (const api::Type& type : owner.record->templateArguments) {
      parts.push_back(
          {.name = "value", .type = type, .place = 0, .isPresent = fmt::format("$self.index() == {}", parts.size())});
    }
    Composite variant(owner, parts, context);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      variant.addConstructor({parts[i]}, fmt::format("std::in_place_index<{}>, $0", i));
    }
    variant.addDefaultConstructorAndAssignment();
    variant.addQuery("index", sizeType(), "$self.index()");
    // `Pointer` belongs to the methods that every class has.
    std::set<std::string> taken{"`Pointer`"};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      variant.addGetter(fmt::format("get{}", i), parts[i], fmt::format("std::get<{0}>(sunda::holding($self, {0}))", i),
                        true);
      // The value is made first, since what it is made from may be a view of the one that it replaces.
      const std::string put = fmt::format("$self.emplace<{}>(static_cast<{}>($0))", i, parts[i].type.cpp);
      variant.addSetter("put", {parts[i]}, {put});
      if (!taken.insert(javaTypeOf(parts[i].type, context)).second) {
        variant.addSetter(fmt::format("put{}", i), {parts[i]}, {put});
      }
    }
  }
};

}  // namespace

const Family& variantFamily() {
  static const VariantFamily family;
  return family;
}

}  // namespace sunda::types
