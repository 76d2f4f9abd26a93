#include "types/families.hpp"
#include "types/keyed.hpp"
#include "types/primitive_elements.hpp"

namespace sunda::types {
namespace {

/// The four standard sets, and a library's own.
class SetFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return keyedAs("set", record, context).has_value();
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return leadingArguments(record, 1);
  }
  std::string word(const api::Record& record, Context& context) const override {
    return keyedWord("set", record, context);
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    const Keyed keyed = *keyedAs("set", *owner.record, context);
    Container container(owner, keyed.storage, "lookup.hpp", context);
    api::Type element = owner.record->templateArguments.front();
    element.isConst = true;
    addBulkRead(container, element, addKeyedBasics(container));
    container.addReader({.name = "front", .expressions = {"*sunda::nonEmpty($self).begin()"}}, element);
    container.addWriter({.name = "insert", .expressions = {"sunda::insert<$storage>($self, $0, $extra)"}}, element);
    const std::vector<MaybeSlot> pass = container.addIterator({{.name = "get", .type = element}});
    addLookups(container, keyed);
    if (const auto result = elementResult(element, context)) {
      addIterable(owner, result->forms[0].type, container.passByCursor(container.iteratorMarker() + "::get"), pass);
      container.addToString("[]", pass);
    }
  }
};

}  // namespace

const Family& setFamily() {
  static const SetFamily family;
  return family;
}

}  // namespace sunda::types
