// Catches a crash as a structured exception, or as the C library's SIGABRT.
//
// The JVM ends the process as soon as an exception reaches a Java frame, so only a vectored handler comes in time. That
// sees each exception before any `__except` block does. So it leaves alone those that such a block may recover from.

#include "crashes.hpp"

#include <windows.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iterator>

#include "probe.hpp"
#include "x86_64/load.hpp"

namespace sunda::rt {
namespace {

struct Cause {
  DWORD code;
  const char* name;
};

constexpr Cause kCauses[] = {{EXCEPTION_ACCESS_VIOLATION, "EXCEPTION_ACCESS_VIOLATION"},
                             {EXCEPTION_IN_PAGE_ERROR, "EXCEPTION_IN_PAGE_ERROR"},
                             {EXCEPTION_INT_DIVIDE_BY_ZERO, "EXCEPTION_INT_DIVIDE_BY_ZERO"},
                             {EXCEPTION_INT_OVERFLOW, "EXCEPTION_INT_OVERFLOW"},
                             {EXCEPTION_ILLEGAL_INSTRUCTION, "EXCEPTION_ILLEGAL_INSTRUCTION"},
                             {EXCEPTION_PRIV_INSTRUCTION, "EXCEPTION_PRIV_INSTRUCTION"},
                             {EXCEPTION_BREAKPOINT, "EXCEPTION_BREAKPOINT"}};

/// What an abort ends with, if its report hangs.
constexpr UINT kAbortStatus = 3;

/// The first crash of the process. Only its thread uses this.
struct Crash {
  EXCEPTION_RECORD record;  ///< Its code is zero for an abort.
  CONTEXT context;
  word javaCode;  ///< Where the abandoned critical call returns to.
};

Crash crash;
HANDLE reportEnded;
void (*previousOnAbort)(int);
LPTOP_LEVEL_EXCEPTION_FILTER previousOnUnhandled;
/// Their `__except` blocks are also around the whole of each thread, and those only end the process.
Extent threadStarters[2];

/// Whether a function's data is a table of `__try` blocks, in which one with an `__except` is around the instruction.
bool isInTryExcept(word data, const Extent& library, word counter) {
  constexpr word kMostBlocks = 255;
  const auto& table = ref<const SCOPE_TABLE_AMD64>(data);
  const word count = table.Count;
  if (count > kMostBlocks || !library.has(from(table.ScopeRecord + count) - 1)) return false;
  return std::any_of(table.ScopeRecord, table.ScopeRecord + count, [&](const auto& block) {
    return block.JumpTarget != 0 && library.has(library.start + block.JumpTarget) &&
           library.has(library.start + block.EndAddress) &&
           Extent{library.start + block.BeginAddress, library.start + block.EndAddress}.has(counter);
  });
}

/// Unwinds a copy of a context to where its C++ frames end.
class Walk {
 public:
  Walk(const CONTEXT& start, bool isAfterBadCall) : context_(start) {
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    stack_ = {from(start.Rsp), from(high)};
    if (isAfterBadCall && !leaveLeaf()) return;
    for (bool isFirst = !isAfterBadCall; step(isFirst);) isFirst = false;
  }

  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] bool mayRecover() const { return mayRecover_; }
  /// As Java's code would be after the thunk had returned that.
  [[nodiscard]] CONTEXT returning(word result) const {
    CONTEXT context = context_;
    context.Rax = result;
    return context;
  }

 private:
  /// Returns whether there is another frame.
  bool step(bool isFirst) {
    const word counter = from(context_.Rip);
    findings_.isComplete = counter == 0;
    if (counter == 0) return false;
    const Extent library = libraryAround(counter);
    if (!library.has(counter)) {
      findings_.reachJava(from(context_.R15));
      mayRecover_ |= hasStartersBlock_;
      return false;
    }
    findings_.addFrame(counter);
    mayRecover_ |= hasStartersBlock_ && isInBinding(counter);
    DWORD64 base = 0;
    RUNTIME_FUNCTION* function = RtlLookupFunctionEntry(counter, &base, nullptr);
    // Only a function that calls nothing may have no entry.
    if (function == nullptr) return isFirst && leaveLeaf();
    return unwind(*function, library);
  }

