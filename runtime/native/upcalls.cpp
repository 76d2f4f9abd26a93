// The way into Java, and the checks before it.

#include <pthread.h>

#include <utility>

#include "sunda/critical.hpp"
#include "sunda/peer.hpp"
#include "sunda/services.hpp"

namespace sunda {

/// Defined in function_pointers.cpp.
SUNDA_HIDDEN word addressOfGuard() noexcept;

/// JNI's `JavaVM`, as far as it is needed here.
struct JavaVm {
  struct Functions {
    void* unused[5];
    int (*detach)(JavaVm*);
    int (*getEnvironment)(JavaVm*, void**, int version);
    int (*attachAsDaemon)(JavaVm*, void**, void* arguments);
  };
  static constexpr int kVersion = 0x10008;

  const Functions* functions;
};

/// Made by Bridge.java, and shared by every library in the JVM.
struct Bridge {
  word (*enter)(word id, word method, Frame* frame);
  word isOpen;  ///< Zero once the JVM is shutting down.
  JavaVm* vm;
  word visitors;    ///< How many threads that Java did not start are in it now.
  word visitorKey;  ///< One more than the key that marks such a thread, and detaches it when it ends.
};

/// What `method` can be besides an index. Bridge.java has the same numbers.
constexpr word kRelease = -1;
constexpr word kOverflow = -2;
constexpr word kCannotUnwind = word{1} << 32;

/// With less stack than this, the JVM would die on entry in place of throwing.
constexpr word kStackMargin = word{192} * 1024;

static Bridge* bridge = nullptr;

struct ThreadState {
  word stackEnd;  ///< Zero until it is needed.
  bool isJavas;
  bool isCritical;
  bool wasRefused;  ///< A callback was tried in the critical call.
  int visits;       ///< Nested calls into Java, of a thread that is not Java's.
};

static thread_local ThreadState thisThread;

static word findStackEnd() noexcept {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return -1;
  void* end = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &end, &size);
  pthread_attr_destroy(&attributes);
  return from(end);
}

word isStackLow() noexcept {
  word& end = thisThread.stackEnd;
  if (end == 0) end = findStackEnd();
  const word left = from(__builtin_frame_address(0)) - end;
  return left >= 0 && left < kStackMargin ? 1 : 0;
}

void beginCritical() noexcept { thisThread.isCritical = true; }

bool endCritical() noexcept {
  thisThread.isCritical = false;
  return std::exchange(thisThread.wasRefused, false);
}

void raiseCriticalCallback() {
  raise(Fault::IllegalState, "A critical function called back into Java. Remove its `critical` from sunda.toml.");
}

/// Whether every check would pass, as it does for nearly every callback. This finds the thread's state only once.
static bool needsNoChecks() noexcept {
  const ThreadState& thread = thisThread;
  const bool hasStack = thread.stackEnd != 0 && from(__builtin_frame_address(0)) - thread.stackEnd >= kStackMargin;
  // Only a thread that has been admitted before is known to be Java's.
  return thread.isJavas && thread.visits == 0 && !thread.isCritical && hasStack &&
         __atomic_load_n(&bridge->isOpen, __ATOMIC_RELAXED) != 0;
}

static bool isRefused() noexcept { return thisThread.wasRefused = thisThread.isCritical; }

static void endVisit() noexcept { __atomic_sub_fetch(&bridge->visitors, 1, __ATOMIC_SEQ_CST); }

/// The count comes first, so that the shutdown hook either sees it or has closed the gate.
static bool beginVisit() noexcept {
  if (__atomic_load_n(&bridge->isOpen, __ATOMIC_RELAXED) == 0) return false;
  __atomic_add_fetch(&bridge->visitors, 1, __ATOMIC_SEQ_CST);
  if (__atomic_load_n(&bridge->isOpen, __ATOMIC_SEQ_CST) != 0) return true;
  endVisit();
  return false;
}

/// Left to itself the JVM detaches a thread even after it has exited, which never returns.
static void detach(void*) {
  if (!beginVisit()) return;
  bridge->vm->functions->detach(bridge->vm);
  endVisit();
}

static bool isAttached() noexcept {
  void* environment = nullptr;
  return bridge->vm->functions->getEnvironment(bridge->vm, &environment, JavaVm::kVersion) == 0;
}

static bool attach() noexcept {
  if (bridge->vm == nullptr || isAttached()) return true;
  void* environment = nullptr;
  if (bridge->vm->functions->attachAsDaemon(bridge->vm, &environment, nullptr) != 0) return false;
  if (bridge->visitorKey != 0) pthread_setspecific(bridge->visitorKey - 1, bridge);
  return true;
}

