// Says which Java call the process died in.
//
// Say that `document.save()` follows a null pointer in C++. The system's handler finds that the fault is none of those
// that the JVM has on purpose. It walks the C++ frames, and one of them is a binding's. The thread is still in native
// code, from where JNI may enter Java, and Crashes.java prints its stack. Then the fault goes on to whoever had it
// before, and the process ends as it would have.
//
// A critical call is different: the JVM takes its thread to be in Java, and JNI would break it. So its C++ frames are
// dropped, and its thunk appears to have caught an exception. The call that would fetch that makes the report instead.

#include "crashes.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

#include "exports.hpp"
#include "jni.hpp"

namespace sunda::rt {
namespace {

struct Binding {
  Extent extent;
  const Table* table;
  const Binding* next;
};

JavaVM* javaVm;
char reporter[256];
Extent jvm;
word stateOffset;  ///< Of a JvmState in HotSpot's record of a thread.
const Binding* bindings;
word crashedThread;
bool hasLeftCriticalCall;  ///< Only the crashed thread uses this.

const Binding* newestBinding() { return __atomic_load_n(&bindings, __ATOMIC_ACQUIRE); }

void announce(const char* cause) {
  printError("\nSunda: the process is dying of ");
  printError(cause);
  printError(" in C++.\n");
}

/// Finds the class as the method that made the call would, so that it is the one of that call's runtime.
void printJavaStack() {
  startReportClock();
  JNIEnv* jni = environmentOf(javaVm);
  if (jni == nullptr) {
    printError("The thread is C++'s own, and in no Java call.\n");
  } else if (isStackLow()) {
    printError("The thread has too little stack left to show its Java call.\n");
  } else {
    jclass type = jni->FindClass(reporter);
    jmethodID method = type == nullptr ? nullptr : jni->GetStaticMethodID(type, "report", "()V");
    if (method != nullptr) jni->CallStaticVoidMethod(type, method);
    jni->ExceptionClear();
  }
  stopReportClock();
}

/// From the table of fields that HotSpot exports for debuggers. Zero if it is not there.
word findStateOffset() {
  const auto exported = [](const char* name) {
    const void* symbol = findGlobalSymbol(name);
    return symbol == nullptr ? 0 : wordAt(from(symbol), 0);
  };
  const word stride = exported("gHotSpotVMStructEntryArrayStride");
  const word type = exported("gHotSpotVMStructEntryTypeNameOffset");
  const word field = exported("gHotSpotVMStructEntryFieldNameOffset");
  for (word entry = exported("gHotSpotVMStructs"); entry != 0 && ref<word>(entry + type) != 0; entry += stride) {
    if (std::strcmp(ref<const char*>(entry + type), "JavaThread") == 0 &&
        std::strcmp(ref<const char*>(entry + field), "_thread_state") == 0) {
      return ref<word>(entry + exported("gHotSpotVMStructEntryOffsetOffset"));
    }
  }
  return 0;
}

}  // namespace

void Findings::addFrame(word code) {
  isInJvm |= !hasBinding && jvm.has(code);
  hasBinding |= isInBinding(code);
}

void Findings::reachJava(word thread) {
  // The code may be that of some other just-in-time compiler, and the register anything.
  isComplete = readSafely(thread + stateOffset, &state, sizeof state);
}

bool isInBinding(word address) noexcept {
  const Binding* binding = newestBinding();
  while (binding != nullptr && !binding->extent.has(address)) binding = binding->next;
  return binding != nullptr;
}

bool isInJvm(word address) noexcept { return jvm.has(address); }

const Table& anyBindingsTable() noexcept { return *newestBinding()->table; }

bool claimCrash() noexcept {
  word nobody = 0;
  return __atomic_compare_exchange_n(&crashedThread, &nobody, threadId(), false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

void dropCrash() noexcept { __atomic_store_n(&crashedThread, 0, __ATOMIC_RELEASE); }

bool hasCrashedHere() noexcept { return __atomic_load_n(&crashedThread, __ATOMIC_ACQUIRE) == threadId(); }

void reportCrash(const Findings& findings, const char* cause) noexcept {
  if (findings.isLikelyABindings()) announce(cause);
  if (findings.state == JvmState::InNative || (findings.state == JvmState::Unknown && !isInCriticalCall()))
    printJavaStack();
}

void abandonCriticalCall(const char* cause) noexcept {
  announce(cause);
  hasLeftCriticalCall = true;
  criticalState()->isInside = 0;
}

word watchCrashes(word vm, word reporterName, word table) noexcept {
  auto* binding = static_cast<Binding*>(std::malloc(sizeof(Binding)));
  if (vm == 0 || binding == nullptr || isInBinding(table)) {
    std::free(binding);
    return 0;
  }
  *binding = {libraryAround(table), to<const Table*>(table), bindings};
  __atomic_store_n(&bindings, binding, __ATOMIC_RELEASE);
  if (javaVm == nullptr) {
    javaVm = to<JavaVM*>(vm);
    std::strncpy(reporter, to<const char*>(reporterName), sizeof reporter - 1);
    jvm = libraryAround(from(findGlobalSymbol("gHotSpotVMStructs")));
    stateOffset = findStateOffset();
    if (stateOffset != 0) installCrashHandlers();
  }
  return 0;
}

void finishCrash() noexcept {
  if (!hasCrashedHere() || !std::exchange(hasLeftCriticalCall, false)) return;
  printJavaStack();
  resumeCrash();
}

}  // namespace sunda::rt