  bool leaveLeaf() {
    if (!stack_.has(from(context_.Rsp))) return false;
    context_.Rip = wordAt(from(context_.Rsp), 0);
    context_.Rsp += sizeof(word);
    return true;
  }

  bool unwind(RUNTIME_FUNCTION& function, const Extent& library) {
    const word counter = from(context_.Rip);
    const DWORD64 stackBefore = context_.Rsp;
    if (!isFrameOnStack(function, library)) return false;
    void* data = nullptr;
    DWORD64 frame = 0;
    const auto handler =
        RtlVirtualUnwind(UNW_FLAG_EHANDLER, library.start, counter, &function, &context_, &data, &frame, nullptr);
    if (handler != nullptr && isInTryExcept(from(data), library, counter)) {
      const bool isStarters = std::ranges::count(threadStarters, library.start, &Extent::start) != 0;
      (isStarters ? hasStartersBlock_ : mayRecover_) = true;
    }
    return context_.Rsp > stackBefore;
  }

  /// The unwinder would fault on a frame pointer that has been overwritten.
  [[nodiscard]] bool isFrameOnStack(const RUNTIME_FUNCTION& function, const Extent& library) const {
    // The second byte of the unwind data is the prologue's length, and the fourth names the frame pointer, if any.
    const auto* data = to<const unsigned char*>(library.start + function.UnwindData);
    const bool isInPrologue = from(context_.Rip) - library.start - function.BeginAddress < data[1];
    const int number = data[3] & 0x0F;
    const word frame = number == 0 || isInPrologue ? from(context_.Rsp) : wordAt(from(&context_.Rax), number);
    return stack_.has(from(context_.Rsp)) && stack_.has(frame);
  }

