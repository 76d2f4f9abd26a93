// The native methods of Natives.java. A shaded jar may have renamed that class, so they are registered, not exported.
#pragma once

#include "jni.hpp"

namespace sunda::rt {

/// Like the functions below, it returns false if an exception waits.
template <class Function>
bool registerMethod(JNIEnv* jni, jclass type, const char* name, const char* descriptor, Function* function) noexcept {
  const JNINativeMethod method{const_cast<char*>(name), const_cast<char*>(descriptor), to<void*>(from(function))};
  return jni->RegisterNatives(type, &method, 1) == JNI_OK;
}

bool registerCalls(JNIEnv* jni, jclass type) noexcept;
bool registerEntry(JNIEnv* jni, jclass type) noexcept;

}  // namespace sunda::rt
