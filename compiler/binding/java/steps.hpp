#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "binding/java/expression.hpp"

namespace sunda::java {

/// A method of the runtime that generated code calls. A step is known by its address, so each is a
/// `constexpr` variable: here if several files use it, or else in the file of its family.
struct Step {
  std::variant<RuntimeClass, Builtin> target;
  std::string_view method;

  [[nodiscard]] Expr apply(std::vector<Expr> arguments) const {
    return {node::RuntimeCall{this}, std::move(arguments)};
  }
  Expr operator()(const auto&... arguments) const { return apply({Expr(arguments)...}); }
};

namespace step {

inline constexpr RuntimeClass kArgs{"Args"};
inline constexpr RuntimeClass kContents{"Contents"};
inline constexpr RuntimeClass kElements{"Elements"};
inline constexpr RuntimeClass kKeepers{"Keepers"};
inline constexpr RuntimeClass kLifetimes{"Lifetimes"};
inline constexpr RuntimeClass kOwnership{"Ownership"};
inline constexpr RuntimeClass kPeers{"Peers"};
inline constexpr RuntimeClass kRanges{"Ranges"};
inline constexpr RuntimeClass kResults{"Results"};
inline constexpr RuntimeClass kSpans{"Spans"};
inline constexpr RuntimeClass kWords{"Words"};

// Checking arguments. Each takes the value first and its name last.

/// The address of a live wrapper. With a class between, the address of that base in it.
inline constexpr Step address{kArgs, "address"};
inline constexpr Step addressOrNull{kArgs, "addressOrNull"};
/// The value, unless it is `null`.
inline constexpr Step present{kArgs, "present"};
/// The wrapper, if it has room for so many elements.
inline constexpr Step atLeast{kArgs, "atLeast"};

// Calling. Each takes a slot first.

/// Calls the slot's thunk with some words, in the tier that the table gives it.
inline constexpr Step call{kLibrary, "call"};
/// The same, but a callback's exception waits for `finish`, by when the result has an owner.
inline constexpr Step make{kLibrary, "make"};
inline constexpr Step finish{kLibrary, "finish"};
inline constexpr Step isCritical{kLibrary, "isCritical"};
/// The number in a slot.
inline constexpr Step valueOf{kLibrary, "at"};

// Scratch memory.

inline constexpr Step openScratch{RuntimeClass{"Scratch"}, "open"};
/// Memory that can outlive the call, as the object that `releaseScratch` gives.
inline constexpr Step openLastingScratch{RuntimeClass{"Scratch"}, "lasting"};
inline constexpr Step releaseScratch{kScratch, "release"};
/// Copies what C++ wrote back to Java now, and not when the call's scratch memory closes.
inline constexpr Step writeBack{kScratch, "writeBack"};
/// The address of a copy of these words.
inline constexpr Step block{kScratch, "words"};

// Results.

/// (wrapper, address, slot): Java owns the object, and frees it as the slot says.
inline constexpr Step own{kLibrary, "own"};
/// (wrapper, address): the same for memory from `malloc`.
inline constexpr Step ownMalloced{kLibrary, "ownMalloced"};
/// (wrapper, address, count, source): it points into the source, and is dead when that is.
inline constexpr Step view{kResults, "view"};
/// Makes a String of a text that C++ copied, and frees the copy.
inline constexpr Step takeString{kLibrary, "takeString"};

// Keep-alive. These take two wrappers, and return the first.

/// It keeps the second from being collected.
inline constexpr Step keep{kLifetimes, "keep"};
/// It also throws once the second is closed.
inline constexpr Step borrow{kLifetimes, "borrow"};
/// It is a view of the second if it points into that, and otherwise keeps it.
inline constexpr Step viewOrKeep{kLifetimes, "viewOrKeep"};
/// It depends on whatever the second does.
inline constexpr Step inherit{kLifetimes, "inherit"};

// Changes of ownership.

/// (library, keeper, wrapper): the keeper takes over what the wrapper kept alive.
inline constexpr Step adopt{kKeepers, "inherit"};
/// (wrapper, name): C++ owns the object from now on.
inline constexpr Step give{kOwnership, "give"};
/// Keeps a wrapper from being collected before this point.
inline constexpr Step fence{RuntimeClass{"Reference"}, "reachabilityFence"};

// Views of what an object holds.

/// (source, place): a source that dies when that place is given another value.
inline constexpr Step contentsOf{kContents, "of"};
inline constexpr Step contentsReplaced{kContents, "replaced"};
/// (scratch, library, container): a word in which C++ notes the elements that it moves or removes.
inline constexpr Step change{kElements, "change"};
/// A container's size, if an array can be so long.
inline constexpr Step arrayLength{kElements, "length"};
/// (scratch, value, class, is written, name): the address and length of the value's elements.
inline constexpr Step span{kSpans, "of"};

}  // namespace step

/// A wrapper of this class that points at nothing yet.
Expr blank(const Type& type);
/// A primitive as a word, and back.
Expr toWord(Primitive type, const Expr& value);
Expr fromWord(Primitive type, const Expr& word);
/// Reads the word of a primitive from native memory, or writes it there.
Expr load(Primitive type, const Expr& address);
Expr store(Primitive type, const Expr& address, const Expr& word);

}  // namespace sunda::java