  CONTEXT context_;
  Extent stack_;
  Findings findings_{};
  bool hasStartersBlock_ = false;
  bool mayRecover_ = false;
};

/// Reports the crash if it is a binding's. Returns whether `context` now leads out of a critical call.
[[gnu::noinline]] bool examine(const EXCEPTION_RECORD& record, CONTEXT& context, const char* cause, bool isBadCall) {
  const Walk walk(context, isBadCall);
  if ((walk.mayRecover() && record.ExceptionCode != 0) || !walk.findings().mayBeABindings()) return false;
  if (!claimCrash()) {
    // The first thread to crash needs time for its report.
    if (!hasCrashedHere()) sleepSeconds(kReportSeconds);
    return false;
  }
  crash.record = record;
  crash.context = context;
  if (!walk.findings().isInCriticalCall()) {
    reportCrash(walk.findings(), cause);
    return false;
  }
  abandonCriticalCall(cause);
  context = walk.returning(kFailed);
  crash.javaCode = from(context.Rip);
  return true;
}

LONG onException(EXCEPTION_POINTERS* fault) {
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  const Cause* cause = std::ranges::find(kCauses, record.ExceptionCode, &Cause::code);
  if (cause == std::end(kCauses)) return EXCEPTION_CONTINUE_SEARCH;
  const word counter = from(fault->ContextRecord->Rip);
  const bool isBadCall = cause->code == EXCEPTION_ACCESS_VIOLATION && from(record.ExceptionInformation[1]) == counter;
  // The faults that the JVM has on purpose are in Java's code or in its own.
  if (!isBadCall && (isInJvm(counter) || !isInLibrary(counter))) return EXCEPTION_CONTINUE_SEARCH;
  return examine(record, *fault->ContextRecord, cause->name, isBadCall) ? EXCEPTION_CONTINUE_EXECUTION
                                                                        : EXCEPTION_CONTINUE_SEARCH;
}

LONG onBadProbe(EXCEPTION_POINTERS* fault) {
  const DWORD code = fault->ExceptionRecord->ExceptionCode;
  const bool isBadLoad =
      code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_IN_PAGE_ERROR || code == EXCEPTION_GUARD_PAGE;
  if (!isBadLoad || from(fault->ContextRecord->R11) != kProbeMark) return EXCEPTION_CONTINUE_SEARCH;
  fault->ContextRecord->Rip += kMarkedLoadBytes;
  return EXCEPTION_CONTINUE_EXECUTION;
}

/// Does what the signal would have done without `onAbort`.
void passOnAbort() {
  if (previousOnAbort == SIG_DFL) {
    static_cast<void>(std::signal(SIGABRT, SIG_DFL));
    std::abort();
  }
  if (previousOnAbort != SIG_IGN && previousOnAbort != SIG_ERR) previousOnAbort(SIGABRT);
}

/// When this returns, `abort` goes on.
void onAbort(int /*signal*/) {
  // The C library takes a handler away as it calls it, and a second thread must wait for the first one's report.
  static_cast<void>(std::signal(SIGABRT, onAbort));
  CONTEXT context;
  RtlCaptureContext(&context);
  if (examine({}, context, "SIGABRT", /*isBadCall=*/false)) RtlRestoreContext(&context, nullptr);
  passOnAbort();
}

/// A C++ exception that nothing catches must go back to its `throw`, which then calls `std::terminate`. The start-up
/// code of a MinGW program sees to that, but `java.exe` is none, and the process would end without a word.
LONG onUnhandled(EXCEPTION_POINTERS* fault) {
  constexpr DWORD kGccThrow = 0x20474343;
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  if (record.ExceptionCode == kGccThrow && (record.ExceptionFlags & EXCEPTION_NONCONTINUABLE) == 0)
    return EXCEPTION_CONTINUE_EXECUTION;
  return previousOnUnhandled == nullptr ? EXCEPTION_CONTINUE_SEARCH : previousOnUnhandled(fault);
}

[[noreturn]] void dieNow() {
  TerminateProcess(GetCurrentProcess(), crash.record.ExceptionCode != 0 ? crash.record.ExceptionCode : kAbortStatus);
  std::_Exit(EXIT_FAILURE);
}

/// Calls the handler that the JVM has for all of Java's code, which writes its own report.
void passToJvm() {
  DISPATCHER_CONTEXT dispatch{};
  CONTEXT unwound;
  RtlCaptureContext(&unwound);
  dispatch.ControlPc = crash.javaCode;
  dispatch.ContextRecord = &crash.context;
  dispatch.FunctionEntry = RtlLookupFunctionEntry(dispatch.ControlPc, &dispatch.ImageBase, nullptr);
  if (dispatch.FunctionEntry == nullptr) return;
  dispatch.LanguageHandler =
      RtlVirtualUnwind(UNW_FLAG_EHANDLER, dispatch.ImageBase, dispatch.ControlPc, dispatch.FunctionEntry, &unwound,
                       &dispatch.HandlerData, &dispatch.EstablisherFrame, nullptr);
  if (dispatch.LanguageHandler == nullptr) return;
  dispatch.LanguageHandler(&crash.record, to<void*>(from(dispatch.EstablisherFrame)), &crash.context, &dispatch);
}

}  // namespace

void installCrashHandlers() noexcept {
  threadStarters[0] = libraryAround(from(GetModuleHandleW(L"ntdll.dll")));
  threadStarters[1] = libraryAround(from(GetModuleHandleW(L"ucrtbase.dll")));
  reportEnded = CreateEventW(nullptr, /*bManualReset=*/TRUE, /*bInitialState=*/FALSE, nullptr);
  // A handler that was there before, or that asks to be first, may recover from a fault.
  AddVectoredExceptionHandler(/*First=*/0, onException);
  areProbesHandled = AddVectoredExceptionHandler(/*First=*/1, onBadProbe) != nullptr;
  previousOnUnhandled = SetUnhandledExceptionFilter(onUnhandled);
  previousOnAbort = std::signal(SIGABRT, onAbort);
}

void startReportClock() noexcept {
  const auto watch = [](void*) -> void* {
    if (WaitForSingleObject(reportEnded, kReportSeconds * 1000) == WAIT_TIMEOUT) dieNow();
    return nullptr;
  };
  runOnNewThread(watch, nullptr, Wait::No);
}

void stopReportClock() noexcept { SetEvent(reportEnded); }

void resumeCrash() noexcept {
  if (crash.record.ExceptionCode != 0) {
    passToJvm();
  } else {
    passOnAbort();
  }
  dieNow();
}

}  // namespace sunda::rt
