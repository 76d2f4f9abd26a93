// Lists the addresses that a standard container has, so that Java can see what an object still points at.
#pragma once

#include <sunda/protocol/containers.hpp>
#include <sunda/thunk.hpp>

namespace sunda {

/// Defined in glue/.
SUNDA_HIDDEN void addWord(WordList& list, word value);

template <class T>
void addAddresses(const T& value, WordList& list);

/// The overloads of `addParts` are tried from the highest rank down.
template <int Number>
struct Rank : Rank<Number - 1> {};
template <>
struct Rank<0> {};

template <class T>
void addParts(T* pointer, WordList& list, Rank<8>) {
  sunda::addWord(list, sunda::from(pointer));
}

template <class T, class = typename T::deleter_type>
auto addParts(const T& unique, WordList& list, Rank<7>) -> decltype(void(sunda::from(unique.get()))) {
  sunda::addWord(list, ~sunda::from(unique.get()));
}

template <class T, class = typename T::weak_type>
auto addParts(const T& shared, WordList& list, Rank<6>) -> decltype(void(sunda::from(shared.get()))) {
  sunda::addWord(list, sunda::from(shared.get()));
}

template <class T, class = typename T::first_type>
auto addParts(const T& pair, WordList& list, Rank<5>) -> decltype(void(pair.second)) {
  sunda::addAddresses(pair.first, list);
  sunda::addAddresses(pair.second, list);
}

template <class T>
auto addParts(const T& optional, WordList& list, Rank<4>) -> decltype(void(optional.has_value()), void(*optional)) {
  if (optional.has_value()) sunda::addAddresses(*optional, list);
}

template <class T, class = typename T::allocator_type>
auto addParts(const T& container, WordList& list, Rank<3>) -> decltype(void(container.begin())) {
  if constexpr (!std::is_arithmetic<typename T::value_type>::value) {
    for (const auto& element : container) sunda::addAddresses(element, list);
  }
}

/// A queue or a stack shows its container only to a subclass.
template <class T, class = typename T::container_type>
auto addParts(const T& adaptor, WordList& list, Rank<2>) -> decltype(void(adaptor.size())) {
  struct Opened : T {
    using T::c;
  };
  sunda::addAddresses(adaptor.*&Opened::c, list);
}

/// Any word of another class may be an address.
template <class T>
void addParts(const T& object, WordList& list, Rank<0>) {
  if constexpr (!std::is_scalar<T>::value && alignof(T) >= alignof(void*)) {
    const auto* bytes = reinterpret_cast<const char*>(__builtin_addressof(object));
    for (std::size_t offset = 0; offset + sizeof(word) <= sizeof(T); offset += sizeof(word)) {
      word value = 0;
      __builtin_memcpy(&value, bytes + offset, sizeof value);
      if (value > 0) sunda::addWord(list, value);
    }
  }
}

template <class T>
void addAddresses(const T& value, WordList& list) {
  sunda::addParts(value, list, Rank<8>());
}

/// Defined in glue/. Tries the indices on both sides of the list's, nearest first.
SUNDA_HIDDEN void seekAround(WordList& list, word container, word size, void (*addElement)(word, word, WordList&));

template <class T, class = typename T::allocator_type>
auto seek(const T& sequence, WordList& list, Rank<1>) -> decltype(void(sequence.begin() + 1)) {
  sunda::seekAround(list, sunda::addressOf(sequence), static_cast<word>(sequence.size()),
                    [](word container, word index, WordList& found) {
                      sunda::addAddresses(sunda::ref<const T>(container)[index], found);
                    });
}

template <class T>
void seek(const T& /*other*/, WordList& list, Rank<0>) {
  list.index = -1;
}

template <class T>
word scan(word container, word list) {
  if (sunda::ref<WordList>(list).steps != 0) {
    sunda::seek(sunda::ref<const T>(container), sunda::ref<WordList>(list), Rank<1>());
  } else {
    sunda::addAddresses(sunda::ref<const T>(container), sunda::ref<WordList>(list));
  }
  return 0;
}

}  // namespace sunda
