// What every thunk uses. It is precompiled with the user's headers, under their standard, so it includes little.
// Calls in these headers are qualified, so that argument-dependent lookup cannot find a library's function instead.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <typeinfo>

#include "protocol/core.hpp"

#define SUNDA_HIDDEN __attribute__((visibility("hidden")))

namespace sunda {

/// Lets a `*`, a `&` or a name follow any type.
template <class T>
using Id = T;

// Defined in glue/.

/// In a handler: stores the exception for Java, and returns the word that tells Java to fetch it.
SUNDA_HIDDEN word fail() noexcept;
[[noreturn]] SUNDA_HIDDEN __attribute__((format(printf, 2, 3))) void raise(Fault fault, const char* format, ...);
/// Memory that lasts as long as the list at `temporaries`. `destroy` is run on it first, if set.
SUNDA_HIDDEN void* allocateTemporary(word temporaries, std::size_t bytes);
SUNDA_HIDDEN void destroyLastTemporaryWith(word temporaries, void (*destroy)(void*)) noexcept;
SUNDA_HIDDEN bool isChecking() noexcept;
/// Poisons an object whose destructor has run. If it is a whole block from `new`, that is freed much later.
SUNDA_HIDDEN void quarantine(word address, std::size_t size, bool isWholeBlock) noexcept;

/// The family, plus one, of the virtual method whose next call must not go to Java.
SUNDA_HIDDEN unsigned& bypassedFamily() noexcept;

template <class T>
constexpr T&& forward(std::remove_reference_t<T>& value) noexcept {
  return static_cast<T&&>(value);
}

/// A number, enum or pointer from its word.
template <class T>
T to(word value) noexcept {
  if constexpr (std::is_pointer<T>::value) {
    return reinterpret_cast<T>(value);
  } else if constexpr (std::is_same<T, float>::value) {
    return __builtin_bit_cast(float, static_cast<int>(value));
  } else if constexpr (std::is_floating_point<T>::value) {
    return __builtin_bit_cast(double, value);
  } else if constexpr (std::is_enum<T>::value) {
    return static_cast<T>(static_cast<std::underlying_type_t<T>>(value));
  } else {
    return static_cast<T>(value);
  }
}

template <class T>
word from(T value) noexcept {
  if constexpr (std::is_pointer<T>::value) {
    return reinterpret_cast<word>(value);
  } else if constexpr (std::is_same<T, float>::value) {
    return __builtin_bit_cast(int, value);
  } else if constexpr (std::is_floating_point<T>::value) {
    return __builtin_bit_cast(word, static_cast<double>(value));
  } else {
    return static_cast<word>(value);
  }
}

inline word wordAt(word block, std::size_t index) noexcept { return to<const word*>(block)[index]; }

/// Returns the sum. Used on a member directly, the builtin would need libatomic under `-fpack-struct`.
inline word addAtomically(word& counter, word amount) noexcept {
  return __atomic_add_fetch(&counter, amount, __ATOMIC_ACQ_REL);
}

template <class T>
T& ref(word address) noexcept {
  return *to<T*>(address);
}

template <class T>
T&& moved(word address) noexcept {
  return static_cast<T&&>(ref<T>(address));
}

/// The argument for a by-value parameter: copied if it can be, and else moved.
template <class T>
decltype(auto) passed(word address) noexcept {
  if constexpr (__is_constructible(T, const T&)) {
    return ref<const T>(address);
  } else if constexpr (__is_constructible(T, T&)) {
    return ref<T>(address);
  } else {
    return moved<T>(address);
  }
}

template <class T>
word addressOf(T&& object) noexcept {
  return reinterpret_cast<word>(__builtin_addressof(object));
}

/// Valid until the end of the full expression.
template <class T>
std::remove_reference_t<T>* pointerTo(T&& temporary) noexcept {
  return __builtin_addressof(temporary);
}

template <class T>
T* copyOf(const T* object) {
  return object == nullptr ? nullptr : new T(*object);
}

template <class T, class = void>
struct HasOwnNew : std::false_type {};
template <class T>
struct HasOwnNew<T, decltype(void(T::operator new(sizeof(T))))> : std::true_type {};

/// An object whose destructor is private is C++'s to free.
template <class T>
word destroy([[maybe_unused]] word address) {
  if constexpr (__is_destructible(T)) {
    if (HasOwnNew<T>::value || !sunda::isChecking()) {
      delete to<T*>(address);
    } else {
      to<T*>(address)->~T();
      // Only a subclass's own deleter knows its size and where it starts.
      sunda::quarantine(address, sizeof(T), !__has_virtual_destructor(T) && alignof(T) <= alignof(std::max_align_t));
    }
  }
  return 0;
}

template <class T>
word destroyArray(word address) {
  delete[] to<T*>(address);
  return 0;
}

template <class T>
word typeOf() noexcept {
  return sunda::from(&typeid(T));
}

/// Moves a temporary to where it lasts as long as the Java object that may point into it.
template <class T>
T& keep(word temporaries, T&& value) {
  static_assert(alignof(T) <= alignof(std::max_align_t));
  T* kept = ::new (allocateTemporary(temporaries, sizeof(T))) T(sunda::forward<T>(value));
  destroyLastTemporaryWith(temporaries, [](void* object) { static_cast<T*>(object)->~T(); });
  return *kept;
}

inline void needDefault(word argument, const char* name) {
  if (argument == 0) {
    raise(Fault::Null, "%s is null, and its C++ default cannot be named from here. Pass a value, or leave it out.",
          name);
  }
}

/// The result of `<=>` as that of `compareTo`.
template <class Ordering>
int order(Ordering ordering) {
  if (ordering < 0) return -1;
  return ordering == 0 ? 0 : 1;
}

/// The receiver of a virtual call. A call by `super.f()` must not come back to Java.
template <class T>
class Receiver {
 public:
  Receiver(word address, unsigned family) noexcept : address_(address) {
    if ((address & kSuperCall) != 0) bypassedFamily() = family + 1;
  }
  Receiver(const Receiver&) = delete;
  Receiver& operator=(const Receiver&) = delete;
  ~Receiver() {
    if ((address_ & kSuperCall) != 0) bypassedFamily() = 0;
  }

  [[nodiscard]] T& get() const noexcept { return ref<T>(address_ & ~kSuperCall); }

 private:
  word address_;
};

}  // namespace sunda
