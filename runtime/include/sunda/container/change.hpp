// How a container's mutators tell Java which elements are gone.
#pragma once

#include <cstdlib>

#include "../protocol/containers.hpp"
#include "../thunk.hpp"

namespace sunda {

/// How a container stores its elements, which decides what a change does to the others.
enum class Storage : unsigned char {
  Contiguous,
  Blocks,  ///< A deque: elements stay put at its ends, but iterators do not.
  Nodes,
  Hashed,   ///< Nodes, whose iterators a rehash ends.
  Unknown,  ///< A library's own map or set: any insertion or removal may move every element.
};

/// Fills in the ChangeSet that Java has passed.
class Change {
 public:
  void endIterators() noexcept { set_.endsIterators = 1; }
  void endEverything() noexcept { set_.endsEverything = 1; }

  /// The bytes from `begin` to `end` no longer hold the elements that they did.
  void vacated(word begin, word end) noexcept { add({begin, end, 0}); }

  /// The element lives on elsewhere. One that has no address, as a bit has not, can only be known to iterators.
  template <class T>
  void moved(T&& element) noexcept {
    if constexpr (std::is_lvalue_reference<T>::value) {
      vacated(sunda::addressOf(element), sunda::addressOf(element) + static_cast<word>(sizeof(element)));
    } else {
      endIterators();
    }
  }

  template <class T>
  void removed(T&& element) noexcept {
    released(element, 0);
    moved(sunda::forward<T>(element));
  }

  /// The element stays where it is, but what it owns goes.
  template <class T>
  void overwritten(T& element) noexcept {
    released(element, 0);
    if constexpr (!__is_trivially_destructible(T)) {
      add({sunda::addressOf(element), sunda::addressOf(element) + static_cast<word>(sizeof(T)), 1});
    }
  }

 private:
  /// Java's view of a unique pointer is of its object, which stays put while the pointer moves.
  template <class T>
  auto released(T& owner, int) noexcept
      -> decltype(void(std::add_pointer_t<decltype(owner.release())>()),
                  void(std::enable_if_t<std::is_pointer_v<decltype(owner.get())>>())) {
    if (owner.get() != nullptr) vacated(sunda::from(owner.get()), sunda::from(owner.get()) + 1);
  }

  template <class T>
  auto released(T& pair, int) noexcept -> std::void_t<typename T::first_type, decltype(sunda::addressOf(pair.second))> {
    released(pair.first, 0);
    released(pair.second, 0);
  }

  template <class T>
  void released(T&, long) noexcept {}

  __attribute__((noinline)) void add(ChangedRange range) noexcept {
    if (set_.count != 0 && set_.ranges[set_.count - 1].isOverwritten == range.isOverwritten) {
      ChangedRange& last = set_.ranges[set_.count - 1];
      if (last.end == range.begin || last.begin == range.end) {
        (last.end == range.begin ? last.end : last.begin) = last.end == range.begin ? range.end : range.begin;
        return;
      }
    }
    const bool isFull = (set_.count & (set_.count - 1)) == 0;
    void* room = isFull
                     ? std::realloc(set_.ranges, (2 * static_cast<std::size_t>(set_.count) + 1) * sizeof(ChangedRange))
                     : set_.ranges;
    if (room == nullptr) return endEverything();
    set_.ranges = static_cast<ChangedRange*>(room);
    set_.ranges[set_.count++] = range;
  }

  ChangeSet set_;
};

template <class T, class Value>
void overwrite(T&& element, Value&& value, word change) {
  if (sunda::addressOf(element) == sunda::addressOf(value)) return;
  ref<Change>(change).overwritten(element);
  element = sunda::forward<Value>(value);
}

template <class C>
void clear(C& container, word change) {
  ref<Change>(change).endEverything();
  container.clear();
}

template <class C>
void assign(C& container, const C& other, word change) {
  if (sunda::addressOf(container) == sunda::addressOf(other)) return;
  ref<Change>(change).endEverything();
  container = other;
}

template <class C>
C& nonEmpty(C& container) {
  if (container.begin() == container.end()) raise(Fault::NoSuchElement, "The container is empty");
  return container;
}

/// The same for a queue or stack, which has no iterators.
template <class C>
C& nonEmptyAdaptor(C& adaptor) {
  if (adaptor.empty()) raise(Fault::NoSuchElement, "The container is empty");
  return adaptor;
}

}  // namespace sunda
