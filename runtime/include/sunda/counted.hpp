// A library's own shared and intrusive pointers.
#pragma once

#include "shared.hpp"

namespace sunda {

template <class Pointer>
struct CountedShare : Share {
  Pointer pointer;

  static word countAt(word share) { return PointerTraits<Pointer>::count(ref<CountedShare>(share).pointer); }
  static word countOthersAt(word share) { return countAt(share) - 1; }

  /// With no weak form to rely on, an observer is one more share.
  static word observeAt(word share) {
    auto* observer = new (std::nothrow) CountedShare(ref<CountedShare>(share));
    if (observer != nullptr) observer->count = &countOthersAt;
    return sunda::from(observer);
  }
};

/// Frees a share in place of the object.
struct ShareDeleter {
  word share;

  void operator()(const void*) const { ref<Share>(share).destroy(share); }
};

/// How such a pointer crosses.
template <class P, bool IsIntrusive>
struct Counting {
  using Pointer = P;

  static Pointer take(word address) {
    if (address == 0 || ref<SharedArgument>(address).address == 0) return Pointer();
    const SharedArgument& argument = ref<SharedArgument>(address);
    auto* object = to<Pointee<P>*>(argument.address);
    if constexpr (IsIntrusive) {
      return PointerTraits<P>::retain(object);
    } else {
      const auto* share = to<const Share*>(argument.share);
      if (share != nullptr && share->type == &tag<P>) {
        const Pointer& own = ref<CountedShare<P>>(argument.share).pointer;
        if (sunda::pointeeOf(own) == object) return own;
      }
      if constexpr (std::is_constructible_v<P, Pointee<P>*, ShareDeleter>) {
        if (const word copy = share == nullptr ? 0 : share->observe(argument.share))
          return P(object, ShareDeleter{copy});
      }
      raise(Fault::IllegalArgument,
            "C++ needs a share of this object, which Java does not hold by this kind of pointer. Pass one that Java "
            "made, or that C++ returned by the same pointer type.");
    }
  }

  static word give(const Pointer& pointer) { return share(pointer, sunda::from(sunda::pointeeOf(pointer))); }
  static const void* addressIn(const Pointer& pointer) { return sunda::pointeeOf(pointer); }

  /// The object's class may be derived from the pointer's.
  template <class T>
  static word holdNew(T* object) {
    return object == nullptr ? 0
                             : share(PointerTraits<P>::adopt(static_cast<Pointee<P>*>(object)), sunda::from(object));
  }

  /// A share of an object that Java has so far held alone.
  static word shareAlone(word address) { return holdNew(to<Pointee<P>*>(address)); }

 private:
  static word share(const Pointer& pointer, word address) {
    if (address == 0) return 0;
    using Own = CountedShare<P>;
    return sunda::from(new Own{
        {{address, &destroy<Own>, &tag<P>}, sunda::from(sunda::pointeeOf(pointer)), &Own::countAt, &Own::observeAt},
        pointer});
  }
};

}  // namespace sunda