/// The main thread is Java's until `main` returns, and a library may attach and detach its own, so JNI is asked anew
/// once the gate has closed.
static bool isJavasThread() noexcept {
  if (thisThread.isJavas && __atomic_load_n(&bridge->isOpen, __ATOMIC_RELAXED) != 0) return true;
  if (bridge->vm == nullptr) return false;
  const bool isVisitor = bridge->visitorKey != 0 && pthread_getspecific(bridge->visitorKey - 1) != nullptr;
  return thisThread.isJavas = !isVisitor && isAttached();
}

word connect(word address) noexcept {
  auto* shared = to<Bridge*>(address);
  pthread_key_t key = 0;
  if (__atomic_load_n(&shared->visitorKey, __ATOMIC_ACQUIRE) == 0 && pthread_key_create(&key, detach) == 0) {
    if (!__sync_bool_compare_and_swap(&shared->visitorKey, 0, word{key} + 1)) pthread_key_delete(key);
  }
  __atomic_store_n(&bridge, shared, __ATOMIC_RELEASE);
  return addressOfGuard();
}

/// Returns whether this thread may now enter Java. Java's own always may, so that shutdown hooks have callbacks.
static bool admit() noexcept {
  if (__atomic_load_n(&bridge, __ATOMIC_ACQUIRE) == nullptr) return false;
  if (thisThread.visits == 0) {
    if (isJavasThread()) return true;
    if (!beginVisit()) return false;
    if (!attach()) {
      endVisit();
      return false;
    }
  }
  ++thisThread.visits;
  return true;
}

extern "C" SUNDA_HIDDEN void sunda_leave() noexcept {
  if (thisThread.visits == 0) return;
  if (--thisThread.visits == 0) endVisit();
}

static word enter(word id, word method, Frame* frame) noexcept {
  if (!admit()) return 0;
  const word value = bridge->enter(id, method, frame);
  sunda_leave();
  return value;
}

/// For a thread with too little stack to say anything to Java itself.
template <word Method>
static void enterOnNewThread(word id, int (*finish)(pthread_t)) noexcept {
  const auto run = [](void* argument) { return to<void*>(enter(from(argument), Method, nullptr)); };
  pthread_t thread{};
  if (pthread_create(&thread, nullptr, run, to<void*>(id)) == 0) finish(thread);
}

static void deferOverflow() noexcept {
  if (__atomic_load_n(&bridge, __ATOMIC_ACQUIRE) == nullptr) return;
  const bool isInCall = thisThread.visits != 0 || isJavasThread();
  enterOnNewThread<kOverflow>(isInCall ? from(pthread_self()) : 0,
                              [](pthread_t thread) { return pthread_join(thread, nullptr); });
}

/// The checks for a C function pointer. Returns 0 to refuse, 1 if `sunda_leave` must follow the call, and 2 if not.
extern "C" SUNDA_HIDDEN int sunda_admit() noexcept {
  if (needsNoChecks()) return 2;
  if (isRefused()) return 0;
  if (isStackLow() == 0) return admit() ? 1 : 0;
  deferOverflow();
  return 0;
}

unsigned& bypassedFamily() noexcept {
  static thread_local unsigned family = 0;
  return family;
}

/// Raises the cause, if there is one and C++ can unwind.
static bool mayCallBack(bool canUnwind) {
  if (isRefused()) {
    if (canUnwind) raiseCriticalCallback();
    return false;
  }
  if (isStackLow() != 0) {
    if (canUnwind) raise(Fault::StackOverflow, "Calls between Java and C++ are nested too deeply.");
    deferOverflow();
    return false;
  }
  return true;
}

word upcall(word id, word method, bool canUnwind, void* result, const word* arguments) {
  const bool isDirect = needsNoChecks();
  if (!isDirect && !mayCallBack(canUnwind)) return 0;
  Frame frame;  // The message is written only with an exception.
  frame.arguments = arguments;
  frame.result = result;
  frame.thrown = 0;
  const word value = (isDirect ? bridge->enter : enter)(id, canUnwind ? method : method | kCannotUnwind, &frame);
  if (frame.thrown != 0) raiseJava(frame.thrown, frame.message);
  return value;
}

void release(word id) noexcept {
  if (isStackLow() == 0 && !thisThread.isCritical) {
    enter(id, kRelease, nullptr);
  } else {
    // It may run destructors that need a lock of this thread's, so this does not wait.
    enterOnNewThread<kRelease>(id, pthread_detach);
  }
}

}  // namespace sunda
