// Keeps a virtual thread on its carrier thread. The JDK has methods for this, but only JNI reaches them.

#include "exports.hpp"
#include "jni.hpp"

namespace sunda::rt {

/// `jdk.internal.vm.Continuation`. All null in a JDK that lacks one of the methods.
struct Continuation {
  void* type;
  void* pin;
  void* unpin;
};

static Continuation findContinuation(JniEnvironment& jni) noexcept {
  void* type = jni.findClass("jdk/internal/vm/Continuation");
  void* pin = type == nullptr ? nullptr : jni.findStaticMethod(type, "pin", "()V");
  void* unpin = pin == nullptr ? nullptr : jni.findStaticMethod(type, "unpin", "()V");
  if (unpin != nullptr) return {jni.newGlobalReference(type), pin, unpin};
  jni.clearException();
  return {};
}

word pinThread(word vm, word change) noexcept {
  // Java prepares once, in a static initialiser, which every other thread waits for.
  static Continuation continuation;
  JniEnvironment* jni = vm == 0 ? nullptr : ref<JavaVm>(vm).environment();
  if (jni == nullptr) return 0;
  if (change == 0) {
    continuation = findContinuation(*jni);
  } else if (continuation.type != nullptr) {
    jni->callStaticVoidMethod(continuation.type, change > 0 ? continuation.pin : continuation.unpin);
  }
  return 0;
}

}  // namespace sunda::rt
