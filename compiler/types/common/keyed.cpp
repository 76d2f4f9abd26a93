#include "types/common/keyed.hpp"

#include <algorithm>

#include "binding/words.hpp"

namespace sunda::types {

using cpp::code;
using cpp::kExtra;
using cpp::kSelf;
using Storage = Container::Storage;

std::optional<Keyed> KeyedFamily::keyedAs(const api::Record& record,
                                          const Declarations& declarations) const {
  if (isDeclaredAs(record, family_, elements_, declarations)) return Keyed{Storage::Unknown};
  if (!record.isStandard) return std::nullopt;
  if (record.templateName == "std::" + word_) return Keyed{Storage::Nodes};
  if (record.templateName == "std::multi" + word_) return Keyed{Storage::Nodes, true};
  if (record.templateName == "std::unordered_" + word_) return Keyed{Storage::Hashed};
  if (record.templateName == "std::unordered_multi" + word_) return Keyed{Storage::Hashed, true};
  return std::nullopt;
}

bool KeyedFamily::claims(const api::Record& record, const Declarations& declarations) const {
  return keyedAs(record, declarations).has_value();
}

std::vector<api::Type> KeyedFamily::elements(const api::Record& record, const Declarations&) const {
  return leadingArguments(record, elements_);
}

/// `StringIntMap`. A hashed one says so only if the ordered one of the same types wants that name.
std::string KeyedFamily::name(const api::Record& record, const Declarations& declarations) const {
  const Keyed keyed = *keyedAs(record, declarations);
  const std::string ordered = keyed.isMulti ? "multi" + word_ : word_;
  const auto wantsName = [&, standard = "std::" + ordered](const api::Record& other) {
    return other.templateName == standard && other.aliases.empty() &&
           std::ranges::equal(elements(other, declarations), elements(record, declarations), {},
                              &api::Type::cpp, &api::Type::cpp);
  };
  const bool mustDiffer = keyed.storage == Storage::Hashed &&
                          std::ranges::any_of(declarations.api().records, wantsName);
  return containerName(record, elements_,
                       (mustDiffer ? "Unordered" : "") + binding::capitalised(ordered),
                       declarations);
}

Callable withKey(const std::string& name, std::vector<cpp::Code> expressions,
                 const Container& container) {
  return {
      .name = name,
      .parameters = {parameter("key", withoutConst(container.record().templateArguments.front()))},
      .expressions = std::move(expressions)};
}

MaybeSlot addKeyedBasics(Container& container) {
  container.addDefaultConstructor();
  container.addAssignment("sunda::assign", canHoldAddresses(&container.record()));
  MaybeSlot size = container.addSize();
  container.addClear();
  return size;
}

void addLookups(Container& container, Keyed keyed) {
  const cpp::Hole given = cpp::argument(0);
  const cpp::Code storage = container.cppStorage();
  Callable erase{
      .name = "erase",
      .expressions = {code("sunda::eraseCursor<{}>({}, {}, {})", storage, kSelf, given, kExtra)}};
  container.takeCursor(erase, "place");
  container.add(std::move(erase));
  // To look up a key that can only be moved would free it.
  const Converted<Argument> key =
      elementArgument(container.record().templateArguments.front(), container.builder);
  if (!key || key->takesObject) return;

  const auto addQuery = [&](const std::string& name, const api::Type& result,
                            const cpp::Code& expression) {
    Callable query = withKey(name, {expression}, container);
    query.result = result;
    container.add(std::move(query));
  };
  addQuery(
      "erase", voidType(),
      code("sunda::eraseKey<{}, {}>({}, {}, {})", storage, keyed.isMulti, kSelf, given, kExtra));
  addQuery("contains", boolType(), cpp::call("sunda::contains", {kSelf, given}));
  if (keyed.isMulti) addQuery("count", sizeType(), code("{}.count({})", kSelf, given));
  container.addCursor(withKey(
      "find", {code("sunda::cursorAt<{}>({}, {})", keyed.isMulti, kSelf, given)}, container));
}

}  // namespace sunda::types
