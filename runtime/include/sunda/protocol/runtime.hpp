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

/// A caught exception.
struct Failure {
  word fault;
  /// Of the exception, for `Fault::Java`.
  word javaId;
  const char* message;
  char* typeName;
  word (*destroy)(word);
};
static_assert(offsetof(Failure, fault) == 0);
static_assert(offsetof(Failure, javaId) == 8);
static_assert(offsetof(Failure, message) == 16);
static_assert(offsetof(Failure, typeName) == 24);
static_assert(offsetof(Failure, destroy) == 32);
static_assert(sizeof(Failure) == 40);

/// How a call into Java ended.
enum class Outcome : unsigned char {
  Returned,
  Threw,
  /// Java was not entered.
  InCriticalCall,
  /// Java was not entered.
  OutOfStack,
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

/// All that libsunda_rt offers. The library exports one as `sunda_runtime`, and each binding has a copy.
struct RuntimeFunctions {
  /// Replaces the Failure that waits on this thread, and returns the old one.
  word (*swapFailure)(word failure);
  /// Adds memory to the list whose head is at `list`. Zero if none.
  word (*newTemporary)(word list, word bytes);
  /// For the newest of the list.
  void (*setTemporaryDestructor)(word list, void (*)(void*));
  word (*dropTemporaries)(word head);
  /// Until `endCritical`, this thread's callbacks are refused.
  void (*beginCritical)();
  /// Returns whether one was.
  word (*endCritical)();
  word (*upcall)(word id, word method, Frame* frame);
  void (*release)(word id);
  /// `enter` is the way into Java, and has the signature of `upcall`.
  word (*openBridge)(word enter, word vm);
  /// Turns C++'s own threads away, and returns how many are still in Java.
  word (*closeBridge)();
  word (*isStackLow)();
  /// Returns `stub` itself if it cannot.
  word (*guardStub)(word stub, word argumentWords, word resultBytes);
  /// 1 keeps a virtual thread on its carrier, -1 undoes that, 0 prepares.
  word (*pinThread)(word vm, word change);
};
static_assert(offsetof(RuntimeFunctions, swapFailure) == 0);
static_assert(offsetof(RuntimeFunctions, newTemporary) == 8);
static_assert(offsetof(RuntimeFunctions, setTemporaryDestructor) == 16);
static_assert(offsetof(RuntimeFunctions, dropTemporaries) == 24);
static_assert(offsetof(RuntimeFunctions, beginCritical) == 32);
static_assert(offsetof(RuntimeFunctions, endCritical) == 40);
static_assert(offsetof(RuntimeFunctions, upcall) == 48);
static_assert(offsetof(RuntimeFunctions, release) == 56);
static_assert(offsetof(RuntimeFunctions, openBridge) == 64);
static_assert(offsetof(RuntimeFunctions, closeBridge) == 72);
static_assert(offsetof(RuntimeFunctions, isStackLow) == 80);
static_assert(offsetof(RuntimeFunctions, guardStub) == 88);
static_assert(offsetof(RuntimeFunctions, pinThread) == 96);
static_assert(sizeof(RuntimeFunctions) == 104);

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
};
static_assert(offsetof(Table, fingerprint) == 0);
static_assert(offsetof(Table, cells) == 8);
static_assert(offsetof(Table, size) == 16);
static_assert(offsetof(Table, tiers) == 24);
static_assert(offsetof(Table, runtime) == 32);
static_assert(offsetof(Table, freeBlock) == 40);
static_assert(offsetof(Table, dynamicCast) == 48);
static_assert(sizeof(Table) == 56);

}  // namespace sunda
