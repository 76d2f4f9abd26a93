// The way into Java, and the checks before it.
//
// Say that a library's own thread calls a Java lambda. `upcall` finds that the thread is in no critical call and has
// stack left. `admit` sees that it is a foreign thread, one that Java did not start, so it counts it in and attaches it
// to the JVM. Java's `enter` runs the lambda, and `leave` counts the thread out. After the last shutdown hook,
// Java closes the bridge and waits for that count to reach zero. Later callbacks do not run, and the first says so.

#include "exports.hpp"
#include "jni.hpp"
#include "system.hpp"

namespace sunda::rt {

struct Bridge {
  word (*enter)(word id, word method, Frame* frame);  ///< Null until Java opens the bridge.
  bool isOpen;                                        ///< False again once the JVM is shutting down.
  JavaVM* vm;                                         ///< Null if the launcher has hidden it.
  word foreignThreads;                                ///< How many of them are in Java now.
};

static Bridge bridge;

struct ThreadState {
  word stackEnd;
  word stackFloor;  ///< The lowest address from which Java may be entered. Zero until it is needed.
  CriticalState critical;
  bool isJavas;
  int foreignDepth;  ///< Nested calls into Java, of a foreign thread.
  Errors saved;
};

static thread_local ThreadState thisThread;
static bool isErrnoKept;

word restoreErrors() noexcept {
  if (!__atomic_load_n(&isErrnoKept, __ATOMIC_RELAXED)) __atomic_store_n(&isErrnoKept, true, __ATOMIC_RELAXED);
  Errors& saved = thisThread.saved;
  setErrors(saved);
  return from(&saved);
}

/// Returns this thread's state, with `errno` saved for a callback that asks for it.
static ThreadState& stateForCallback() noexcept {
  ThreadState& thread = thisThread;
  if (__atomic_load_n(&isErrnoKept, __ATOMIC_RELAXED)) saveErrors(from(&thread.saved));
  return thread;
}

/// With less stack than this, the JVM would die on entry in place of throwing. It rounds each of its four zones at the
/// end of a stack up to whole pages.
static word stackMargin() noexcept { return (word{176} * 1024) + (4 * pageBytes()); }

bool isStackLow() noexcept {
  ThreadState& thread = thisThread;
  if (thread.stackFloor == 0) {
    thread.stackEnd = findStackEnd();
    thread.stackFloor = thread.stackEnd + stackMargin();
  }
  const word here = from(__builtin_frame_address(0));
  return here >= thread.stackEnd && here < thread.stackFloor;
}

CriticalState* criticalState() noexcept { return &thisThread.critical; }

bool isInCriticalCall() noexcept { return thisThread.critical.isInside != 0; }

static bool isOpen() noexcept { return __atomic_load_n(&bridge.isOpen, __ATOMIC_RELAXED); }

static auto wayIn() noexcept { return __atomic_load_n(&bridge.enter, __ATOMIC_ACQUIRE); }

static bool wasOpened() noexcept { return wayIn() != nullptr; }

/// Whether every check would pass, as it does for nearly every callback.
static bool needsNoChecks(const ThreadState& thread) noexcept {
  const bool hasStack = thread.stackFloor != 0 && from(__builtin_frame_address(0)) >= thread.stackFloor;
  // Only a thread that has been admitted before is known to be Java's.
  return thread.isJavas && thread.foreignDepth == 0 && thread.critical.isInside == 0 && hasStack && isOpen();
}

static bool isRefused() noexcept {
  thisThread.critical.wasRefused = thisThread.critical.isInside;
  return isInCriticalCall();
}

static void countOut() noexcept { __atomic_sub_fetch(&bridge.foreignThreads, 1, __ATOMIC_SEQ_CST); }

/// The count comes first, so that `closeBridge` either sees it or has closed the bridge.
static bool countIn() noexcept {
  if (!isOpen()) return false;
  __atomic_add_fetch(&bridge.foreignThreads, 1, __ATOMIC_SEQ_CST);
  if (__atomic_load_n(&bridge.isOpen, __ATOMIC_SEQ_CST)) return true;
  countOut();
  return false;
}

/// Left to itself the JVM detaches a thread even after it has exited, which never returns.
static void detach() {
  if (areOtherThreadsKilled() || !countIn()) return;
  bridge.vm->DetachCurrentThread();
  countOut();
}

static bool attach() noexcept {
  if (bridge.vm == nullptr || environmentOf(bridge.vm) != nullptr) return true;
  void* jni = nullptr;
  if (bridge.vm->AttachCurrentThreadAsDaemon(&jni, nullptr) != JNI_OK) return false;
  markThread();
  return true;
}

/// A thread stops being Java's before its thread-locals are destroyed, and a library may attach and detach its own.
static bool isJavasThread() noexcept {
  if (bridge.vm == nullptr) return false;
  return thisThread.isJavas = !isThreadMarked() && environmentOf(bridge.vm) != nullptr;
}

word openBridge(word enter, word vm) noexcept {
  bridge.vm = vm != 0 ? to<JavaVM*>(vm) : loadingJvm();
  prepareThreadEnds(detach);
  __atomic_store_n(&bridge.isOpen, true, __ATOMIC_RELAXED);
  __atomic_store_n(&bridge.enter, to<decltype(bridge.enter)>(enter), __ATOMIC_RELEASE);
  return 0;
}

word closeBridge() noexcept {
  __atomic_store_n(&bridge.isOpen, false, __ATOMIC_SEQ_CST);
  return __atomic_load_n(&bridge.foreignThreads, __ATOMIC_SEQ_CST);
}

/// Returns whether this thread may now enter Java. Java's own always may.
static bool admit() noexcept {
  if (!wasOpened() || areOtherThreadsKilled()) return false;
  if (thisThread.foreignDepth == 0) {
    if (isJavasThread()) return true;
    if (!countIn()) return false;
    if (!attach()) {
      countOut();
      return false;
    }
  }
  ++thisThread.foreignDepth;
  return true;
}

static void leave() noexcept {
  if (thisThread.foreignDepth == 0) return;
  if (--thisThread.foreignDepth == 0) countOut();
}

/// Java cannot be told, so standard error is. A thread that calls in a loop would fill it, so it is told once.
static void reportTurnedAway() noexcept {
  static bool wasReported;
  if (__atomic_exchange_n(&wasReported, true, __ATOMIC_RELAXED)) return;
  printError(isOpen() && !areOtherThreadsKilled()
                 ? "Sunda: a callback did not run, and gave C++ zero: the JVM would not attach its thread.\n"
                 : "Sunda: a callback did not run, and gave C++ zero: the JVM has shut down. Stop what calls it "
                   "in a shutdown hook.\n");
}

static word enter(word id, word method, Frame* frame) noexcept {
  if (admit()) {
    const word value = wayIn()(id, method, frame);
    leave();
    return value;
  }
  if (method != kRelease) reportTurnedAway();
  if (frame != nullptr) frame->outcome = from(Outcome::NoResult);
  return 0;
}

word enterAfterDetaching(word id, word method, Frame* frame) noexcept { return enter(id, method, frame); }

/// For a thread with too little stack to say anything to Java itself.
template <word Method>
static void enterOnNewThread(word id, Wait wait) noexcept {
  const auto run = [](void* argument) { return to<void*>(enter(from(argument), Method, nullptr)); };
  if (!areOtherThreadsKilled()) runOnNewThread(run, to<void*>(id), wait);
}

static void deferOverflow() noexcept {
  if (!wasOpened()) return;
  const bool isInCall = thisThread.foreignDepth != 0 || isJavasThread();
  enterOnNewThread<kOverflow>(isInCall ? threadId() : 0, Wait::Yes);
}

/// Gives the cause to C++ if that can unwind, and else leaves an overflow for Java.
static bool mayCallBack(Frame& frame) noexcept {
  if (isRefused()) {
    frame.outcome = from(frame.canUnwind != 0 ? Outcome::InCriticalCall : Outcome::NoResult);
    return false;
  }
  if (!isStackLow()) return true;
  frame.outcome = from(frame.canUnwind != 0 ? Outcome::OutOfStack : Outcome::NoResult);
  if (frame.canUnwind == 0) deferOverflow();
  return false;
}

word upcall(word id, word method, Frame* frame) noexcept {
  if (method == kUncaught) return enter(id, method, nullptr);  // The callback that threw has passed the checks.
  if (needsNoChecks(stateForCallback())) return wayIn()(id, method, frame);
  return mayCallBack(*frame) ? enter(id, method, frame) : 0;
}

void release(word id) noexcept {
  if (!isStackLow() && !isInCriticalCall()) {
    enter(id, kRelease, nullptr);
  } else {
    // It may run destructors that need a lock of this thread's, so this does not wait.
    enterOnNewThread<kRelease>(id, Wait::No);
  }
}

}  // namespace sunda::rt
