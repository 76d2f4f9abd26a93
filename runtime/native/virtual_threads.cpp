// Keeps a virtual thread on its carrier thread, and wakes another carrier. The JDK has methods for these, but only JNI
// reaches them.

#include <utility>

#include "exports.hpp"
#include "jni.hpp"

namespace sunda::rt {

/// `jdk.internal.vm.Continuation`. All null in a JDK that lacks one of the methods.
struct Continuation {
  jclass type;
  jmethodID pin;
  jmethodID unpin;
};

static Continuation findContinuation(JNIEnv& jni) noexcept {
  jclass type = jni.FindClass("jdk/internal/vm/Continuation");
  jmethodID pin = type == nullptr ? nullptr : jni.GetStaticMethodID(type, "pin", "()V");
  jmethodID unpin = pin == nullptr ? nullptr : jni.GetStaticMethodID(type, "unpin", "()V");
  if (unpin != nullptr) return {static_cast<jclass>(jni.NewGlobalRef(type)), pin, unpin};
  jni.ExceptionClear();
  return {};
}

word pinThread(word vm, word change) noexcept {
  // Java prepares once, in a static initialiser, which every other thread waits for.
  static Continuation continuation;
  JNIEnv* jni = environmentOf(to<JavaVM*>(vm));
  if (jni == nullptr) return 0;
  if (change == 0) {
    continuation = findContinuation(*jni);
  } else if (continuation.type != nullptr) {
    jni->CallStaticVoidMethod(continuation.type, change > 0 ? continuation.pin : continuation.unpin);
  }
  return 0;
}

/// The `ForkJoinPool` of virtual threads. All null in a JDK that lacks one of the methods.
struct Scheduler {
  jobject pool;
  jmethodID signalWork;
};

static Scheduler findScheduler(JNIEnv& jni) noexcept {
  jclass thread = jni.FindClass("java/lang/VirtualThread");
  jfieldID field = thread == nullptr
                       ? nullptr
                       : jni.GetStaticFieldID(thread, "DEFAULT_SCHEDULER", "Ljava/util/concurrent/ForkJoinPool;");
  jobject pool = field == nullptr ? nullptr : jni.GetStaticObjectField(thread, field);
  jclass type = pool == nullptr ? nullptr : jni.FindClass("java/util/concurrent/ForkJoinPool");
  jmethodID signalWork = type == nullptr ? nullptr : jni.GetMethodID(type, "signalWork", "()V");
  if (signalWork != nullptr) return {jni.NewGlobalRef(pool), signalWork};
  jni.ExceptionClear();
  return {};
}

word wakeCarrier(word vm) noexcept {
  // Only one thread calls this at a time.
  static Scheduler scheduler;
  static bool wasSought;
  JNIEnv* jni = environmentOf(to<JavaVM*>(vm));
  if (jni == nullptr) return 0;
  if (!std::exchange(wasSought, true)) scheduler = findScheduler(*jni);
  if (scheduler.pool == nullptr) return 0;
  jni->CallVoidMethod(scheduler.pool, scheduler.signalWork);
  jni->ExceptionClear();
  return 1;
}

}  // namespace sunda::rt
