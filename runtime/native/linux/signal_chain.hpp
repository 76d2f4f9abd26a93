// Keeps libraries from taking the signals that the JVM needs.
#pragma once

#include <array>
#include <csignal>

namespace sunda::rt {

/// The JVM has faults on purpose: for null checks, divisions, stack overflows and stopping its threads.
inline constexpr std::array kJvmSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL};

/// The JVM's entry for those who put a handler before its own. It returns whether the signal was the JVM's.
using JvmSignalEntry = int (*)(int number, siginfo_t* info, void* context, int abortIfUnknown);

/// Null if this JVM has none.
JvmSignalEntry findJvmSignalEntry() noexcept;

/// Whether libjsig is preloaded, which puts every other handler after the JVM's.
bool hasLibjsig() noexcept;

/// Is made before a library is loaded.
class SignalWatch {
 public:
  SignalWatch() noexcept;

  /// Puts the JVM ahead of any handler that the loading has set, or that the new libraries set later.
  void finish() const noexcept;

 private:
  std::array<struct sigaction, kJvmSignals.size()> before_{};
  int librariesBefore_ = 0;
};

/// Call this first in a handler. Returns whether the signal came of a probe, and needs nothing more.
bool recoverFromProbe(const siginfo_t& info, void* context) noexcept;

/// Whether the handler stands in for a library's.
bool isChained(const struct sigaction& action) noexcept;

/// Does in a handler what `action` would have done with the signal.
void passOn(const struct sigaction& action, siginfo_t* info, void* context) noexcept;

}  // namespace sunda::rt
