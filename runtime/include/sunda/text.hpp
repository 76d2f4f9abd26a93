// Strings, string views and paths, which cross as a pointer and a length.
#pragma once

#include <cstdlib>
#include <cstring>
#include <exception>

#include "protocol/text.hpp"
#include "thunk.hpp"
#include "unicode.hpp"

namespace sunda {

template <class T, class = void>
struct UnitOf {
  using Type = char;
};

template <class T>
struct UnitOf<T, std::void_t<typename T::value_type>> {
  using Type = typename T::value_type;
};

/// A path crosses as bytes on every platform. On Windows it holds UTF-16, so they are UTF-8, and are converted.
template <class T, class = void>
inline constexpr bool kIsWidePath = false;

template <class T>
inline constexpr bool kIsWidePath<T, std::void_t<decltype(T::preferred_separator)>> =
    sizeof(T::preferred_separator) > 1;

template <class T>
T text(word data, word length) {
  [[maybe_unused]] const auto* units = to<const typename UnitOf<T>::Type*>(data);
  if constexpr (kIsWidePath<T>) {
    return T(sunda::recode<typename T::string_type>(to<const char*>(data), static_cast<std::size_t>(length)));
  } else if constexpr (__is_constructible(T, decltype(units), std::size_t)) {
    return T(units, static_cast<std::size_t>(length));
  } else {
    return T(units, units + length);
  }
}

template <class T>
T text(word address) {
  return text<T>(ref<Text>(address).data, ref<Text>(address).length);
}

/// A path's characters are those of its native string.
template <class T>
auto charactersOf(const T& path, int) -> std::enable_if_t<!kIsWidePath<T>, decltype(path.native())> {
  return path.native();
}

template <class T>
auto charactersOf(const T& path, int) -> std::enable_if_t<kIsWidePath<T>, decltype(path.string())> {
  return sunda::recode<decltype(path.string())>(path.native().data(), path.native().size());
}

template <class T>
const T& charactersOf(const T& string, long) {
  return string;  // NOLINT(bugprone-return-const-ref-from-parameter): callers pass a named string.
}

/// Gives the characters of one string an address that lasts as long as this does.
template <class T, bool = kIsWidePath<T>>
struct Characters {
  const auto& of(T& string) { return sunda::charactersOf(string, 0); }
};

/// Has a wide path's bytes, and keeps the two in step whenever it is asked for them.
template <class T>
class Characters<T, true> {
 public:
  const auto& of(T& path) {
    // Threads may share a pointer that they only read.
    while (__atomic_test_and_set(&isBusy_, __ATOMIC_ACQUIRE)) {
    }
    const struct Release {
      bool* flag;
      ~Release() { __atomic_clear(flag, __ATOMIC_RELEASE); }
    } release{&isBusy_};
    if (path.native() != lastPath_) {
      lastBytes_ = sunda::charactersOf(path, 0);
      bytes_ = lastBytes_;
      lastPath_ = path.native();
    } else if (bytes_ != lastBytes_) {
      path = text<T>(sunda::from(bytes_.data()), static_cast<word>(bytes_.size()));
      lastBytes_ = bytes_;
      lastPath_ = path.native();
    }
    return bytes_;
  }

 private:
  using Bytes = decltype(static_cast<T*>(nullptr)->string());

  Bytes bytes_;  ///< Java may write these.
  Bytes lastBytes_;
  typename T::string_type lastPath_;
  bool isBusy_ = false;
};

/// Returns a new TextBlock.
template <class T>
word copyText(const T& value) {
  const auto& string = sunda::charactersOf(value, 0);
  constexpr std::size_t unit = sizeof(*string.data());
  const std::size_t bytes = string.size() * unit;
  auto* block = static_cast<char*>(std::malloc(sizeof(TextBlock) + bytes + unit));
  if (block == nullptr) throw std::bad_alloc();
  ::new (block) TextBlock{static_cast<word>(string.size())};
  // NOLINTNEXTLINE(bugprone-not-null-terminated-result): the next line adds the zero.
  if (bytes != 0) std::memcpy(block + sizeof(TextBlock), string.data(), bytes);
  std::memset(block + sizeof(TextBlock) + bytes, 0, unit);
  return sunda::from(block);
}

template <class T>
word copyTextAt(const T* value) {
  return value == nullptr ? 0 : sunda::copyText(*value);
}

/// For a string that its caller must delete.
template <class T>
word takeTextAt(const T* value) {
  const struct Deleter {
    const T* owned;
    ~Deleter() { delete owned; }
  } deleter{value};
  return sunda::copyTextAt(value);
}

/// Tells a thunk's temporaries whether they end by a return or by an exception.
class Progress {
 public:
  word returning(word result) noexcept {
    hasReturned_ = true;
    return result;
  }
  [[nodiscard]] bool hasReturned() const noexcept { return hasReturned_; }

