// Say that a logging library sets a handler for SIGSEGV, to print a stack. The next null check of Java's would then end
// the process. So the library's handler is only remembered, and `offer` takes its place, which gives each signal to the
// JVM first. The JDK's libjsig does the same for the whole process, but only if it is preloaded.

#include "linux/signal_chain.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "linux/imports.hpp"
#include "linux/processor.hpp"
#include "system.hpp"

namespace sunda::rt {
namespace {

using Action = struct sigaction;
using Handler = void (*)(int);

constexpr std::array kNames{"SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL"};

/// What libraries have asked for, by the signal's place in kJvmSignals.
std::array<Action, kJvmSignals.size()> chained;
word lastNamed;  ///< The base address of a library.
JvmSignalEntry offerToJvm;

std::size_t placeOf(int number) { return std::ranges::find(kJvmSignals, number) - kJvmSignals.begin(); }

void offer(int number, siginfo_t* info, void* context) {
  if (recoverFromProbe(*info, context) || offerToJvm(number, info, context, 0) != 0) return;
  Action& wanted = chained[placeOf(number)];
  const Action action = wanted;
  if ((action.sa_flags & SA_RESETHAND) != 0) wanted = {};
  passOn(action, info, context);
}

void nameOnce(std::size_t place, const Action& action) {
  Dl_info library{};
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
      dladdr(to<void*>(from(action.sa_handler)), &library) == 0 ||
      std::strstr(library.dli_fname, "libsunda_rt") != nullptr || std::strstr(library.dli_fname, "libjvm") != nullptr ||
      std::exchange(lastNamed, from(library.dli_fbase)) == from(library.dli_fbase)) {
    return;
  }
  constexpr const char* kAdvice =
      ", which the JVM needs. It now gets only the signals that are not the JVM's. To have the JVM see to that for "
      "every library, start Java with LD_PRELOAD=$JAVA_HOME/lib/libjsig.so.\n";
  for (const char* text : {"Sunda: ", library.dli_fname, " sets a handler for ", kNames[place], kAdvice})
    printError(text);
}

int chain(std::size_t place, const Action& action) {
  nameOnce(place, action);
  chained[place] = action;
  Action front = action;
  front.sa_sigaction = offer;
  front.sa_flags = SA_SIGINFO | SA_RESTART | (action.sa_flags & (SA_ONSTACK | SA_NODEFER));
  return sigaction(kJvmSignals[place], &front, nullptr);
}

int chainingSigaction(int number, const Action* action, Action* old) {
  const std::size_t place = placeOf(number);
  if (place == kJvmSignals.size()) return sigaction(number, action, old);
  Action previous{};
  sigaction(number, nullptr, &previous);
  if (isChained(previous)) previous = chained[place];
  const int result = action == nullptr ? 0 : chain(place, *action);
  if (old != nullptr) *old = previous;
  return result;
}

Handler chainingSignal(int number, Handler handler) {
  if (placeOf(number) == kJvmSignals.size()) return signal(number, handler);
  Action action{};
  action.sa_handler = handler;
  Action old{};
  return chainingSigaction(number, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

int countLibraries() {
  int count = 0;
  const auto visit = [](dl_phdr_info*, std::size_t, void* data) {
    ++*static_cast<int*>(data);
    return 0;
  };
  dl_iterate_phdr(visit, &count);
  return count;
}

/// Those come last in the loader's list.
void redirectNewLibraries(int oldOnes) {
  const auto visit = [](dl_phdr_info* library, std::size_t, void* toSkip) {
    if ((*static_cast<int*>(toSkip))-- > 0) return 0;
    redirectImports(*library, {{from(&sigaction), from(&chainingSigaction)},
                               {from(&signal), from(&chainingSignal)},
                               {from(&sysv_signal), from(&chainingSignal)}});
    return 0;
  };
  dl_iterate_phdr(visit, &oldOnes);
}

}  // namespace

bool recoverFromProbe(const siginfo_t& info, void* context) noexcept {
  const bool isBadLoad = info.si_code > 0 && (info.si_signo == SIGSEGV || info.si_signo == SIGBUS);
  return isBadLoad && skipMarkedLoad(*static_cast<ucontext_t*>(context));
}

JvmSignalEntry findJvmSignalEntry() noexcept {
  return to<JvmSignalEntry>(from(dlsym(RTLD_DEFAULT, "JVM_handle_linux_signal")));
}

bool hasLibjsig() noexcept { return dlsym(RTLD_DEFAULT, "JVM_begin_signal_setting") != nullptr; }

SignalWatch::SignalWatch() noexcept : librariesBefore_(countLibraries()) {
  for (std::size_t place = 0; place < kJvmSignals.size(); ++place)
    sigaction(kJvmSignals[place], nullptr, &before_[place]);
}

void SignalWatch::finish() const noexcept {
  offerToJvm = findJvmSignalEntry();
  if (offerToJvm == nullptr || hasLibjsig()) return;
  for (std::size_t place = 0; place < kJvmSignals.size(); ++place) {
    Action now{};
    sigaction(kJvmSignals[place], nullptr, &now);
    if (now.sa_handler != before_[place].sa_handler && !isChained(now)) chain(place, now);
  }
  redirectNewLibraries(librariesBefore_);
}

bool isChained(const struct sigaction& action) noexcept { return action.sa_sigaction == offer; }

void passOn(const struct sigaction& action, siginfo_t* info, void* context) noexcept {
  const int number = info->si_signo;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    sigaction(number, &action, nullptr);
    // A fault comes again by itself when the handler returns.
    if (info->si_code <= 0 || number == SIGTRAP) static_cast<void>(std::raise(number));
  } else if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(number, info, context);
  } else {
    action.sa_handler(number);
  }
}

}  // namespace sunda::rt
