// Adapters, which stand between an address in Java and a C++ value such as a vector.
//
// JavaCPP lets a library have its own, so this is its protocol. An adapter for an argument is made from an address, a
// size and an owner, and converts to the parameter's type. One for a result is made from that. Either then converts
// to an address, and sets `size` and `owner`, which its static `deallocate` frees.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/adapters.hpp"
#include "protocol/text.hpp"
#include "thunk.hpp"
#include "unicode.hpp"

namespace sunda {

/// What Sunda's own adapters share: Java's elements, and the way to give it others.
template <class Element>
class ElementsAdapter {
 public:
  static void deallocate(void* owner) { delete static_cast<Copy*>(owner); }

  std::size_t size = 0;
  void* owner = nullptr;

 protected:
  ElementsAdapter() = default;
  ElementsAdapter(const Element* given, std::size_t count) : size(count), given_(const_cast<Element*>(given)) {}

  [[nodiscard]] bool isNull() const { return given_ == nullptr; }

  /// Puts these in Java's memory if they fit, and else in a copy. `spare` more follow them, and are not counted.
  template <class Iterator>
  Element* publish(Iterator first, std::size_t count, std::size_t spare = 0) {
    const std::size_t room = std::exchange(size, count);
    if constexpr (std::is_copy_assignable_v<Element>) {
      if (given_ != nullptr && count <= room) {
        std::copy_n(first, std::min(count + spare, room), given_);
        return given_;
      }
    }
    if (count + spare == 0) return given_;
    auto copy = std::make_unique<Copy>(count + spare);
    std::uninitialized_copy_n(first, count + spare, copy->elements);
    copy->isFilled = true;
    owner = copy.get();
    return copy.release()->elements;
  }

 private:
  /// A vector would not do for `bool`.
  struct Copy {
    explicit Copy(std::size_t count) : elements(std::allocator<Element>().allocate(count)), count(count) {}
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy() {
      if (isFilled) std::destroy_n(elements, count);
      std::allocator<Element>().deallocate(elements, count);
    }

    Element* elements;
    std::size_t count;
    bool isFilled = false;
  };

  Element* given_ = nullptr;
};

/// Java has elements of one type, and the vector may have them as another.
template <class Given, class Held = Given, class Allocator = std::allocator<std::remove_const_t<Held>>>
class VectorAdapter : public ElementsAdapter<std::remove_const_t<Given>> {
  using Element = std::remove_const_t<Given>;
  using Vector = std::vector<std::remove_const_t<Held>, Allocator>;

 public:
  VectorAdapter(const Element* given, std::size_t count, void* /*owner*/)
      : ElementsAdapter<Element>(given, count), own_(given, given + count) {}
  VectorAdapter(const Vector& result) : seen_(&result) {}
  VectorAdapter(const Vector* result) : seen_(result != nullptr ? result : &own_) {}

  operator Vector&() { return own_; }
  operator Vector*() { return this->isNull() ? nullptr : &own_; }
  operator Element*() { return this->publish(seen_->begin(), seen_->size()); }

 private:
  Vector own_;
  const Vector* seen_ = &own_;
};

template <class T>
class OptionalAdapter : public ElementsAdapter<std::remove_const_t<T>> {
  using Element = std::remove_const_t<T>;
  using Optional = std::optional<Element>;

 public:
  OptionalAdapter(const Element* given, std::size_t /*count*/, void* /*owner*/)
      : ElementsAdapter<Element>(given, given != nullptr ? 1 : 0),
        own_(given != nullptr ? Optional(*given) : Optional()) {}
  OptionalAdapter(const Optional& result) : own_(result) {}
  OptionalAdapter(const Optional* result) : own_(result != nullptr ? *result : Optional()) {}

  operator Optional&() { return own_; }
  operator Optional*() { return &own_; }
  operator Element*() { return own_ ? this->publish(std::addressof(*own_), 1) : nullptr; }

 private:
  Optional own_;
};

/// `Pointer` is what Java has. If its units are of another size than the string's, the text is converted.
template <class Character, class Pointer,
          class Unit = std::remove_cv_t<std::remove_pointer_t<std::remove_reference_t<Pointer>>>>
class StringAdapter : public ElementsAdapter<Unit> {
  using String = std::basic_string<Character>;

 public:
  StringAdapter(const Unit* given, std::size_t count, void* /*owner*/) : ElementsAdapter<Unit>(given, count) {
    while (given != nullptr && this->size == 0 && given[count] != 0) ++count;
    own_ = converted<String>(given, count);
  }
  StringAdapter(String result) : own_(std::move(result)) {}
  StringAdapter(const String* result) : own_(result != nullptr ? *result : String()), isAbsent_(result == nullptr) {}

