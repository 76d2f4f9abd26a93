// Keeps a virtual thread on its carrier thread, and wakes another carrier. The JDK has methods for these, but only JNI
// reaches them.

#include <utility>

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

/// The `ForkJoinPool` of virtual threads. All null in a JDK that lacks one of the methods.
struct Scheduler {
  void* pool;
  void* signalWork;
};

static Scheduler findScheduler(JniEnvironment& jni) noexcept {
  void* thread = jni.findClass("java/lang/VirtualThread");
  void* get = thread == nullptr ? nullptr
                                : jni.findStaticMethod(thread, "defaultScheduler", "()Ljava/util/concurrent/Executor;");
  void* pool = get == nullptr ? nullptr : jni.callStaticObjectMethod(thread, get);
  void* type = jni.hasException() ? nullptr : jni.findClass("java/util/concurrent/ForkJoinPool");
  void* signalWork = type == nullptr ? nullptr : jni.findMethod(type, "signalWork", "()V");
  if (signalWork != nullptr && jni.isInstanceOf(pool, type)) return {jni.newGlobalReference(pool), signalWork};
  jni.clearException();
  return {};
}

word wakeCarrier(word vm) noexcept {
  // Only one thread calls this at a time.
  static Scheduler scheduler;
  static bool wasSought;
  JniEnvironment* jni = vm == 0 ? nullptr : ref<JavaVm>(vm).environment();
  if (jni == nullptr) return 0;
  if (!std::exchange(wasSought, true)) scheduler = findScheduler(*jni);
  if (scheduler.pool == nullptr) return 0;
  jni->callVoidMethod(scheduler.pool, scheduler.signalWork);
  jni->clearException();
  return 1;
}

}  // namespace sunda::rt
