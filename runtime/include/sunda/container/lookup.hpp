// Maps and sets.
#pragma once

#include "cursor.hpp"

namespace sunda {

/// Reports on leaving what an insertion did to the other elements.
template <Storage storage, class C>
class Insertion {
 public:
  Insertion(C& container, word change) : container_(container), change_(ref<Change>(change)), before_(shape()) {}
  Insertion(const Insertion&) = delete;
  Insertion& operator=(const Insertion&) = delete;
  ~Insertion() {
    if (shape() == before_) return;
    if constexpr (storage == Storage::Hashed) {
      change_.endIterators();
    } else {
      change_.endEverything();
    }
  }

 private:
  [[nodiscard]] std::size_t shape() const {
    if constexpr (storage == Storage::Hashed) {
      return container_.bucket_count();
    } else {
      return storage == Storage::Unknown ? container_.size() : 0;
    }
  }

  C& container_;
  Change& change_;
  std::size_t before_;
};

template <class C, class Key>
bool contains(C& container, const Key& key) {
  return container.find(key) != container.end();
}

/// Of equal keys, `find` may give any. This gives the first.
template <bool isMulti, class C, class Key>
auto findFirst(C& container, const Key& key) {
  if constexpr (isMulti) {
    const auto range = container.equal_range(key);
    return range.first == range.second ? container.end() : range.first;
  } else {
    return container.find(key);
  }
}

template <bool isMulti, class C, class Key>
Cursor<C>* cursorAt(C& container, const Key& key) {
  return new Cursor<C>(container, sunda::findFirst<isMulti>(container, key));
}

template <Storage storage, class C, class Value>
void insert(C& container, Value&& value, word change) {
  const Insertion<storage, C> insertion(container, change);
  container.insert(sunda::forward<Value>(value));
}

template <Storage storage, class C, class Key, class Value>
void addEntry(C& map, Key&& key, Value&& value, word change) {
  const Insertion<storage, C> insertion(map, change);
  if constexpr (storage == Storage::Unknown) {
    map.insert({sunda::forward<Key>(key), sunda::forward<Value>(value)});
  } else {
    map.emplace(sunda::forward<Key>(key), sunda::forward<Value>(value));
  }
}

/// The value for a key that is there.
template <bool isMulti, class C, class Key>
auto& valueAt(C& map, const Key& key) {
  const auto found = sunda::findFirst<isMulti>(map, key);
  if (found == map.end()) raise(Fault::NoSuchElement, "The map has no such key");
  return found->second;
}

/// The value for a key, which is added if it is missing and a value can be made for it.
template <Storage storage, bool isMulti, class Value, class C, class Key>
auto& valueFor(C& map, const Key& key, [[maybe_unused]] word change) {
  if constexpr (!__is_constructible(Value)) {
    return sunda::valueAt<isMulti>(map, key);
  } else if constexpr (isMulti) {
    if (!sunda::contains(map, key)) sunda::addEntry<storage>(map, key, Value(), change);
    return sunda::valueAt<isMulti>(map, key);
  } else {
    const Insertion<storage, C> insertion(map, change);
    return map[key];
  }
}

template <Storage storage, class C, class Key, class Value>
void putEntry(C& map, Key&& key, Value&& value, word change) {
  if (const auto found = map.find(key); found != map.end()) {
    sunda::overwrite(found->second, sunda::forward<Value>(value), change);
  } else {
    sunda::addEntry<storage>(map, sunda::forward<Key>(key), sunda::forward<Value>(value), change);
  }
}

template <Storage storage, class C, class Iterator>
void eraseEntry(C& container, Iterator place, word change) {
  if constexpr (storage == Storage::Unknown) {
    ref<Change>(change).endEverything();
  } else {
    ref<Change>(change).removed(*place);
  }
  container.erase(place);
}

template <Storage storage, class C>
void eraseCursor(C& container, Cursor<C>& cursor, word change) {
  sunda::eraseEntry<storage>(container, cursor.elementIn(container), change);
}

/// The key may be an element's own, so it is not read once anything is erased.
template <Storage storage, bool isMulti, class C, class Key>
void eraseKey(C& container, const Key& key, word change) {
  if constexpr (isMulti) {
    auto range = container.equal_range(key);
    while (range.first != range.second) sunda::eraseEntry<storage>(container, range.first++, change);
  } else if (const auto found = container.find(key); found != container.end()) {
    sunda::eraseEntry<storage>(container, found, change);
  }
}

/// `put` for values that cannot be assigned.
template <Storage storage, class C, class Key, class Value>
void replaceEntry(C& map, Key&& key, Value&& value, word change) {
  std::decay_t<Key> ownKey(sunda::forward<Key>(key));
  std::decay_t<Value> ownValue(sunda::forward<Value>(value));
  sunda::eraseKey<storage, false>(map, ownKey, change);
  sunda::addEntry<storage>(map, static_cast<decltype(ownKey)&&>(ownKey), static_cast<decltype(ownValue)&&>(ownValue),
                           change);
}

}  // namespace sunda
