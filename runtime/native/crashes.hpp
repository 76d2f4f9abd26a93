// The two halves of the crash report: crashes.cpp decides and reports, and each system's catches the crash.
#pragma once

#include "sunda/protocol/runtime.hpp"
#include "system.hpp"

namespace sunda::rt {

/// The heap or a lock may be broken, so that the report never ends.
inline constexpr unsigned kReportSeconds = 10;

/// Where HotSpot takes a thread to be, by its own numbers.
enum class JvmState : int { Unknown = 0, InNative = 4, InJava = 8 };

/// What the C++ frames of a crashed thread show.
struct Findings {
  bool hasBinding;
  bool isInJvm;     ///< The JVM's own code is further in than any binding's.
  bool isComplete;  ///< The walk reached Java, or the start of the thread. Code with no unwind table stops it.
  JvmState state;   ///< Known if it reached Java.

  /// Takes an address in each function, from the one that crashed outwards.
  void addFrame(word code);
  /// Takes HotSpot's record of the thread, which Java's code has in a register.
  void reachJava(word thread);

  [[nodiscard]] bool isInCriticalCall() const { return state == JvmState::InJava && hasBinding && !isInJvm; }
  [[nodiscard]] bool isLikelyABindings() const { return hasBinding || !isComplete; }
  /// A thunk that ends in a jump leaves no frame, and then only Java can tell whether the call is a binding's.
  [[nodiscard]] bool mayBeABindings() const { return !isInJvm && (isLikelyABindings() || state == JvmState::InNative); }
};

// Defined in crashes.cpp.

bool isInBinding(word address) noexcept;
bool isInJvm(word address) noexcept;
const Table& anyBindingsTable() noexcept;

/// Makes this the one thread that reports, and returns false if there is one already.
bool claimCrash() noexcept;
void dropCrash() noexcept;
bool hasCrashedHere() noexcept;

/// Reports a crash outside any critical call. `cause` is the system's name for it.
void reportCrash(const Findings& findings, const char* cause) noexcept;
/// Starts the report of a crash in a critical call. The caller then has its thunk return `kFailed`.
void abandonCriticalCall(const char* cause) noexcept;

// Defined for each system.

void installCrashHandlers() noexcept;
/// Ends the process after `kReportSeconds`, unless `stopReportClock` comes first.
void startReportClock() noexcept;
void stopReportClock() noexcept;
/// Ends the process as the crash in the abandoned critical call would have.
[[noreturn]] void resumeCrash() noexcept;

}  // namespace sunda::rt
