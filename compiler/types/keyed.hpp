#pragma once

#include <optional>
#include <string>

#include "types/container.hpp"

/// What maps and sets share.
namespace sunda::types {

struct Keyed {
  Container::Storage storage;
  bool isMulti = false;
};

/// How a record is a `kind` ("map" or "set"), if it is one, standard or declared.
std::optional<Keyed> keyedAs(const std::string& kind, const api::Record& record, Context& context);
/// `StringIntMap`. A hashed one says so only if the ordered one of the same types wants that name.
std::string keyedWord(const std::string& kind, const api::Record& record, Context& context);

/// A member whose first parameter is the key. In `expression`, `$multi` says whether keys may repeat.
Callable withKey(const std::string& name, const std::string& expression, const Container& container, Keyed keyed);
/// The constructor, assignment, `empty`, `size` and `clear`. Returns the slot of `size`.
MaybeSlot addKeyedBasics(Container& container);
/// `contains`, `find`, `count` if keys may repeat, and both `erase`s. Comes after the iterator.
void addLookups(Container& container, Keyed keyed);

}  // namespace sunda::types
