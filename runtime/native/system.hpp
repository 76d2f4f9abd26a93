// What the rest of this library needs from the operating system. linux/ and windows/ each define all of it, and also
// the functions of exports.hpp that have nothing in common between them.
#pragma once

#include "sunda/thunk.hpp"

namespace sunda::rt {

// Threads.

/// As Java learns it: `pthread_self`, or `GetCurrentThreadId`.
word threadId() noexcept;
/// The lowest address of this thread's stack, or -1 if the system does not tell.
word findStackEnd() noexcept;
void sleepSeconds(unsigned seconds) noexcept;

enum class Wait : bool { No, Yes };
/// Does nothing if the system gives no thread.
void runOnNewThread(void* (*run)(void*), void* argument, Wait wait) noexcept;

/// Sets what each marked thread does as it ends. Only the first call counts.
void prepareThreadEnds(void (*action)()) noexcept;
void markThread() noexcept;
bool isThreadMarked() noexcept;

/// Whether the exit has killed every other thread, as it does on Windows before the static destructors.
bool areOtherThreadsKilled() noexcept;

/// What a thread's last failed call left.
struct Errors {
  int number;        ///< `errno`
  unsigned windows;  ///< `GetLastError`
};

/// Copies this thread's to the Errors at that address.
void saveErrors(word place) noexcept;
void setErrors(Errors errors) noexcept;

/// Needs no constructor, so it works at any time.
class Lock {
 public:
  void acquire() noexcept;
  /// Returns false if a thread that the exit has killed has it.
  bool acquireAtExit() noexcept;
  void release() noexcept;

 private:
  word state_[6] = {};
};

// Memory.

word pageBytes() noexcept;
/// Of a block from `malloc`.
word blockBytes(void* block) noexcept;
/// Returns false where a load would crash.
bool readSafely(word address, void* into, word bytes) noexcept;

// Libraries. Their paths are in the encoding of file names on Linux, and in UTF-8 on Windows.

/// The addresses of one loaded library.
struct Extent {
  word start = 0;
  word end = 0;

  [[nodiscard]] bool has(word address) const { return address >= start && address < end; }
};

/// It is empty if the address is in no library.
Extent libraryAround(word address) noexcept;
inline bool isInLibrary(word address) noexcept { return libraryAround(address).has(address); }

/// `System.load` would tie the library to a class loader, and run any `JNI_OnLoad` of its dependencies.
void* openLibrary(const char* path) noexcept;
void* findInLibrary(void* library, const char* symbol) noexcept;
/// Why one of those two has just returned null. It lasts until this thread's next failure.
const char* loadingFailure() noexcept;
/// A symbol of the C library, the system or the JVM.
void* findGlobalSymbol(const char* symbol) noexcept;
void* findInLoadedLibraries(const char* symbol) noexcept;

// The process.

bool commandLineHas(const char* option) noexcept;
/// Writes to standard error with no lock and no buffer.
void printError(const char* text) noexcept;

}  // namespace sunda::rt
