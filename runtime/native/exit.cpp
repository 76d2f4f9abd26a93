// The end of the process. Exit.java decides what is needed.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "exports.hpp"
#include "jni.hpp"

namespace sunda::rt {

// `java.lang.Shutdown` runs ten tasks in turn. The second runs the program's hooks, and the JDK uses the first three.
constexpr word kFirstFreeTask = 3;
constexpr word kLastTask = 9;

word runAfterHooks(word vm) noexcept {
  JniEnvironment* jni = vm == 0 ? nullptr : ref<JavaVm>(vm).environment();
  if (jni == nullptr) return 0;
  void* thread = jni->findClass("java/lang/Thread");
  void* current = jni->findStaticMethod(thread, "currentThread", "()Ljava/lang/Thread;");
  const word task = from(jni->callStaticObjectMethod(thread, current));
  void* shutdown = jni->hasException() ? nullptr : jni->findClass("java/lang/Shutdown");
  void* add = shutdown == nullptr ? nullptr : jni->findStaticMethod(shutdown, "add", "(IZLjava/lang/Runnable;)V");
  for (word place = kLastTask; add != nullptr && place >= kFirstFreeTask; --place) {
    const std::int64_t arguments[] = {place, from(true), task};
    jni->callStaticVoidMethod(shutdown, add, arguments);
    if (!jni->hasException()) return 1;
    jni->clearException();
  }
  jni->clearException();
  return 0;
}

word skipDestructors() noexcept {
  // Handlers run newest first. Unlike `fflush`, `fcloseall` does not wait for a thread that is reading a stream.
  const auto leave = [](int status, void*) {
    fcloseall();
    _exit(status);
  };
  return on_exit(leave, nullptr);
}

}  // namespace sunda::rt
