// Catches a crash as a signal. The JVM is offered each one first, since it uses such faults for its own ends.

#include "crashes.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "jni.hpp"
#include "linux/processor.hpp"
#include "linux/signal_chain.hpp"
#include "probe.hpp"

namespace sunda::rt {
namespace {

struct Signal {
  int number;
  const char* name;
  struct sigaction previous = {};
};

struct Walk : StackEnd {
  word preserved[kMostPreserved];
  Findings findings;
};

/// The first crash of the process. Only its thread uses this.
struct Crash {
  const Signal* signal;
  siginfo_t info;
  ucontext_t context;
  sigjmp_buf brokenStack;
  bool isWalking;
};

Signal signals[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
                    {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"}, {SIGABRT, "SIGABRT"}};
JvmSignalEntry offerToJvm;  ///< Null if libjsig puts this handler after the JVM's.
Crash crash;

void unblock(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

/// The unwinder may fault on a broken stack, and the walk then ends where it is.
void walkFrames(Walk& walk, const siginfo_t& info, ucontext_t& context) {
  const Position position = positionOf(context);
  walk.registerNumbers = kPreservedRegisters;
  walk.registers = walk.preserved;
  walk.visit = [](StackEnd* end, word function) { static_cast<Walk*>(end)->findings.addFrame(function); };
  unblock(SIGSEGV);
  crash.isWalking = true;
  if (sigsetjmp(crash.brokenStack, 0) == 0) {
    // After a call through a bad pointer, the walk starts from the caller.
    if ((info.si_signo == SIGSEGV || info.si_signo == SIGBUS) && from(info.si_addr) == position.counter)
      setPosition(context, positionOfCall(context));
    anyBindingsTable().walkStack(&walk);
    if (walk.returnAddress == 0) {
      walk.findings.isComplete = true;
    } else if (!isInLibrary(walk.returnAddress)) {
      walk.findings.reachJava(javaThreadIn(walk.preserved));
    }
  }
  crash.isWalking = false;
  setPosition(context, position);
}

[[noreturn]] void dieNow() {
  static_cast<void>(std::signal(crash.signal->number, SIG_DFL));
  unblock(crash.signal->number);
  static_cast<void>(std::raise(crash.signal->number));
  _exit(EXIT_FAILURE);
}

/// Reports the crash if it is a binding's. Returns whether the thread is now on its way out of a critical call.
bool examine(const Signal& signal, const siginfo_t& info, ucontext_t& context, bool onlyIfCritical) {
  if (!claimCrash()) {
    // The first thread to crash needs time for its report.
    if (!hasCrashedHere() && !onlyIfCritical) sleepSeconds(kReportSeconds);
    return false;
  }
  crash.signal = &signal;
  crash.info = info;
  Walk walk{};
  walkFrames(walk, info, context);
  if (walk.findings.isInCriticalCall()) {
    abandonCriticalCall(signal.name);
    copyContext(context, crash.context);
    setResult(context, walk.preserved, kFailed);
    setPosition(context, {walk.returnAddress, walk.stackPointer});
    return true;
  }
  if (onlyIfCritical || !walk.findings.mayBeABindings()) {
    dropCrash();
  } else {
    reportCrash(walk.findings, signal.name);
  }
  return false;
}

bool isJvmsToo(int number) { return std::ranges::count(kJvmSignals, number) != 0; }

void handle(int number, siginfo_t* info, void* data) {
  if (recoverFromProbe(*info, data)) return;
  if (hasCrashedHere() && crash.isWalking) siglongjmp(crash.brokenStack, 1);
  const Signal& signal = *std::ranges::find(signals, number, &Signal::number);
  ucontext_t& context = *static_cast<ucontext_t*>(data);
  const bool isOwn = info->si_code > 0 || info->si_pid == getpid();
  // The JVM would take a division in a critical call for one of Java's.
  const word counter = positionOf(context).counter;
  const bool mayMislead = number == SIGFPE && isInLibrary(counter) && !isInJvm(counter);
  if (isOwn && mayMislead && examine(signal, *info, context, /*onlyIfCritical=*/true)) return;
  if (isJvmsToo(number) && offerToJvm != nullptr && offerToJvm(number, info, data, 0) != 0) return;
  if (isOwn && examine(signal, *info, context, /*onlyIfCritical=*/false)) return;
  passOn(signal.previous, info, data);
}

/// Whether a handler is the JVM's, or that of another copy of this library. Any other may recover from a fault.
bool isKnown(const struct sigaction& action) {
  if (isChained(action)) return false;
  Dl_info library{};
  return isInJvm(from(action.sa_sigaction)) || (dladdr(to<void*>(from(action.sa_sigaction)), &library) != 0 &&
                                                std::strstr(library.dli_fname, "libsunda_rt") != nullptr);
}

}  // namespace

void installCrashHandlers() noexcept {
  const JvmSignalEntry entry = findJvmSignalEntry();
  if (entry == nullptr) return;
  if (!hasLibjsig()) offerToJvm = entry;
  // A JVM that checks JNI complains of any handler before its own.
  const bool mustLeaveJvms = offerToJvm != nullptr && jvmChecksJni();
  for (Signal& signal : signals) {
    if (mustLeaveJvms && isJvmsToo(signal.number)) continue;
    sigaction(signal.number, nullptr, &signal.previous);
    if (signal.number != SIGABRT && signal.previous.sa_handler != SIG_DFL && !isKnown(signal.previous)) continue;
    struct sigaction action = signal.previous;
    action.sa_sigaction = handle;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(signal.number, &action, nullptr);
    // Under libjsig, the next library to set a handler takes this one's place.
    areProbesHandled |= signal.number == SIGSEGV && offerToJvm != nullptr;
  }
}

void startReportClock() noexcept {
  static_cast<void>(std::signal(SIGALRM, [](int) { dieNow(); }));
  alarm(kReportSeconds);
}

void stopReportClock() noexcept { alarm(0); }

void resumeCrash() noexcept {
  // Only the JVM's own report can follow: it never returns, but another handler might.
  if (crash.signal->number != SIGABRT) passOn(crash.signal->previous, &crash.info, &crash.context);
  dieNow();
}

}  // namespace sunda::rt
