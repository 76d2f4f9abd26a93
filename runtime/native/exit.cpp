// The end of the process. Exit.java decides what is needed.

#include "exports.hpp"
#include "jni.hpp"

namespace sunda::rt {

// `java.lang.Shutdown` runs ten tasks in turn. The second runs the program's hooks, and the JDK uses the first three.
constexpr jint kFirstFreeTask = 3;
constexpr jint kLastTask = 9;

word runAfterHooks(word vm) noexcept {
  JNIEnv* jni = environmentOf(to<JavaVM*>(vm));
  if (jni == nullptr) return 0;
  jclass thread = jni->FindClass("java/lang/Thread");
  jmethodID current = jni->GetStaticMethodID(thread, "currentThread", "()Ljava/lang/Thread;");
  jobject task = jni->CallStaticObjectMethod(thread, current);
  jclass shutdown = jni->ExceptionCheck() == JNI_TRUE ? nullptr : jni->FindClass("java/lang/Shutdown");
  jmethodID add = shutdown == nullptr ? nullptr : jni->GetStaticMethodID(shutdown, "add", "(IZLjava/lang/Runnable;)V");
  for (jint place = kLastTask; add != nullptr && place >= kFirstFreeTask; --place) {
    jni->CallStaticVoidMethod(shutdown, add, place, JNI_TRUE, task);
    if (jni->ExceptionCheck() == JNI_FALSE) return 1;
    jni->ExceptionClear();
  }
  jni->ExceptionClear();
  return 0;
}

}  // namespace sunda::rt
