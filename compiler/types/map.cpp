#include <fmt/format.h>

#include "types/families.hpp"
#include "types/keyed.hpp"

namespace sunda::types {
namespace {

void addGet(Container& container, Keyed keyed, const api::Type& value) {
  Callable get =
      withKey("get", "sunda::valueFor<$storage, $multi, " + spelling(value) + ">($self, $0, $extra)", container, keyed);
  get.expressions.push_back(withKey("get", "sunda::valueAt<$multi>($self, $0)", container, keyed).expressions.front());
  get.method.doc.note = "The key's value. A missing key is added with a default value, if there can be one.";
  container.keepElement(get, 0);
  container.addReader(std::move(get), value);
}

/// Overloads would otherwise advance in step, and leave out a key in one form with a value in another.
void addPuts(Container& container, Keyed keyed, const Argument& key, const api::Type& value) {
  for (const ArgumentForm& form : key.forms) {
    Callable put = withKey("put", "sunda::addEntry<$storage>($self, $0, $1, $extra)", container, keyed);
    if (!keyed.isMulti) {
      put.expressions = {"sunda::putEntry<$storage>($self, $0, $1, $extra)",
                         "sunda::replaceEntry<$storage>($self, $0, $1, $extra)"};
    }
    put.returnsThis = true;
    put.argumentConversions = {key};
    put.argumentConversions[0]->forms = {form};
    container.keepElement(put, 0);
    container.addWriter(std::move(put), value);
  }
}

/// The four standard maps, and a library's own.
class MapFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return keyedAs("map", record, context).has_value();
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return leadingArguments(record, 2);
  }
  std::string word(const api::Record& record, Context& context) const override {
    return keyedWord("map", record, context);
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    const Keyed keyed = *keyedAs("map", *owner.record, context);
    Container container(owner, keyed.storage, "lookup.hpp", context);
    api::Type key = owner.record->templateArguments[0];
    key.isConst = true;
    const api::Type& value = owner.record->templateArguments[1];
    addKeyedBasics(container);
    if (const auto argument = elementArgument(key, context)) {
      if (!argument->takesObject) addGet(container, keyed, value);
      addPuts(container, keyed, *argument, value);
    }
    const std::vector<MaybeSlot> pass = container.addIterator({{"first", ".first", key}, {"second", ".second", value}});
    addLookups(container, keyed);

    const auto first = elementResult(key, context);
    const auto second = elementResult(value, context);
    if (!first || !second) return;
    addIterable(owner, fmt::format("`Map`.Entry<{}, {}>", boxed(first->forms[0].type), boxed(second->forms[0].type)),
                container.passByCursor("it -> `Ranges`.entry(it.first(), it.second())"), pass);
    container.addToString("{}", pass);
  }
};

}  // namespace

const Family& mapFamily() {
  static const MapFamily family;
  return family;
}

}  // namespace sunda::types
