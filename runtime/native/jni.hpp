// The few entries of JNI's tables that this library calls. The JNI specification fixes their places.
#pragma once

#include <cstdint>

namespace sunda::rt {

/// JNI's `JNIEnv`.
struct JniEnvironment {
  void* const* functions;

  void* findClass(const char* name) { return call<void*>(6, name); }
  void clearException() { call<void>(17); }
  void* newGlobalReference(void* object) { return call<void*>(21, object); }
  void* findMethod(void* type, const char* name, const char* signature) {
    return call<void*>(33, type, name, signature);
  }
  void callVoidMethod(void* object, void* method) { call<void>(63, object, method, kNoArguments); }
  bool isInstanceOf(void* object, void* type) { return call<unsigned char>(32, object, type) != 0; }
  void* findStaticMethod(void* type, const char* name, const char* signature) {
    return call<void*>(113, type, name, signature);
  }
  void* callStaticObjectMethod(void* type, void* method) { return call<void*>(116, type, method, kNoArguments); }
  /// Each argument is a word, whose low bytes hold a narrower value.
  void callStaticVoidMethod(void* type, void* method, const std::int64_t* arguments = kNoArguments) {
    call<void>(143, type, method, arguments);
  }
  bool hasException() { return call<unsigned char>(228) != 0; }

 private:
  static constexpr const std::int64_t* kNoArguments = nullptr;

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
