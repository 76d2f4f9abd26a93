// What happens when JNI loads this library, and the native methods of Natives.java that are not calls.

#include "exports.hpp"
#include "jni_methods.hpp"
#include "system.hpp"

namespace sunda::rt {
namespace {

JavaVM* jvm;

word doNothing() noexcept { return 0; }

word doNothingAddress(JNIEnv* /*jni*/, jclass /*type*/) { return from(&doNothing); }

/// Any struct of more than two words comes back in the caller's memory, so one large enough serves for all.
void callForStruct(JNIEnv* jni, jclass /*type*/, word function, jlongArray result) {
  struct Words {
    jlong values[32];
  };
  const Words words = to<Words (*)()>(function)();
  jni->SetLongArrayRegion(result, 0, jni->GetArrayLength(result), words.values);
}

jobject newBuffer(JNIEnv* jni, jclass /*type*/, word address, jint bytes) {
  return jni->NewDirectByteBuffer(to<void*>(address), bytes);
}

/// What `Natives.text` made.
class Text {
 public:
  Text(JNIEnv* jni, jbyteArray array) : jni_(jni), array_(array), bytes_(jni->GetByteArrayElements(array, nullptr)) {}
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() {
    if (bytes_ != nullptr) jni_->ReleaseByteArrayElements(array_, bytes_, JNI_ABORT);
  }

  [[nodiscard]] const char* get() const { return bytes_ == nullptr ? "" : to<const char*>(from(bytes_)); }

 private:
  JNIEnv* jni_;
  jbyteArray array_;
  jbyte* bytes_;
};

/// With an empty symbol it returns the library's handle.
word load(JNIEnv* jni, jclass /*type*/, jbyteArray path, jbyteArray symbol) {
  const Text file(jni, path);
  const Text name(jni, symbol);
  if (jni->ExceptionCheck() == JNI_TRUE) return 0;
  void* library = openLibrary(file.get());
  void* found = library == nullptr || *name.get() == '\0' ? library : findInLibrary(library, name.get());
  const char* failure = found == nullptr ? loadingFailure() : nullptr;
  if (failure != nullptr) jni->ThrowNew(jni->FindClass("java/lang/UnsatisfiedLinkError"), failure);
  return from(found);
}

word findGlobal(JNIEnv* jni, jclass /*type*/, jbyteArray symbol) {
  return from(findGlobalSymbol(Text(jni, symbol).get()));
}

word findInAnyLibrary(JNIEnv* jni, jclass /*type*/, jbyteArray symbol) {
  return from(findInLoadedLibraries(Text(jni, symbol).get()));
}

word newGlobalReference(JNIEnv* jni, jclass /*type*/, jobject object) { return from(jni->NewGlobalRef(object)); }

jobject referentOf(JNIEnv* jni, jclass /*type*/, word reference) { return jni->NewLocalRef(to<jobject>(reference)); }

void deleteGlobalReference(JNIEnv* jni, jclass /*type*/, word reference) {
  jni->DeleteGlobalRef(to<jobject>(reference));
}

bool registerReferences(JNIEnv* jni, jclass type) {
  return registerMethod(jni, type, "newGlobalReference", "(Ljava/lang/Object;)J", &newGlobalReference) &&
         registerMethod(jni, type, "referentOf", "(J)Ljava/lang/Object;", &referentOf) &&
         registerMethod(jni, type, "deleteGlobalReference", "(J)V", &deleteGlobalReference);
}

/// Java leaves the name in a system property while it loads the library.
jclass findNatives(JNIEnv* jni) {
  jclass system = jni->FindClass("java/lang/System");
  jmethodID get = jni->GetStaticMethodID(system, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");
  auto* name = static_cast<jstring>(jni->CallStaticObjectMethod(system, get, jni->NewStringUTF("sunda:natives")));
  if (jni->ExceptionCheck() == JNI_TRUE || name == nullptr) return nullptr;
  const char* text = jni->GetStringUTFChars(name, nullptr);
  jclass type = jni->FindClass(text);
  jni->ReleaseStringUTFChars(name, text);
  return type;
}

}  // namespace

JavaVM* loadingJvm() noexcept { return jvm; }

}  // namespace sunda::rt

SUNDA_EXPORT jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  using namespace sunda::rt;
  jvm = vm;
  JNIEnv* jni = environmentOf(vm);
  jclass type = findNatives(jni);
  const bool isRegistered = type != nullptr && registerCalls(jni, type) && registerEntry(jni, type) &&
                            registerReferences(jni, type) &&
                            registerMethod(jni, type, "doNothingAddress", "()J", &doNothingAddress) &&
                            registerMethod(jni, type, "callForStruct", "(J[J)V", &callForStruct) &&
                            registerMethod(jni, type, "newBuffer", "(JI)Ljava/nio/ByteBuffer;", &newBuffer) &&
                            registerMethod(jni, type, "load", "([B[B)J", &load) &&
                            registerMethod(jni, type, "findGlobal", "([B)J", &findGlobal) &&
                            registerMethod(jni, type, "findInAnyLibrary", "([B)J", &findInAnyLibrary);
  return isRegistered ? JNI_VERSION_1_8 : JNI_ERR;
}
