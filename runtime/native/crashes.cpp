// Says which Java call the process died in.
//
// Say that `document.save()` follows a null pointer in C++. The JVM sees the signal first, since it uses such faults
// for its own ends. It does not know this one, so the C++ frames are walked, and one of them is a binding's. The thread
// is still in native code, from where JNI may enter Java, and Crashes.java prints its stack. Then the signal goes on to
// whoever had it before, and the process ends as it would have.
//
// A critical call is different: the JVM takes its thread to be in Java, and JNI would break it. So its C++ frames are
// dropped, and its thunk appears to have caught an exception. The call that would fetch that makes the report instead.

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "exports.hpp"
#include "jni.hpp"
#include "signal_chain.hpp"

namespace sunda::rt {

#if defined(__x86_64__)

namespace {

/// The heap or a lock may be broken, so that the report never ends.
constexpr unsigned kReportSeconds = 10;

struct Signal {
  int number;
  const char* name;
  struct sigaction previous = {};
};

/// The addresses of one loaded library.
struct Extent {
  word start = 0;
  word end = 0;

  [[nodiscard]] bool has(word address) const { return address >= start && address < end; }
};

struct Binding {
  Extent extent;
  const Table* table;
  const Binding* next;
};

/// Where HotSpot takes a thread to be, by its own numbers.
enum class JvmState : int { Unknown = 0, InNative = 4, InJava = 8 };

/// What the C++ frames of the crashed thread show.
struct Walk : StackEnd {
  word preserved[6];
  bool hasBinding;
  bool isInJvm;     ///< The JVM's own code is further in than any binding's.
  bool isComplete;  ///< It reached Java, or the start of the thread. Code with no unwind table stops it.
  JvmState state;   ///< Known if it reached Java.
};

/// The first crash of the process. Only its thread uses this.
struct Crash {
  const Signal* signal;
  siginfo_t info;
  ucontext_t context;
  sigjmp_buf brokenStack;
  bool isWalking;
  bool hasLeftCriticalCall;
};

Signal signals[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
                    {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"}, {SIGABRT, "SIGABRT"}};
JavaVM* javaVm;
char reporter[256];
Extent jvm;
word stateOffset;           ///< Of a JvmState in HotSpot's record of a thread.
JvmSignalEntry offerToJvm;  ///< Null if libjsig puts this handler after the JVM's.
const Binding* bindings;
pthread_t crashedThread;
Crash crash;

Extent libraryAround(word address) {
  Extent found{address, 0};
  const auto search = [](dl_phdr_info* library, std::size_t, void* data) {
    Extent all{from(library->dlpi_addr), 0};
    for (int i = 0; i < library->dlpi_phnum; ++i) {
      const ElfW(Phdr) & segment = library->dlpi_phdr[i];
      if (segment.p_type == PT_LOAD) all.end = std::max(all.end, all.start + from(segment.p_vaddr + segment.p_memsz));
    }
    Extent& wanted = *static_cast<Extent*>(data);
    if (!all.has(wanted.start)) return 0;
    wanted = all;
    return 1;
  };
  dl_iterate_phdr(search, &found);
  return found;
}

bool isInLibrary(word address) { return libraryAround(address).has(address); }

const Binding* bindingAround(word address) {
  const Binding* binding = __atomic_load_n(&bindings, __ATOMIC_ACQUIRE);
  while (binding != nullptr && !binding->extent.has(address)) binding = binding->next;
  return binding;
}

void visitFunction(StackEnd* end, word function) {
  Walk& walk = *static_cast<Walk*>(end);
  walk.isInJvm |= !walk.hasBinding && jvm.has(function);
  walk.hasBinding |= bindingAround(function) != nullptr;
}

void unblock(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

/// The unwinder may fault on a broken stack, and the walk then ends where it is.
void walkFrames(Walk& walk, const siginfo_t& info, ucontext_t& context) {
  greg_t* registers = context.uc_mcontext.gregs;
  const greg_t counter = registers[REG_RIP];
  const greg_t stack = registers[REG_RSP];
  walk.registers = walk.preserved;
  walk.visit = visitFunction;
  unblock(SIGSEGV);
  crash.isWalking = true;
  if (sigsetjmp(crash.brokenStack, 0) == 0) {
    // After a call through a bad pointer, the walk starts from the caller.
    if (info.si_signo == SIGSEGV && from(info.si_addr) == counter) {
      registers[REG_RIP] = wordAt(stack, 0) - 1;
      registers[REG_RSP] += sizeof(word);
    }
    bindings->table->walkStack(&walk);
    if (walk.returnAddress == 0) {
      walk.isComplete = true;
    } else if (!isInLibrary(walk.returnAddress)) {
      walk.state = ref<JvmState>(walk.preserved[5] + stateOffset);  // Java's code has its thread in r15.
      walk.isComplete = true;
    }
  }
  crash.isWalking = false;
  registers[REG_RIP] = counter;
  registers[REG_RSP] = stack;
}

[[noreturn]] void dieNow() {
  static_cast<void>(std::signal(crash.signal->number, SIG_DFL));
  unblock(crash.signal->number);
  static_cast<void>(std::raise(crash.signal->number));
  _exit(EXIT_FAILURE);
}

void announce() {
  printError("\nSunda: the process is dying of ");
  printError(crash.signal->name);
  printError(" in C++.\n");
}

/// Finds the class as the method that made the call would, so that it is the one of that call's runtime.
void printJavaStack() {
  static_cast<void>(std::signal(SIGALRM, [](int) { dieNow(); }));
  alarm(kReportSeconds);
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
  alarm(0);
}

void leaveCriticalCall(const Walk& walk, ucontext_t& context) {
  constexpr int kPreserved[] = {REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15};
  crash.context = context;
  crash.context.uc_mcontext.fpregs = &crash.context.__fpregs_mem;
  crash.hasLeftCriticalCall = true;
  greg_t* registers = context.uc_mcontext.gregs;
  const word* next = walk.preserved;
  for (const int each : kPreserved) registers[each] = *next++;
  registers[REG_RIP] = walk.returnAddress;
  registers[REG_RSP] = walk.stackPointer;
  registers[REG_RAX] = kFailed;
  criticalState()->isInside = 0;
}

bool hasCrashedHere() { return pthread_equal(__atomic_load_n(&crashedThread, __ATOMIC_ACQUIRE), pthread_self()) != 0; }

/// Reports the crash if it is a binding's. Returns whether the thread is now on its way out of a critical call.
bool examine(const Signal& signal, const siginfo_t& info, ucontext_t& context, bool onlyIfCritical) {
  pthread_t nobody{};
  if (!__atomic_compare_exchange_n(&crashedThread, &nobody, pthread_self(), false, __ATOMIC_ACQ_REL,
                                   __ATOMIC_ACQUIRE)) {
    // The first thread to crash needs time for its report.
    if (!hasCrashedHere() && !onlyIfCritical) sleep(kReportSeconds);
    return false;
  }
  crash.signal = &signal;
  crash.info = info;
  Walk walk{};
  walkFrames(walk, info, context);
  if (walk.state == JvmState::InJava && walk.hasBinding && !walk.isInJvm) {
    announce();
    leaveCriticalCall(walk, context);
    return true;
  }
  const bool isLikely = walk.hasBinding || !walk.isComplete;
  // A thunk that ends in a jump leaves no frame, and then only Java can tell whether the call is a binding's.
  if (onlyIfCritical || walk.isInJvm || !(isLikely || walk.state == JvmState::InNative)) {
    __atomic_store_n(&crashedThread, pthread_t{}, __ATOMIC_RELEASE);
    return false;
  }
  if (isLikely) announce();
  if (walk.state == JvmState::InNative || (walk.state == JvmState::Unknown && !isInCriticalCall())) printJavaStack();
  return false;
}

bool isJvmsToo(int number) { return std::ranges::count(kJvmSignals, number) != 0; }

void handle(int number, siginfo_t* info, void* data) {
  if (hasCrashedHere() && crash.isWalking) siglongjmp(crash.brokenStack, 1);
  const Signal& signal = *std::ranges::find(signals, number, &Signal::number);
  ucontext_t& context = *static_cast<ucontext_t*>(data);
  const bool isOwn = info->si_code > 0 || info->si_pid == getpid();
  // The JVM would take a division in a critical call for one of Java's.
  const bool mayMislead = number == SIGFPE && bindingAround(context.uc_mcontext.gregs[REG_RIP]) != nullptr;
  if (isOwn && mayMislead && examine(signal, *info, context, /*onlyIfCritical=*/true)) return;
  if (isJvmsToo(number) && offerToJvm != nullptr && offerToJvm(number, info, data, 0) != 0) return;
  if (isOwn && examine(signal, *info, context, /*onlyIfCritical=*/false)) return;
  passOn(signal.previous, info, data);
}

/// Whether a handler is the JVM's, or that of another copy of this library. Any other may recover from a fault.
bool isKnown(const struct sigaction& action) {
  if (isChained(action)) return false;
  Dl_info library{};
  return jvm.has(from(action.sa_sigaction)) || (dladdr(to<void*>(from(action.sa_sigaction)), &library) != 0 &&
                                                std::strstr(library.dli_fname, "libsunda_rt") != nullptr);
}

/// From the table of fields that HotSpot exports for debuggers. Zero if it is not there.
word findStateOffset() {
  const auto exported = [](const char* name) {
    const void* symbol = dlsym(RTLD_DEFAULT, name);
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

void install() {
  const JvmSignalEntry entry = findJvmSignalEntry();
  stateOffset = findStateOffset();
  if (entry == nullptr || stateOffset == 0) return;
  jvm = libraryAround(from(entry));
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
  }
}

}  // namespace

word watchCrashes(word vm, word reporterName, word table) noexcept {
  auto* binding = static_cast<Binding*>(std::malloc(sizeof(Binding)));
  if (vm == 0 || binding == nullptr || bindingAround(table) != nullptr) {
    std::free(binding);
    return 0;
  }
  *binding = {libraryAround(table), to<const Table*>(table), bindings};
  __atomic_store_n(&bindings, binding, __ATOMIC_RELEASE);
  if (javaVm == nullptr) {
    javaVm = to<JavaVM*>(vm);
    std::strncpy(reporter, to<const char*>(reporterName), sizeof reporter - 1);
    install();
  }
  return 0;
}

void finishCrash() noexcept {
  if (!hasCrashedHere() || !std::exchange(crash.hasLeftCriticalCall, false)) return;
  printJavaStack();
  // Only the JVM's own report can follow: it never returns, but another handler might.
  if (crash.signal->number != SIGABRT) passOn(crash.signal->previous, &crash.info, &crash.context);
  dieNow();
}

#else

word watchCrashes(word /*vm*/, word /*reporterName*/, word /*table*/) noexcept { return 0; }

void finishCrash() noexcept {}

#endif

}  // namespace sunda::rt
