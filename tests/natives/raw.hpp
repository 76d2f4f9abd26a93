#pragma once

inline jint lengthOf(JNIEnv* jni, jclass, jstring text) {
  if (text == nullptr) jni->ThrowNew(jni->FindClass("java/lang/IllegalStateException"), "there is no text");
  return text == nullptr ? 0 : jni->GetStringLength(text);
}

inline jobject second(jobject, jobject object) { return object; }
