#pragma once

#include <jni.h>

#include "sunda/thunk.hpp"

namespace sunda::rt {

/// Returns null if there is no JVM, or if this thread is not attached to it.
inline JNIEnv* environmentOf(JavaVM* vm) noexcept {
  void* found = nullptr;
  return vm != nullptr && vm->GetEnv(&found, JNI_VERSION_1_8) == JNI_OK ? static_cast<JNIEnv*>(found) : nullptr;
}

/// Whether it was started with `-Xcheck:jni`.
bool jvmChecksJni() noexcept;

/// The JVM that has loaded this library through JNI, or null.
JavaVM* loadingJvm() noexcept;

}  // namespace sunda::rt
