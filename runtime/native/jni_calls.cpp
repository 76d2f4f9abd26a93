// The native methods of Natives.java that call a function of words: two for each arity.

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

#include "jni_methods.hpp"
#include "sunda/protocol/table_rows.hpp"

namespace sunda::rt {
namespace {

using protocol::kMostWords;

template <class T, std::size_t>
using Each = T;

/// A method's descriptor: a word for the function and for each argument, and then the arrays.
struct Descriptor {
  char text[sizeof "(J)J" + kMostWords * sizeof "JLjava/lang/Object;"] = "(J";

  Descriptor(std::size_t words, std::size_t arrays) {
    for (std::size_t i = 0; i < words; ++i) append("J");
    for (std::size_t i = 0; i < arrays; ++i) append("Ljava/lang/Object;");
    append(")J");
  }

  void append(const char* part) { std::memcpy(text + std::strlen(text), part, std::strlen(part) + 1); }
};

/// An argument of a call in place: the address of its array, which stays where it is, or else its word.
class Held {
 public:
  Held(JNIEnv* jni, jarray array, word plain)
      : jni_(jni),
        array_(array),
        word_(array == nullptr ? plain : from(jni->GetPrimitiveArrayCritical(array, nullptr))) {}
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() {
    if (array_ != nullptr && word_ != 0) jni_->ReleasePrimitiveArrayCritical(array_, to<void*>(word_), 0);
  }

  /// If not, an OutOfMemoryError waits.
  [[nodiscard]] bool isReady() const { return array_ == nullptr || word_ != 0; }
  [[nodiscard]] word value() const { return word_; }

 private:
  JNIEnv* jni_;
  jarray array_;
  word word_;
};

template <std::size_t... Index>
struct Arity {
  using Function = word (*)(Each<word, Index>...);

  static word call(JNIEnv* /*jni*/, jclass /*type*/, word function, Each<word, Index>... words) {
    return to<Function>(function)(words...);
  }

  static word callInPlace([[maybe_unused]] JNIEnv* jni, jclass /*type*/, word function, Each<word, Index>... words,
                          Each<jarray, Index>... arrays) {
    [[maybe_unused]] const std::array<Held, sizeof...(Index)> held{Held(jni, arrays, words)...};
    return (held[Index].isReady() && ...) ? to<Function>(function)(held[Index].value()...) : 0;
  }
};

template <std::size_t... Index>
bool registerArity(JNIEnv* jni, jclass type, std::index_sequence<Index...> arity) {
  return registerMethod(jni, type, "call", Descriptor(arity.size(), 0).text, &Arity<Index...>::call) &&
         registerMethod(jni, type, "callInPlace", Descriptor(arity.size(), arity.size()).text,
                        &Arity<Index...>::callInPlace);
}

}  // namespace

bool registerCalls(JNIEnv* jni, jclass type) noexcept {
  const auto registerAll = [&]<std::size_t... Words>(std::index_sequence<Words...>) {
    return (registerArity(jni, type, std::make_index_sequence<Words>()) && ...);
  };
  return registerAll(std::make_index_sequence<kMostWords + 1>());
}

}  // namespace sunda::rt