  String& value() { return own_; }
  operator String*() { return this->isNull() ? nullptr : &own_; }
  explicit operator Unit*() {
    if (isAbsent_) return nullptr;
    auto units = converted<std::vector<Unit>>(own_.data(), own_.size());
    units.push_back(0);
    return this->publish(units.begin(), units.size() - 1, /*spare=*/1);
  }

 private:
  template <class To, class From>
  static To converted(const From* units, std::size_t count) {
    if constexpr (sizeof(From) == sizeof(typename To::value_type)) {
      return To(units, units + count);
    } else {
      return sunda::recode<To>(units, count);
    }
  }

  String own_;
  bool isAbsent_ = false;
};

// Sunda has its own conversions for smart pointers, so these two only choose among overloads as JavaCPP's would.

template <class T>
struct SharedPtrAdapter {
  using Adapted = std::shared_ptr<T>;

  SharedPtrAdapter(Adapted pointer) : pointer(std::move(pointer)) {}
  operator Adapted&() { return pointer; }
  operator Adapted*() { return &pointer; }
  operator T*() { return pointer.get(); }

  Adapted pointer;
};

template <class T, class Deleter = std::default_delete<T>>
struct UniquePtrAdapter {
  using Adapted = std::unique_ptr<T, Deleter>;

  UniquePtrAdapter(Adapted pointer) : pointer(std::move(pointer)) {}
  operator Adapted&() const { return pointer; }
  operator Adapted&&() { return std::move(pointer); }
  operator Adapted*() { return &pointer; }

  mutable Adapted pointer;
};

template <class Adapter>
word deallocateFor(word owner) noexcept try {
  Adapter::deallocate(to<void*>(owner));
  return 0;
} catch (...) {
  return fail();
}

/// Sunda's own adapters always give elements that Java may write. A library's may tell the two apart.
template <class Pointer, class Adapter>
word addressFrom(Adapter& adapter) {
  if constexpr (std::is_convertible_v<Adapter&, Pointer>) {
    const Pointer pointer = adapter;
    return sunda::from(pointer);
  } else {
    return sunda::from(static_cast<std::remove_cv_t<std::remove_pointer_t<Pointer>>*>(adapter));
  }
}

template <class Pointer, class Adapter>
Adapted stateOf(Adapter& adapter) {
  const word data = sunda::addressFrom<Pointer>(adapter);
  const word deleter = adapter.owner == nullptr ? 0 : sunda::from(&deallocateFor<Adapter>);
  return {data, static_cast<word>(adapter.size), sunda::from(adapter.owner), deleter};
}

/// An argument's adapter, which lasts until the end of the full expression, and then tells Java of any change.
template <class Adapter, class Pointer, bool IsWritten>
class Adapting {
 public:
  explicit Adapting(word argument)
      : state_(ref<Adapted>(argument)), adapter_(to<Pointer>(state_.data), state_.size, to<void*>(state_.owner)) {}
  Adapting(const Adapting&) = delete;
  Adapting& operator=(const Adapting&) = delete;
  ~Adapting() noexcept(false) {
    if constexpr (IsWritten) state_ = sunda::stateOf<Pointer>(adapter_);
  }

  Adapter& get() { return adapter_; }

 private:
  Adapted& state_;
  Adapter adapter_;
};

/// Returns an Adapted from `malloc`.
template <class Pointer, class Adapter>
word adaptedResult(Adapter&& adapter) {
  std::unique_ptr<void, void (*)(void*)> block(std::malloc(sizeof(Adapted)), std::free);
  if (block == nullptr) throw std::bad_alloc();
  ::new (block.get()) Adapted(sunda::stateOf<Pointer>(adapter));
  return sunda::from(block.release());
}

/// Returns a TextBlock with a copy of the elements, or zero. Text with no size ends at its zero.
template <class Pointer, bool IsText, class Adapter>
word adaptedCopy(Adapter&& adapter) {
  using Element = std::remove_pointer_t<Pointer>;
  const Adapted state = sunda::stateOf<const Element*>(adapter);
  const std::unique_ptr<void, void (*)(void*)> owner(
      to<void*>(state.owner), [](void* given) { std::remove_reference_t<Adapter>::deallocate(given); });
  if (state.data == 0) return 0;
  auto count = static_cast<std::size_t>(state.size);
  while (IsText && state.size == 0 && to<const Element*>(state.data)[count] != 0) ++count;
  auto* block = static_cast<char*>(std::malloc(sizeof(TextBlock) + (count * sizeof(Element))));
  if (block == nullptr) throw std::bad_alloc();
  ::new (block) TextBlock{static_cast<word>(count)};
  std::memcpy(block + sizeof(TextBlock), to<const void*>(state.data), count * sizeof(Element));
  return sunda::from(block);
}

}  // namespace sunda
