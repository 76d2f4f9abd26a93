// A binding's way to libsunda_rt, and the services that must use the binding's own C and C++ libraries.

#include "sunda/services.hpp"

#include <cxxabi.h>

#include <cstdlib>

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

word upcall(word id, word method, bool canUnwind, void* result, const word* arguments) {
  Frame frame;  // The rest is written only with an exception.
  frame.arguments = arguments;
  frame.result = result;
  frame.canUnwind = from(canUnwind);
  frame.outcome = from(Outcome::Returned);
  const word value = runtimeFunctions.upcall(id, method, &frame);
  if (frame.outcome != from(Outcome::Returned)) raiseOutcome(frame);
  return value;
}

void release(word id) noexcept { runtimeFunctions.release(id); }

}  // namespace sunda
