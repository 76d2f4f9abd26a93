#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "config/config.hpp"

namespace sunda::types {

/// How long a keeper keeps an argument. The runtime's `Keeping` says what each means. Those that
/// keep fewer come first.
enum class Keeping : std::uint8_t {
  Replaced,
  Newest,
  MayReplace,
  Recent,
  Model,
  Origin,
  Set,
  Guessed,
  Added,
  Kept,
};

/// A change in who frees an object that a call is given.
struct Transfer {
  enum class Kind : std::uint8_t {
    Adopted,         ///< The keeper will free it.
    MayBeAdopted,    ///< Java must not free it, but the keeper may never be seen to have it.
    Offered,         ///< The body may adopt it, and says at run time whether it has.
    Risked,          ///< The same, where it may also free it.
    AdoptedIfSeen,   ///< The keeper has unique pointers, which will show.
    AdoptedIfNew,    ///< A tree's parent is taken to free its child, unless Java made that.
    Destroyed,       ///< The call frees it.
    DestroyedIfNew,  ///< The same, unless Java made it: then the call only empties it.
    Lent,            ///< If a factory made it, C++ may now take it back.
    LetGo,           ///< The keeper may stop pointing at it. With no parameter: at any.
    HandedBack,      ///< The same, and a keeper that had adopted it gives it back.
  };

  Kind kind;
  std::optional<std::size_t> parameter = {};  ///< Nothing for the receiver.
};

/// Who frees an object that comes back by a raw pointer, where no `returns` rule says.
struct Claim {
  enum class Kind : std::uint8_t {
    None,
    Unclaimed,  ///< Nobody knows, and a close says so.
    Closable,   ///< A close frees it, and nothing else does.
    Proven,     ///< Java owns it, until it is given to code that might take it.
    Declared,   ///< Java owns it.
  };

  /// What a close of the object that gave it does to it.
  enum class Tie : std::uint8_t {
    Ends,
    Waits,  ///< Nothing: that object's destructor waits for it.
    None,   ///< Nothing: it is a copy.
  };

  Kind kind = Kind::None;
  std::string deleter = {};  ///< A C++ function. Empty for `delete`.
  Tie tie = Tie::Ends;
};

/// Where the objects go that a call is given, beyond what its types say. The lists hold the indices
/// of parameters. The keeper is the receiver, or else the `handle`, or else the result.
struct Contract {
  std::optional<config::Returns> returns;
  std::vector<std::size_t> taken;   ///< C++ will free their objects.
  std::vector<std::size_t> stored;  ///< The keeper has their addresses.
  /// It may have them. Unlike `stored`, this never changes what C++ is given.
  std::vector<std::size_t> guessed;
  /// It may have them, which matters if they are callbacks or Java subclasses.
  std::vector<std::size_t> storedIfJava;
  /// Strings that C++ may use after the call, as it and Java's pointer then share them.
  std::vector<std::size_t> sharedTexts;
  /// The receiver becomes a copy of them, and so needs what they keep alive.
  std::vector<std::size_t> copied;
  /// How many leading parameters say which place is overwritten, as an array field's indices do.
  std::size_t placeIndices = 0;
  bool replacesStored = false;  ///< It is a setter of one value.
  bool isResultBound = false;   ///< The result borrows from the receiver, by attribute.

  /// For those that are stored or guessed. Without one, `replacesStored` decides.
  std::map<std::size_t, Keeping> keepings;
  /// The keeper may copy pointers out of these, and into these.
  std::map<std::size_t, Keeping> copiedFrom;
  std::map<std::size_t, Keeping> copiedTo;
  std::optional<std::size_t> handle;  ///< The first parameter of a function in C's style.
  std::vector<Transfer> transfers;

  Claim claim;
  std::map<std::size_t, Claim> outputs;  ///< For `T**` parameters.
  bool isResultApart =
      false;  ///< A pointer result is no part of an argument, unless it lies in one.
  bool isResultLookedInto = false;   ///< It may point at its sources, which its bytes will show.
  bool mayResultUseSources = false;  ///< It may point at those objects where that cannot be seen.
  bool doesResultUseReceiver = false;
};

}  // namespace sunda::types
