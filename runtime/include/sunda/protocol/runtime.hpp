// The interfaces of libsunda_rt and of a binding's library.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// In place of a method's index: C++ has let go of the object.
inline constexpr word kRelease = -1;

/// In place of a method's index: a callback had too little stack. The id is the thread that waits in a call, or zero.
inline constexpr word kOverflow = -2;

/// In place of a method's index: nothing in C++ would catch the exception with this id, so it must wait in Java.
inline constexpr word kUncaught = -3;

/// The size of a block of function pointers.
inline constexpr word kPointerBlockBytes = 32768;

/// The distance between two function pointers of a block.
inline constexpr word kPointerBytes = 64;

/// What the checking mode fills freed memory with. As an address it faults.
inline constexpr int kPoison = 0xDD;

/// A caught exception.
struct Failure {
  word fault;
  /// Of the exception, for `Fault::Java`.
  word javaId;
  const char* message;
  char* typeName;
  word (*destroy)(word);
  /// The Failure of the exception that is nested in this one, or zero. It is destroyed with this one.
  word cause;
  /// The `std::type_info` of what was thrown, or zero.
  word type;
  /// The `runtime` of the Table of the binding that caught it.
  word library;
  /// A TextBlock with a line for each public base, or zero.
  word (*baseNames)(word failure);
  /// The address that a handler of that `std::type_info` would get, or zero.
  word (*objectAs)(word failure, word type);
  /// A Failure that only keeps the thrown object alive, or zero.
  word (*retain)(word failure);
};
static_assert(offsetof(Failure, fault) == 0);
static_assert(offsetof(Failure, javaId) == 8);
static_assert(offsetof(Failure, message) == 16);
static_assert(offsetof(Failure, typeName) == 24);
static_assert(offsetof(Failure, destroy) == 32);
static_assert(offsetof(Failure, cause) == 40);
static_assert(offsetof(Failure, type) == 48);
static_assert(offsetof(Failure, library) == 56);
static_assert(offsetof(Failure, baseNames) == 64);
static_assert(offsetof(Failure, objectAs) == 72);
static_assert(offsetof(Failure, retain) == 80);
static_assert(sizeof(Failure) == 88);

/// How a call into Java ended.
enum class Outcome : unsigned char {
  Returned,
  Threw,
  /// Java was not entered.
  InCriticalCall,
  /// Java was not entered.
  OutOfStack,
  /// C++ must go on without one. The cause has been reported, or waits in Java.
  NoResult,
};

/// One call into Java.
struct Frame {
  const word* arguments;
  /// A `Returned`, for a result that is more than a word.
  void* result;
  /// Whether C++ can throw what Java does. If not, the exception waits in Java.
  word canUnwind;
  word outcome;
  /// The id of the exception, for `Outcome::Threw`.
  word thrown;
  /// Its text.
  char message[232];
};
static_assert(offsetof(Frame, arguments) == 0);
static_assert(offsetof(Frame, result) == 8);
static_assert(offsetof(Frame, canUnwind) == 16);
static_assert(offsetof(Frame, outcome) == 24);
static_assert(offsetof(Frame, thrown) == 32);
static_assert(offsetof(Frame, message) == 40);
static_assert(sizeof(Frame) == 272);

/// The start of what the C function pointers of one Java class share. Each calls Java with its address for a method.
struct PointerKind {
  word id;
  word resultBytes;
};
static_assert(offsetof(PointerKind, id) == 0);
static_assert(offsetof(PointerKind, resultBytes) == 8);
static_assert(sizeof(PointerKind) == 16);

/// Whether a thread is in a critical call that a rule vouches for. Its callbacks are refused meanwhile.
struct CriticalState {
  word isInside;
  word wasRefused;
};
static_assert(offsetof(CriticalState, isInside) == 0);
static_assert(offsetof(CriticalState, wasRefused) == 8);
static_assert(sizeof(CriticalState) == 16);

