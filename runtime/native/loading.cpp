// Loads a binding's library and its dependencies.

#include <dlfcn.h>

#include <cfenv>

#include "exports.hpp"
#include "jni.hpp"
#include "signal_chain.hpp"

namespace sunda::rt {

void* openLibrary(const char* path) noexcept {
  const SignalWatch watch;
  // A library that was built with -ffast-math turns off small numbers for the thread, and so for Java's arithmetic.
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  // If the loader put off a symbol until its first call, a missing one would end the process then.
  void* library = dlopen(path, RTLD_NOW);
  std::fesetenv(&arithmetic);
  if (library == nullptr) return nullptr;
  watch.finish();
  // The function under `System.load` restores the JVM's stack guards, if the library has made the stacks executable.
  if (void* jvmsOwn = dlsym(RTLD_DEFAULT, "JVM_LoadLibrary")) {
    to<void* (*)(const char*, jboolean)>(from(jvmsOwn))(path, /*throws=*/JNI_FALSE);
  }
  return library;
}

}  // namespace sunda::rt
