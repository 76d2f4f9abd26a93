// A binding's way to libsunda_rt, and the services that must use the binding's own C and C++ libraries.

#include "sunda/services.hpp"

#include <cxxabi.h>

#include <cstdlib>

#include "sunda/errno.hpp"
#include "sunda/peer.hpp"

namespace sunda {

RuntimeFunctions runtimeFunctions;

word freeBlock(word block) noexcept {
  std::free(to<void*>(block));
  return 0;
}

word dynamicCast(word object, word source, word target) noexcept {
  const word vtable = wordAt(object, 0);
  if (to<const word*>(vtable)[-1] == 0) return -1;
  using Info = const abi::__class_type_info*;
  return from(abi::__dynamic_cast(to<const void*>(object), to<Info>(source), to<Info>(target), -1));
}

bool isChecking() noexcept { return *runtimeFunctions.isChecking; }

void quarantine(word address, std::size_t size, bool isWholeBlock) noexcept {
  void (*const free)(void*) = ::operator delete;
  runtimeFunctions.quarantine(address, static_cast<word>(size), isWholeBlock ? free : nullptr);
}

void* allocateTemporary(word temporaries, std::size_t bytes) {
  const word memory = runtimeFunctions.newTemporary(temporaries, static_cast<word>(bytes));
  if (memory == 0) throw std::bad_alloc();
  return to<void*>(memory);
}

void destroyLastTemporaryWith(word temporaries, void (*destroy)(void*)) noexcept {
  runtimeFunctions.setTemporaryDestructor(temporaries, destroy);
}

// Each binding numbers its own families, so each has its own variable.
unsigned& bypassedFamily() noexcept {
  static thread_local unsigned family = 0;
  return family;
}

word restoreErrors() noexcept { return runtimeFunctions.restoreErrors(); }

void saveErrors(word place) noexcept { runtimeFunctions.saveErrors(place); }

/// Throws the cause of a call's failure, unless that would end the process. Then it is left to Java.
[[gnu::noinline]] static void handleFailure(word id, word method, Frame& frame) {
  if (frame.outcome == from(Outcome::NoResult)) return;
  if (wouldBeCaught()) raiseOutcome(frame);
  if (frame.outcome == from(Outcome::Threw)) {
    runtimeFunctions.upcall(frame.thrown, kUncaught, nullptr);
  } else {
    frame.canUnwind = from(false);
    runtimeFunctions.upcall(id, method, &frame);
  }
}

word upcall(word id, word method, bool canUnwind, void* result, const word* arguments, word onError) {
  Frame frame;  // The rest is written only with an exception.
  frame.arguments = arguments;
  frame.result = result;
  frame.canUnwind = from(canUnwind);
  frame.outcome = from(Outcome::Returned);
  const word value = runtimeFunctions.upcall(id, method, &frame);
  if (frame.outcome == from(Outcome::Returned)) return value;
  handleFailure(id, method, frame);
  // Java answers with what an `on-error` rule gave it for a std::function, and else with zero.
  return onError != 0 ? onError : value;
}

void release(word id) noexcept { runtimeFunctions.release(id); }

}  // namespace sunda
