#include "types/keyed.hpp"

#include <algorithm>

#include "binding/text.hpp"

namespace sunda::types {
namespace {

using Storage = Container::Storage;

std::size_t elementCount(const std::string& kind) { return kind == "map" ? 2 : 1; }

}  // namespace

std::optional<Keyed> keyedAs(const std::string& kind, const api::Record& record, Context& context) {
  if (!record.isStandard) {
    const auto family = kind == "map" ? config::Family::Map : config::Family::Set;
    return isDeclaredAs(record, family, elementCount(kind), context) ? std::optional(Keyed{Storage::Unknown})
                                                                     : std::nullopt;
  }
  if (record.templateName == "std::" + kind) return Keyed{Storage::Nodes};
  if (record.templateName == "std::multi" + kind) return Keyed{Storage::Nodes, true};
  if (record.templateName == "std::unordered_" + kind) return Keyed{Storage::Hashed};
  if (record.templateName == "std::unordered_multi" + kind) return Keyed{Storage::Hashed, true};
  return std::nullopt;
}

std::string keyedWord(const std::string& kind, const api::Record& record, Context& context) {
  const Keyed keyed = *keyedAs(kind, record, context);
  const std::string ordered = keyed.isMulti ? "multi" + kind : kind;
  const std::size_t count = elementCount(kind);
  const auto isOrderedTwin = [&, name = "std::" + ordered](const api::Record& other) {
    return other.templateName == name && other.aliases.empty() &&
           std::ranges::equal(leadingArguments(other, count), leadingArguments(record, count), {}, &api::Type::cpp,
                              &api::Type::cpp);
  };
  const bool hasTwin = keyed.storage == Storage::Hashed && std::ranges::any_of(context.api().records, isOrderedTwin);
  return containerWord(record, count, (hasTwin ? "Unordered" : "") + binding::capitalised(ordered), context);
}

Callable withKey(const std::string& name, const std::string& expression, const Container& container, Keyed keyed) {
  return {.name = name,
          .parameters = {parameter("key", withoutConst(container.record().templateArguments.front()))},
          .expressions = {binding::fill(expression, {{"multi", keyed.isMulti ? "true" : "false"}})}};
}

MaybeSlot addKeyedBasics(Container& container) {
  container.addConstructor({.expressions = {"new " + container.record().type.cpp + "()"}});
  container.addAssignment("assign");
  const MaybeSlot size = container.addSize();
  container.addClear();
  return size;
}

void addLookups(Container& container, Keyed keyed) {
  Callable erase{.name = "erase", .expressions = {"sunda::eraseCursor<$storage>($self, $0, $extra)"}};
  container.takeCursor(erase, "place");
  container.add(std::move(erase));
  // To look up a key that can only be moved would free it.
  const auto key = elementArgument(container.record().templateArguments.front(), container.context());
  if (!key || key->takesObject) return;

  container.add(withKey("erase", "sunda::eraseKey<$storage, $multi>($self, $0, $extra)", container, keyed));
  Callable contains = withKey("contains", "sunda::contains($self, $0)", container, keyed);
  contains.result = boolType();
  container.add(std::move(contains));
  if (keyed.isMulti) {
    Callable count = withKey("count", "$self.count($0)", container, keyed);
    count.result = sizeType();
    container.add(std::move(count));
  }
  container.addCursor(withKey("find", "sunda::cursorAt<$multi>($self, $0)", container, keyed));
}

}  // namespace sunda::types