 private:
  bool hasReturned_ = false;
};

/// The string for an argument that an exception may point into. After one, it is left for Java to destroy.
template <class T>
class LentString {
  static_assert(sizeof(T) <= sizeof(LentText::room) && alignof(T) <= alignof(word));

 public:
  LentString(word address, const Progress& progress)
      : text_(to<LentText*>(address)),
        value_(address == 0 ? nullptr : ::new (text_->room) T(text<T>(address))),
        progress_(progress) {}
  LentString(const LentString&) = delete;
  LentString& operator=(const LentString&) = delete;
  ~LentString() {
    if (value_ == nullptr) return;
    if (progress_.hasReturned()) {
      value_->~T();
    } else {
      text_->destroy = &destroyIn;
    }
  }

  T* get() { return value_; }
  T&& value() { return static_cast<T&&>(*value_); }

 private:
  static word destroyIn(word text) noexcept {
    ref<T>(sunda::from(ref<LentText>(text).room)).~T();
    return 0;
  }

  LentText* text_;
  T* value_;
  const Progress& progress_;
};

/// A string that C++ may change during a call from Java.
template <class T>
class TextSlot {
 public:
  /// Makes a string of its own, unless it is given one.
  explicit TextSlot(word address, T* lent = nullptr)
      : text_(to<Text*>(address)),
        own_(address == 0 || lent != nullptr ? T() : text<T>(address)),
        value_(lent == nullptr ? own_ : *lent) {}
  TextSlot(const TextSlot&) = delete;
  TextSlot& operator=(const TextSlot&) = delete;
  ~TextSlot() noexcept(false) {
    if (text_ != nullptr && (text_->data == 0 || !isUnchanged())) text_->change = sunda::copyText(value_);
  }

  T* get() { return text_ == nullptr ? nullptr : &value_; }

 private:
  [[nodiscard]] bool isUnchanged() const {
    const auto& string = sunda::charactersOf(value_, 0);
    return static_cast<word>(string.size()) == text_->length &&
           (text_->length == 0 ||
            std::memcmp(string.data(), to<void*>(text_->data), string.size() * sizeof(*string.data())) == 0);
  }

  Text* text_;
  T own_;
  T& value_;
};

/// String views that C++ may change during a call from Java. They come in a TextList.
template <class T>
class TextSlots {
 public:
  explicit TextSlots(word block)
      : count_(block == 0 ? 0 : ref<TextList>(block).count),
        texts_(to<Text*>(block + word{sizeof(TextList)})),
        views_(block == 0 ? nullptr : new T[count_]) {
    for (word i = 0; i < count_; ++i) views_[i] = text<T>(texts_[i].data, texts_[i].length);
  }
  TextSlots(const TextSlots&) = delete;
  TextSlots& operator=(const TextSlots&) = delete;
  ~TextSlots() noexcept(false) {
    for (word i = 0; i < count_; ++i) {
      const word data = sunda::from(views_[i].data());
      if (data == texts_[i].data && static_cast<word>(views_[i].size()) == texts_[i].length) continue;
      texts_[i].data = data;
      texts_[i].change = sunda::copyText(views_[i]);
    }
    delete[] views_;
  }

  T* get() { return views_; }

 private:
  word count_;
  Text* texts_;
  T* views_;
};

/// A string that Java may change during a call from C++.
template <class T>
class TextLoan {
 public:
  explicit TextLoan(T* value) : value_(value) {
    if (value == nullptr) return;
    const auto& string = characters_.of(*value);
    text_ = {sunda::from(string.data()), static_cast<word>(string.size()), sunda::from(&assign)};
  }

  word get() { return value_ == nullptr ? 0 : sunda::from(this); }

 private:
  static word assign(word self, word data, word length) noexcept try {
    *ref<TextLoan>(self).value_ = text<T>(data, length);
    return 0;
  } catch (...) {
    return fail();
  }

  Text text_{};
  T* value_;
  Characters<T> characters_;
};

}  // namespace sunda
