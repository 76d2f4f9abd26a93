// The few entries of JNI's tables that this library calls. The JNI specification fixes their places.
#pragma once

namespace sunda::rt {

/// JNI's `JNIEnv`.
struct JniEnvironment {
  void* const* functions;

  void* findClass(const char* name) { return call<void*>(6, name); }
  void clearException() { call<void>(17); }
  void* newGlobalReference(void* object) { return call<void*>(21, object); }
  void* findStaticMethod(void* type, const char* name, const char* signature) {
    return call<void*>(113, type, name, signature);
  }
  void callStaticVoidMethod(void* type, void* method) { call<void>(143, type, method, static_cast<void*>(nullptr)); }

 private:
  template <class Result, class... Arguments>
  Result call(int index, Arguments... arguments) {
    return reinterpret_cast<Result (*)(JniEnvironment*, Arguments...)>(functions[index])(this, arguments...);
  }
};

/// JNI's `JavaVM`.
struct JavaVm {
  struct Functions {
    void* unused[5];
    int (*detach)(JavaVm*);
    int (*getEnvironment)(JavaVm*, JniEnvironment**, int version);
    int (*attachAsDaemon)(JavaVm*, JniEnvironment**, void* arguments);
  };

  const Functions* functions;

  /// Returns null if this thread is not attached.
  JniEnvironment* environment() {
    constexpr int kVersion = 0x10008;
    JniEnvironment* found = nullptr;
    return functions->getEnvironment(this, &found, kVersion) == 0 ? found : nullptr;
  }

  bool attachAsDaemon() {
    JniEnvironment* made = nullptr;
    return functions->attachAsDaemon(this, &made, nullptr) == 0;
  }

  void detach() { functions->detach(this); }
};

}  // namespace sunda::rt
