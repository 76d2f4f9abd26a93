// Objects that Java and C++ share, and std::shared_ptr and std::weak_ptr to them.
#pragma once

#include <cstring>
#include <memory>

#include "peer.hpp"
#include "smart.hpp"

namespace sunda {

template <class Pointer>
struct StandardShare : Share {
  Pointer pointer;

  static word countAt(word share) { return ref<StandardShare>(share).pointer.use_count(); }
};

using Holder = StandardShare<std::shared_ptr<const void>>;

inline word observeHolder(word share) {
  using Observer = StandardShare<std::weak_ptr<const void>>;
  const Holder& holder = ref<Holder>(share);
  return sunda::from(new (std::nothrow) Observer{
      {{holder.address, &destroy<Observer>, nullptr}, holder.identity, &Observer::countAt, nullptr}, holder.pointer});
}

inline word hold(std::shared_ptr<const void> pointer) {
  if (pointer == nullptr) return 0;
  // In libstdc++ and libc++ alike: the object's address, then the control block's.
  word words[2];
  static_assert(sizeof(words) == sizeof(pointer));
  std::memcpy(words, static_cast<const void*>(&pointer), sizeof(words));
  return sunda::from(new Holder{{{words[0], &destroy<Holder>, nullptr}, words[1], &Holder::countAt, &observeHolder},
                                std::move(pointer)});
}

template <class T>
word holdNew(T* object) {
  return object == nullptr ? 0 : sunda::hold(std::shared_ptr<T>(object));
}

/// A share of an object that Java has so far held alone.
inline word shareAlone(word deleter, word handle) {
  return sunda::hold(std::shared_ptr<void>(
      to<void*>(handle), [deleter](void* object) { to<word (*)(word)>(deleter)(sunda::from(object)); }));
}

template <class T>
auto ownerOf(T* object, int) -> decltype(std::shared_ptr<const void>(object->weak_from_this().lock())) {
  return object->weak_from_this().lock();
}

template <class T>
std::shared_ptr<const void> ownerOf(T*, long) {
  return nullptr;
}

/// What keeps an argument's object alive. If that is up to C++, and it does not say how, a count that frees nothing.
inline std::shared_ptr<const void> keeperOf(const SharedArgument& argument, std::shared_ptr<const void> own) {
  if (argument.share != 0) return ref<Holder>(argument.share).pointer;
  if (argument.peer != 0) return std::make_shared<Peer>(argument.peer);
  return own != nullptr ? std::move(own) : std::make_shared<char>();
}

/// The deleter of a `std::shared_ptr<void>` to memory that Java has lent. `std::get_deleter` finds it.
struct LentMemory {
  std::shared_ptr<const void> keeper;
  /// From the pointer to the end. It is huge if Java does not know.
  word bytes;

  void operator()(const void* /*memory*/) { keeper.reset(); }
};

template <class T>
std::shared_ptr<T> strong(const std::shared_ptr<T>& pointer) {
  return pointer;
}

template <class T>
std::shared_ptr<T> strong(const std::weak_ptr<T>& pointer) {
  return pointer.lock();
}

/// How a `std::shared_ptr` or `std::weak_ptr` crosses. Counting, in counted.hpp, has the same members.
template <class P>
struct Sharing {
  using Pointer = P;
  using Strong = decltype(sunda::strong(std::declval<P>()));

  static Pointer take(word address) {
    if (address == 0 || ref<SharedArgument>(address).address == 0) return {};
    const SharedArgument& argument = ref<SharedArgument>(address);
    auto* object = to<typename P::element_type*>(argument.address);
    if constexpr (std::is_void<typename P::element_type>::value) {
      if (argument.peer != 0) return Strong(object, LentMemory{keeperOf(argument, nullptr), argument.bytes});
    }
    return Strong(keeperOf(argument, argument.share == 0 ? sunda::ownerOf(object, 0) : nullptr), object);
  }

  static word give(const Pointer& pointer) { return sunda::hold(sunda::strong(pointer)); }
  static const void* addressIn(const Pointer& pointer) { return sunda::strong(pointer).get(); }
};

template <class Crossing>
word giveAt(const typename Crossing::Pointer* pointer) {
  return pointer == nullptr ? 0 : Crossing::give(*pointer);
}

/// A shared pointer that C++ may point elsewhere during a call from Java.
template <class Crossing>
class SharedSlot {
 public:
  using Pointer = typename Crossing::Pointer;

  explicit SharedSlot(word address)
      : argument_(to<SharedArgument*>(address)), before_(Crossing::take(address)), pointer_(before_) {}
  SharedSlot(const SharedSlot&) = delete;
  SharedSlot& operator=(const SharedSlot&) = delete;
  ~SharedSlot() {
    if (argument_ == nullptr || Crossing::addressIn(pointer_) == Crossing::addressIn(before_)) return;
    argument_->replacement = Crossing::give(pointer_);
    argument_->isChanged = 1;
  }

  Pointer& get() { return pointer_; }
  Pointer* orNull() { return argument_ == nullptr ? nullptr : __builtin_addressof(pointer_); }

 private:
  SharedArgument* argument_;
  Pointer before_;  ///< Keeps a new object from getting the old one's address.
  Pointer pointer_;
};

}  // namespace sunda
