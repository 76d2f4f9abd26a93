// The way into Java of the JNI back end. upcalls.cpp has checked and attached the thread.

#include "exports.hpp"
#include "jni_methods.hpp"
#include "system.hpp"

namespace sunda::rt {
namespace {

/// `Natives.enter`.
struct Entry {
  jclass type;
  jmethodID method;
  bool isChecked;
};

Entry entry;

word refuse(Frame* frame) noexcept {
  if (frame != nullptr) frame->outcome = from(Outcome::NoResult);
  return 0;
}

word enter(JNIEnv* jni, jclass type, word id, word method, Frame* frame) noexcept {
  // JNI takes time for each argument and for the check, so Java gets one address, and answers there.
  word words[] = {id, method, from(frame), 0};
  const jvalue argument{.j = from(&words[0])};
  jni->CallStaticVoidMethodA(type, entry.method, &argument);
  const bool hasAnswered = words[3] != 0;
  if ((hasAnswered && !entry.isChecked) || jni->ExceptionCheck() == JNI_FALSE) return words[0];
  // Java catches what a callback throws, so this is an error of the JVM's own.
  jni->ExceptionDescribe();
  return refuse(frame);
}

word enterLasting(word id, word method, Frame* frame) noexcept {
  JNIEnv* jni = environmentOf(loadingJvm());
  return jni == nullptr ? enterAfterDetaching(id, method, frame) : enter(jni, entry.type, id, method, frame);
}

word enterIfLoaded(word id, word method, Frame* frame) noexcept {
  JNIEnv* jni = environmentOf(loadingJvm());
  if (jni == nullptr) return enterAfterDetaching(id, method, frame);
  auto* type = static_cast<jclass>(jni->NewLocalRef(entry.type));
  if (type == nullptr) {
    printError("Sunda: a callback did not run, and gave C++ zero: its class loader has been unloaded.\n");
    return refuse(frame);
  }
  const word result = enter(jni, type, id, method, frame);
  jni->DeleteLocalRef(type);
  return result;
}

word openEntry(JNIEnv* jni, jclass type, jobject anchor) {
  entry.method = jni->GetStaticMethodID(type, "enter", "(J)V");
  entry.isChecked = jvmChecksJni();
  if (anchor == nullptr) {
    entry.type = static_cast<jclass>(jni->NewGlobalRef(type));
    return from(&enterLasting);
  }
  jni->NewGlobalRef(anchor);
  entry.type = static_cast<jclass>(jni->NewWeakGlobalRef(type));
  return from(&enterIfLoaded);
}

}  // namespace

bool registerEntry(JNIEnv* jni, jclass type) noexcept {
  return registerMethod(jni, type, "openEntry", "(Ljava/lang/Object;)J", &openEntry);
}

}  // namespace sunda::rt
