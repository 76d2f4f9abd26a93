// For `native` methods with @Raw, whose C++ uses JNI.
#pragma once

#include <jni.h>

#include "protocol/adapters.hpp"
#include "thunk.hpp"

namespace sunda {

inline JNIEnv* environmentOf(word call) {
  JavaVM* vm = to<JavaVM*>(ref<RawCall>(call).vm);
  void* environment = nullptr;
  if (vm == nullptr || vm->GetEnv(&environment, JNI_VERSION_1_6) != JNI_OK) {
    raise(Fault::Unsupported, "This JVM's launcher hides JNI, which a method with @Raw needs");
  }
  return static_cast<JNIEnv*>(environment);
}

/// Does until the end of the full expression what the JVM would for a JNI method: frees its references, and takes
/// the exception that it leaves.
class JniFrame {
 public:
  explicit JniFrame(word call) : call_(ref<RawCall>(call)), jni_(environmentOf(call)) {
    if (jni_->PushLocalFrame(16) != JNI_OK) {
      jni_->ExceptionClear();
      throw std::bad_alloc();
    }
  }
  JniFrame(const JniFrame&) = delete;
  JniFrame& operator=(const JniFrame&) = delete;
  ~JniFrame() {
    jthrowable thrown = jni_->ExceptionOccurred();
    jni_->ExceptionClear();
    call_.thrown = sunda::from(jni_->NewGlobalRef(thrown));
    jni_->PopLocalFrame(nullptr);
  }

  [[nodiscard]] JNIEnv* environment() const { return jni_; }

 private:
  RawCall& call_;
  JNIEnv* jni_;
};

template <class Reference>
Reference subjectOf(word call) {
  return to<Reference>(ref<RawCall>(call).subject);
}

/// A reference for Java to delete.
template <class Reference>
Reference rawResult(word call, Reference result) {
  JNIEnv* jni = environmentOf(call);
  return jni->ExceptionCheck() ? nullptr : static_cast<Reference>(jni->NewGlobalRef(result));
}

}  // namespace sunda
