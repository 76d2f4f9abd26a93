// The way into Java, and the checks before it.

#include <pthread.h>

#include "sunda/peer.hpp"
#include "sunda/services.hpp"

namespace sunda {

/// Made by Bridge.java, and shared by every library in the JVM.
struct Bridge {
  word (*enter)(word id, word method, Frame* frame);
  word isOpen;  ///< Zero once the JVM is shutting down.
};

/// What `method` can be besides an index. Bridge.java has the same numbers.
constexpr word kRelease = -1;
constexpr word kOverflow = -2;
constexpr word kCannotUnwind = word{1} << 32;

/// With less stack than this, the JVM would die on entry in place of throwing.
constexpr word kStackMargin = word{192} * 1024;

static const Bridge* bridge = nullptr;

word connect(word address) noexcept {
  __atomic_store_n(&bridge, to<const Bridge*>(address), __ATOMIC_RELEASE);
  return 0;
}

static word findStackEnd() noexcept {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void* end = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &end, &size);
  pthread_attr_destroy(&attributes);
  return from(end);
}

word isStackLow() noexcept {
  static thread_local const word end = findStackEnd();
  const word left = from(__builtin_frame_address(0)) - end;
  return left >= 0 && left < kStackMargin ? 1 : 0;
}

static word enter(word id, word method, Frame* frame) noexcept {
  const Bridge* way = __atomic_load_n(&bridge, __ATOMIC_ACQUIRE);
  return way != nullptr && __atomic_load_n(&way->isOpen, __ATOMIC_ACQUIRE) != 0 ? way->enter(id, method, frame) : 0;
}

unsigned& bypassedFamily() noexcept {
  static thread_local unsigned family = 0;
  return family;
}

word upcall(word id, word method, bool canUnwind, void* result, const word* arguments) {
  if (isStackLow() != 0) {
    if (canUnwind) raise(Fault::StackOverflow, "Calls between Java and C++ are nested too deeply.");
    return enter(id, kOverflow, nullptr);
  }
  Frame frame;  // The message is written only with an exception.
  frame.arguments = arguments;
  frame.result = result;
  frame.thrown = 0;
  const word value = enter(id, canUnwind ? method : method | kCannotUnwind, &frame);
  if (frame.thrown != 0) raiseJava(frame.thrown, frame.message);
  return value;
}

void release(word id) noexcept { enter(id, kRelease, nullptr); }

}  // namespace sunda