/// All that libsunda_rt offers. The library exports one as `sunda_runtime`, and each binding has a copy.
struct RuntimeFunctions {
  /// Replaces the Failure that waits on this thread, and returns the old one.
  word (*swapFailure)(word failure);
  /// Adds memory to the list whose head is at `list`. Zero if none.
  word (*newTemporary)(word list, word bytes);
  /// For the newest of the list.
  void (*setTemporaryDestructor)(word list, void (*)(void*));
  word (*dropTemporaries)(word head);
  /// This thread's.
  CriticalState* (*criticalState)();
  word (*upcall)(word id, word method, Frame* frame);
  void (*release)(word id);
  /// `enter` is the way into Java, and has the signature of `upcall`.
  word (*openBridge)(word enter, word vm);
  /// Turns C++'s own threads away, and returns how many are still in Java.
  word (*closeBridge)();
  /// A PointerKind, or zero. Stubs.java describes the text.
  word (*newPointerKind)(word signature, word id);
  /// A block of C function pointers, in place of a retired one if any; or zero.
  word (*newPointers)(word kind, word place);
  /// Frees its memory. Its pointers then call Java with zero for a method.
  word (*retirePointers)(word kind, word block);
  /// Whether the object has all of the FunctionCopies.
  word (*holdsOnlyCopy)(word copies, word object, word bytes);
  /// Sets `errno`, and Windows's last error, as C++ last left them on this thread. Gives their place.
  word (*restoreErrors)();
  void (*saveErrors)(word place);
  /// Has the JVM call this thread's `run` after all shutdown hooks. Zero if it cannot.
  word (*runAfterHooks)(word vm);
  /// Has the scheduler of virtual threads use a spare carrier. Zero if it cannot.
  word (*wakeCarrier)(word vm);
  /// Has the process exit without its static destructors.
  word (*skipDestructors)();
  /// `reporter` is the name of a class. See crashes.cpp.
  word (*watchCrashes)(word vm, word reporter, word table);
  /// Has the effect of a full memory fence on every thread. Zero if it cannot.
  word (*fenceAllThreads)();
  /// The word there, or -1 where a load would crash.
  word (*probe)(word address);
  /// Java sets it for the checking mode.
  bool* isChecking;
  /// Poisons it, and much later calls `free` if set.
  void (*quarantine)(word address, word size, void (*free)(void*));
  /// `free`, through the quarantine in the checking mode.
  word (*discard)(word block);
  /// 1 keeps a virtual thread on its carrier, -1 undoes that, 0 prepares.
  word (*pinThread)(word vm, word change);
};
static_assert(offsetof(RuntimeFunctions, swapFailure) == 0);
static_assert(offsetof(RuntimeFunctions, newTemporary) == 8);
static_assert(offsetof(RuntimeFunctions, setTemporaryDestructor) == 16);
static_assert(offsetof(RuntimeFunctions, dropTemporaries) == 24);
static_assert(offsetof(RuntimeFunctions, criticalState) == 32);
static_assert(offsetof(RuntimeFunctions, upcall) == 40);
static_assert(offsetof(RuntimeFunctions, release) == 48);
static_assert(offsetof(RuntimeFunctions, openBridge) == 56);
static_assert(offsetof(RuntimeFunctions, closeBridge) == 64);
static_assert(offsetof(RuntimeFunctions, newPointerKind) == 72);
static_assert(offsetof(RuntimeFunctions, newPointers) == 80);
static_assert(offsetof(RuntimeFunctions, retirePointers) == 88);
static_assert(offsetof(RuntimeFunctions, holdsOnlyCopy) == 96);
static_assert(offsetof(RuntimeFunctions, restoreErrors) == 104);
static_assert(offsetof(RuntimeFunctions, saveErrors) == 112);
static_assert(offsetof(RuntimeFunctions, runAfterHooks) == 120);
static_assert(offsetof(RuntimeFunctions, wakeCarrier) == 128);
static_assert(offsetof(RuntimeFunctions, skipDestructors) == 136);
static_assert(offsetof(RuntimeFunctions, watchCrashes) == 144);
static_assert(offsetof(RuntimeFunctions, fenceAllThreads) == 152);
static_assert(offsetof(RuntimeFunctions, probe) == 160);
static_assert(offsetof(RuntimeFunctions, isChecking) == 168);
static_assert(offsetof(RuntimeFunctions, quarantine) == 176);
static_assert(offsetof(RuntimeFunctions, discard) == 184);
static_assert(offsetof(RuntimeFunctions, pinThread) == 192);
static_assert(sizeof(RuntimeFunctions) == 200);

/// Where the C++ frames of a thread's innermost call end.
struct StackEnd {
  /// Of the first frame that has no unwind table.
  word returnAddress;
  /// In that frame.
  word stackPointer;
  /// DWARF's numbers for those that a call preserves, and then -1.
  const int* registerNumbers;
  /// Receives their values in that frame.
  word* registers;
  /// Is given the start of each function, from the one that a signal hit.
  void (*visit)(StackEnd* end, word function);
  word isPastHandler;
};
static_assert(offsetof(StackEnd, returnAddress) == 0);
static_assert(offsetof(StackEnd, stackPointer) == 8);
static_assert(offsetof(StackEnd, registerNumbers) == 16);
static_assert(offsetof(StackEnd, registers) == 24);
static_assert(offsetof(StackEnd, visit) == 32);
static_assert(offsetof(StackEnd, isPastHandler) == 40);
static_assert(sizeof(StackEnd) == 48);

/// What a binding's library exports, as `sunda_table`.
struct Table {
  std::uint64_t fingerprint;
  /// Thunks, sizes and offsets, a word each.
  const void* cells;
  word size;
  /// A letter for each cell.
  const char* tiers;
  /// Java fills this in before the first call.
  RuntimeFunctions* runtime;
  /// The `free` that goes with the binding's `malloc`.
  word (*freeBlock)(word);
  /// Between two type_infos. -1 if there is no RTTI.
  word (*dynamicCast)(word object, word source, word target);
  /// With the unwinder of the binding's C++ library, where the system has none.
  void (*walkStack)(StackEnd* end);
};
static_assert(offsetof(Table, fingerprint) == 0);
static_assert(offsetof(Table, cells) == 8);
static_assert(offsetof(Table, size) == 16);
static_assert(offsetof(Table, tiers) == 24);
static_assert(offsetof(Table, runtime) == 32);
static_assert(offsetof(Table, freeBlock) == 40);
static_assert(offsetof(Table, dynamicCast) == 48);
static_assert(offsetof(Table, walkStack) == 56);
static_assert(sizeof(Table) == 64);

}  // namespace sunda
