#include "binding/java/steps.hpp"
#include "types/common/keyed.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kExtra;
using cpp::kSelf;

constexpr cpp::Hole kKey = cpp::argument(0);
constexpr java::Step kEntry{java::step::kRanges, "entry"};

void addGet(Container& container, Keyed keyed, const api::Type& value) {
  const cpp::Code existing = code("sunda::valueAt<{}>({}, {})", keyed.isMulti, kSelf, kKey);
  Callable get = withKey("get",
                         {code("sunda::valueFor<{}, {}, {}>({}, {}, {})", container.cppStorage(),
                               keyed.isMulti, cpp::spelling(value), kSelf, kKey, kExtra),
                          existing},
                         container);
  get.method.doc.note =
      "The key's value. A missing key is added with a default value, if there can be one.";
  get.views.readerForConstant = "at";
  container.keepElement(get, 0);
  container.addReader(std::move(get), value);

  Callable at = withKey("at", {existing}, container);
  at.method.doc.note = "The key's value. A missing key throws {@code NoSuchElementException}.";
  container.addReader(std::move(at), value);
}

/// One callable for each mapping of the key, so that each goes with every mapping of the value.
void addPuts(Container& container, Keyed keyed, const Argument& key, const api::Type& value) {
  const auto by = [&](const char* function) {
    return code("sunda::{}<{}>({}, {}, {}, {})", function, container.cppStorage(), kSelf, kKey,
                cpp::argument(1), kExtra);
  };
  for (const ArgumentMapping& mapping : key.mappings) {
    Callable put = withKey("put", {by("addEntry")}, container);
    if (!keyed.isMulti) put.expressions = {by("putEntry"), by("replaceEntry")};
    put.returnsThis = true;
    put.argumentConversions = {key};
    put.argumentConversions[0]->mappings = {mapping};
    container.keepElement(put, 0);
    container.addWriter(std::move(put), value);
  }
}

class MapFamily final : public KeyedFamily {
 public:
  MapFamily() : KeyedFamily("map", config::Family::Map, 2) {}

 private:
  void addMembers(ClassBuilder& builder) const override {
    const Keyed keyed = *keyedAs(builder.record(), builder.context);
    Container container(builder, keyed.storage, "container/lookup.hpp");
    api::Type key = builder.record().templateArguments[0];
    key.isConst = true;
    const api::Type& value = builder.record().templateArguments[1];
    addKeyedBasics(container);
    if (const Converted<Argument> argument = elementArgument(key, builder)) {
      if (!argument->takesObject) addGet(container, keyed, value);
      addPuts(container, keyed, *argument, value);
    }
    const std::vector<MaybeSlot> pass =
        container.addIterator({{"first", ".first", key}, {"second", ".second", value}});
    addLookups(container, keyed);

    const Converted<Result> first = elementResult(key, builder);
    const Converted<Result> second = elementResult(value, builder);
    if (!first || !second) return;
    const java::Type entry =
        java::generic(java::RuntimeClass{"Map", "Entry"},
                      {first->mappings[0].type.boxed(), second->mappings[0].type.boxed()});
    const java::Expr it = java::variable("it");
    addIterable(
        builder, entry,
        container.passByCursor(java::lambda({"it"}, kEntry(it.call("first"), it.call("second")))),
        pass);
    container.addToString("{", "}", pass);
  }
};

const Registration<MapFamily> registration("map");

}  // namespace
}  // namespace sunda::types
