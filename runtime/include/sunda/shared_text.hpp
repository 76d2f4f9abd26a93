// Strings whose address C++ may store. Java's pointer, each keeper and each call has a share of one.
#pragma once

#include "text.hpp"

namespace sunda {

template <class T>
auto reserveIn(T& string, word room, int) -> decltype(string.reserve(0)) {
  if (static_cast<std::size_t>(room) > string.capacity()) string.reserve(static_cast<std::size_t>(room));
}

/// A path cannot.
template <class T>
void reserveIn(T& /*path*/, word /*room*/, long) {}

template <class T>
class SharedString : public SharedText {
 public:
  /// Returns the first share.
  static word make(word units, word count, word room) {
    return sunda::from<SharedText*>(new SharedString(units, count, room));
  }

 private:
  class Share {
   public:
    explicit Share(word self) : self_(self) { addShare(self, 0); }
    Share(Share&& other) noexcept : self_(other.self_) { other.self_ = 0; }
    ~Share() {
      if (self_ != 0) dropShare(self_);
    }

   private:
    word self_;
  };

  SharedString(word units, word count, word room) : SharedText{}, value_(text<T>(units, count)) {
    sunda::reserveIn(value_, room, 0);
    string = sunda::addressOf(value_);
    look = &describe;
    assign = &replace;
    share = &addShare;
    release = &dropShare;
  }

  static word describe(word self) noexcept {
    auto& shared = ref<SharedString>(self);
    const auto& characters = shared.characters_.of(shared.value_);
    shared.data = sunda::from(characters.data());
    shared.length = static_cast<word>(characters.size());
    shared.capacity = static_cast<word>(characters.capacity());
    return 0;
  }

  static word replace(word self, word units, word count) noexcept try {
    // The characters may be its own. To copy, and not to move, leaves them where they are if they fit.
    const T value = text<T>(units, count);
    ref<SharedString>(self).value_ = value;
    return 1;
  } catch (...) {
    return 0;
  }

  static word addShare(word self, word temporaries) noexcept try {
    if (temporaries == 0) {
      sunda::addAtomically(ref<SharedString>(self).shares_, 1);
    } else {
      sunda::keep(temporaries, Share(self));
    }
    return 1;
  } catch (...) {
    return 0;
  }

  static word dropShare(word self) noexcept {
    if (sunda::addAtomically(ref<SharedString>(self).shares_, -1) == 0) delete to<SharedString*>(self);
    return 0;
  }

  T value_;
  Characters<T> characters_;
  word shares_ = 1;
};

}  // namespace sunda
