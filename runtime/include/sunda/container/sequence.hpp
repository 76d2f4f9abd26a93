// Vectors, deques, lists and arrays, with every index checked.
#pragma once

#include <iterator>

#include "cursor.hpp"

namespace sunda {

template <class C>
decltype(auto) at(C& sequence, std::size_t index) {
  const auto size = static_cast<std::size_t>(sequence.size());
  if (index >= size)
    raise(Fault::Index, "Index %lld out of bounds for length %zu", static_cast<long long>(index), size);
  return sequence[index];
}

template <class C>
decltype(auto) last(C& sequence) {
  auto end = sunda::nonEmpty(sequence).end();
  return *--end;
}

/// Notes where a sequence's elements are, and reports on leaving if they are there no more.
template <Storage storage, class C>
class Growth {
 public:
  Growth(C& sequence, word change) : sequence_(sequence), change_(ref<Change>(change)) {
    if constexpr (kHasBuffer) {
      if (sequence.empty()) return;
      begin_ = sunda::addressOf(*sequence.begin());
      end_ = begin_ + static_cast<word>(sequence.size() * sizeof(*sequence.begin()));
    } else if constexpr (storage != Storage::Nodes) {
      change_.endIterators();
    }
  }
  Growth(const Growth&) = delete;
  Growth& operator=(const Growth&) = delete;
  ~Growth() {
    if constexpr (kHasBuffer) {
      if (begin_ != 0 && (sequence_.empty() || sunda::addressOf(*sequence_.begin()) != begin_))
        change_.vacated(begin_, end_);
    }
  }

 private:
  static constexpr bool kHasBuffer =
      storage == Storage::Contiguous && std::is_lvalue_reference<decltype(*static_cast<C*>(nullptr)->begin())>::value;

  C& sequence_;
  Change& change_;
  word begin_ = 0;
  word end_ = 0;
};

template <Storage storage, class C, class Value>
void pushBack(C& sequence, Value&& value, word change) {
  const Growth<storage, C> growth(sequence, change);
  sequence.push_back(sunda::forward<Value>(value));
}

template <Storage storage, class C, class Value>
void pushFront(C& sequence, Value&& value, word change) {
  const Growth<storage, C> growth(sequence, change);
  sequence.push_front(sunda::forward<Value>(value));
}

template <class C>
void reserve(C& sequence, std::size_t capacity, word change) {
  const Growth<Storage::Contiguous, C> growth(sequence, change);
  sequence.reserve(capacity);
}

template <class T, class C>
T popBack(C& sequence, word change) {
  ref<Change>(change).removed(sunda::last(sequence));
  T value(static_cast<T&&>(sunda::last(sequence)));
  sequence.pop_back();
  return value;
}

template <class T, class C>
T popFront(C& sequence, word change) {
  ref<Change>(change).removed(*sunda::nonEmpty(sequence).begin());
  T value(static_cast<T&&>(*sequence.begin()));
  sequence.pop_front();
  return value;
}

/// `resize` for elements that cannot be made from nothing.
template <class C>
void shrink(C& sequence, std::size_t size, word change) {
  if (size > static_cast<std::size_t>(sequence.size())) {
    raise(Fault::Unsupported, "The elements have no default constructor, so add them with push_back");
  }
  while (size < static_cast<std::size_t>(sequence.size())) {
    ref<Change>(change).removed(sunda::last(sequence));
    sequence.pop_back();
  }
}

template <Storage storage, class T, class C>
void resize(C& sequence, std::size_t size, word change) {
  if constexpr (__is_constructible(T)) {
    if (size > static_cast<std::size_t>(sequence.size())) {
      const Growth<storage, C> growth(sequence, change);
      sequence.resize(size);
      return;
    }
  }
  sunda::shrink(sequence, size, change);
}

/// Assigning a vector that fits leaves the elements where they are.
template <class C>
void assignVector(C& vector, const C& other, word change) {
  if (sunda::addressOf(vector) == sunda::addressOf(other)) return;
  const Growth<Storage::Contiguous, C> growth(vector, change);
  std::size_t index = 0;
  for (auto&& element : vector) {
    if (index++ < static_cast<std::size_t>(other.size())) {
      ref<Change>(change).overwritten(element);
    } else {
      ref<Change>(change).removed(element);
    }
  }
  vector = other;
}

/// Reports the elements that an insertion or removal at `place` shifts.
template <Storage storage, class C, class Iterator>
void shift(C& sequence, Iterator place, bool isAtAnEnd, word change) {
  if constexpr (storage != Storage::Nodes) {
    if (storage == Storage::Blocks && isAtAnEnd) return;
    for (auto each = storage == Storage::Blocks ? sequence.begin() : place; each != sequence.end(); ++each) {
      ref<Change>(change).moved(*each);
    }
  }
}

template <Storage storage, class C, class Value>
Cursor<C>* insertAt(C& sequence, Cursor<C>& cursor, Value&& value, word change) {
  const auto place = cursor.placeIn(sequence);
  sunda::shift<storage>(sequence, place, place == sequence.begin() || place == sequence.end(), change);
  const Growth<storage, C> growth(sequence, change);
  return new Cursor<C>(sequence, sequence.insert(place, sunda::forward<Value>(value)));
}

template <Storage storage, class C>
Cursor<C>* eraseAt(C& sequence, Cursor<C>& cursor, word change) {
  const auto place = cursor.elementIn(sequence);
  auto next = place;
  ++next;
  ref<Change>(change).removed(*place);
  sunda::shift<storage>(sequence, next, place == sequence.begin() || next == sequence.end(), change);
  return new Cursor<C>(sequence, sequence.erase(place));
}

}  // namespace sunda
