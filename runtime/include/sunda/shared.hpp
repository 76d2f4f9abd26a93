// Objects that Java and C++ share through std::shared_ptr.
#pragma once

#include <memory>

#include "peer.hpp"

namespace sunda {

/// Java's share of an object. Shared.java reads the first two words.
struct Holder {
  word address;
  word (*destroy)(word);
  std::shared_ptr<const void> pointer;
};

template <class T>
word hold(std::shared_ptr<T> pointer) {
  if (pointer == nullptr) return 0;
  const word address = sunda::from(pointer.get());
  return sunda::from(new Holder{address, &destroy<Holder>, std::move(pointer)});
}

template <class T>
std::shared_ptr<T> share(T* object) {
  return std::shared_ptr<T>(object);
}

/// A holder for an object that Java has so far held alone.
inline word shareAlone(word deleter, word handle) {
  return sunda::hold(std::shared_ptr<void>(
      to<void*>(handle), [deleter](void* object) { to<word (*)(word)>(deleter)(sunda::from(object)); }));
}

inline std::shared_ptr<Peer> sharePeer(word offer) { return std::make_shared<Peer>(offer); }

template <class T>
auto ownerOf(T* object, int) -> decltype(std::shared_ptr<const void>(object->weak_from_this().lock())) {
  return object->weak_from_this().lock();
}

template <class T>
std::shared_ptr<const void> ownerOf(T*, long) {
  return nullptr;
}

/// From what Shared.pass wrote: the address, and a holder or else a peer that keeps the Java object, or neither.
template <class T>
std::shared_ptr<T> shared(word block) {
  if (block == 0) return nullptr;
  T* object = to<T*>(wordAt(block, 0));
  if (const word holder = wordAt(block, 1)) return std::shared_ptr<T>(ref<Holder>(holder).pointer, object);
  if (const word offer = wordAt(block, 2)) return std::shared_ptr<T>(sharePeer(offer), object);
  if (const auto owner = sunda::ownerOf(object, 0)) return std::shared_ptr<T>(owner, object);
  return std::shared_ptr<T>(std::make_shared<char>(), object);
}

}  // namespace sunda
