// Unique pointers that are more than an address to `delete`, and those that C++ gets by reference.
#pragma once

#include <memory>
#include <optional>

#include "smart.hpp"

namespace sunda {

namespace detail {

template <template <class...> class>
struct Template {};

/// A template instance without its first argument.
template <class Pointer>
struct Untyped {
  static const void* address() { return &tag<Pointer>; }
};

template <template <class...> class Pointer, class T, class... Others>
struct Untyped<Pointer<T, Others...>> {
  static const void* address() { return &tag<Template<Pointer>, Others...>; }
};

/// False for a class that the headers do not define.
template <class T, std::size_t = sizeof(T)>
constexpr bool isPolymorphic(int) {
  return std::is_polymorphic_v<T>;
}

template <class T>
constexpr bool isPolymorphic(long) {
  return false;
}

}  // namespace detail

/// What can be told of a unique pointer from its type alone. A library's own takes any object from `new`.
template <class Pointer>
struct UniqueKind {
  static constexpr bool kDeletes = false;
  static constexpr bool kCanAdopt = true;
  static constexpr bool kCanPoint = true;

  /// The same for pointers that free their objects the same way.
  static const void* disposal() { return detail::Untyped<Pointer>::address(); }
  static Pointer pointingAt(Pointee<Pointer>* object) {
    return object == nullptr ? Pointer() : PointerTraits<Pointer>::adopt(object);
  }
};

template <class T, class Deleter>
struct UniqueKind<std::unique_ptr<T, Deleter>> {
  static constexpr bool kDeletes = std::is_same_v<Deleter, std::default_delete<T>>;
  static constexpr bool kCanPoint = std::is_default_constructible_v<Deleter>;
  /// A deleter with state, or a function pointer, cannot be made up.
  static constexpr bool kCanAdopt = kCanPoint && std::is_empty_v<Deleter>;

  static const void* disposal() { return &tag<Deleter>; }
  static std::unique_ptr<T, Deleter> pointingAt(std::remove_extent_t<T>* object) { return {object, Deleter()}; }
};

struct Box : Held {
  const void* disposal;
  void (*release)(Box&);
};

template <class Pointer>
struct Boxed : Box {
  Pointer pointer;

  static void releaseIn(Box& box) { PointerTraits<Pointer>::release(static_cast<Boxed&>(box).pointer); }
};

template <class Pointer>
word box(Pointer pointer) {
  const word address = sunda::from(sunda::pointeeOf(pointer));
  if (address == 0) return 0;
  using Own = Boxed<Pointer>;
  return sunda::from(new Own{
      {{address, &destroy<Own>, &tag<Pointer>}, UniqueKind<Pointer>::disposal(), &Own::releaseIn}, std::move(pointer)});
}

/// What Java passes: something from `new` or `new[]`, memory of its own, or anything that C++ only looks at.
enum class Content : unsigned char { Object, Objects, Values, Loan };

/// A unique pointer for the length of a call. What C++ leaves in it stays Java's, or becomes so.
template <class Pointer, Content Given>
class UniqueSlot {
  using Kind = UniqueKind<Pointer>;
  using T = Pointee<Pointer>;

 public:
  explicit UniqueSlot(word address) : argument_(address != 0 ? to<UniqueArgument*>(address) : &none_) {
    if (ownBox() != nullptr && ownBox()->type == &tag<Pointer>) {
      pointer_ = __builtin_addressof(static_cast<Boxed<Pointer>*>(ownBox())->pointer);
    } else {
      pointer_ = __builtin_addressof(local_.emplace(make()));
    }
    before_ = sunda::pointeeOf(*pointer_);
    typeBefore_ = typeOf(before_);
  }
  UniqueSlot(const UniqueSlot&) = delete;
  UniqueSlot& operator=(const UniqueSlot&) = delete;

  ~UniqueSlot() {
    T* now = sunda::pointeeOf(*pointer_);
    // A new object can have the address of the one that it replaces.
    if (!isCopy_ && now == before_ && typeOf(now) == typeBefore_) {
      if (local_ && now != nullptr) PointerTraits<Pointer>::release(*pointer_);
      return;
    }
    if (local_ && ownBox() != nullptr) ownBox()->release(*ownBox());
    argument_->isTaken = !isCopy_ && before_ != nullptr;
    if (now != before_) argument_->count = 0;
    if (now != nullptr && argument_ != &none_) handOver(now);
  }

  Pointer& get() { return *pointer_; }
  Pointer* orNull() { return argument_ == &none_ ? nullptr : pointer_; }

 private:
  [[nodiscard]] Box* ownBox() const { return to<Box*>(argument_->box); }

  static const void* typeOf([[maybe_unused]] T* object) {
    if constexpr (Given == Content::Object && detail::isPolymorphic<T>(0)) {
      return object == nullptr ? nullptr : *reinterpret_cast<const void* const*>(object);
    } else {
      return nullptr;
    }
  }

  Pointer make() {
    [[maybe_unused]] T* object = to<T*>(argument_->address);
    if constexpr (Kind::kCanPoint) {
      if (object == nullptr || Given == Content::Loan) return Kind::pointingAt(object);
    }
    if constexpr (Kind::kCanAdopt) {
      if (ownBox() != nullptr ? ownBox()->disposal == Kind::disposal() : Given != Content::Values) {
        return Kind::pointingAt(object);
      }
    }
    if constexpr (Kind::kDeletes && Given == Content::Values) {
      if (ownBox() == nullptr) return copyOfValues(object);
    }
    raise(Fault::IllegalArgument,
          "C++ would free this object with a deleter that it was not made for. Pass one that C++ returned by the "
          "same pointer type.");
  }

  /// Java's memory is not from `new`.
  Pointer copyOfValues(const T* values) {
    using Value = std::remove_const_t<T>;
    isCopy_ = true;
    if constexpr (std::is_same_v<Pointer, std::unique_ptr<T>>) {
      return Pointer(new Value(*values));
    } else {
      if (argument_->count <= 0) raise(Fault::IllegalArgument, "C++ needs a copy of this array. Set its limit first.");
      auto* copy = new Value[static_cast<std::size_t>(argument_->count)];
      for (word i = 0; i < argument_->count; ++i) copy[i] = values[i];
      return Pointer(copy);
    }
  }

  void handOver(T* object) {
    argument_->newAddress = sunda::from(object);
    if constexpr (Kind::kDeletes && Given == Content::Object) {
      argument_->deleter = sunda::from(&destroy<T>);
      argument_->handle = sunda::from(pointer_->release());
    } else {
      argument_->handle = sunda::box(std::move(*pointer_));
      argument_->deleter = sunda::from(ref<Box>(argument_->handle).destroy);
    }
  }

  UniqueArgument none_{};
  UniqueArgument* argument_;
  bool isCopy_ = false;
  std::optional<Pointer> local_;
  Pointer* pointer_;
  T* before_;
  const void* typeBefore_;
};

}  // namespace sunda
