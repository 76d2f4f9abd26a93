// Smart pointers.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winvalid-offsetof"

namespace sunda {

/// The start of a smart pointer on the heap, through which Java owns an object.
struct Held {
  word address;
  word (*destroy)(word);
  /// The tag of the smart pointer. Null for a `std::shared_ptr`.
  const void* type;
};
static_assert(offsetof(Held, address) == 0);
static_assert(offsetof(Held, destroy) == 8);
static_assert(offsetof(Held, type) == 16);
static_assert(sizeof(Held) == 24);

/// Java's share of an object.
struct Share : Held {
  /// The same for all shares that are counted together.
  word identity;
  /// Of all shares, or -1 if unknown. An observer leaves itself out.
  word (*count)(word);
  /// Makes an observer: a Share that can be counted after this one has gone.
  word (*observe)(word);
};
static_assert(offsetof(Share, address) == 0);
static_assert(offsetof(Share, destroy) == 8);
static_assert(offsetof(Share, type) == 16);
static_assert(offsetof(Share, identity) == 24);
static_assert(offsetof(Share, count) == 32);
static_assert(offsetof(Share, observe) == 40);
static_assert(sizeof(Share) == 48);

/// What Java passes for a shared pointer.
struct SharedArgument {
  word address;
  /// Or zero.
  word share;
  /// With no share: a PeerArgument that keeps the Java object alive, or zero.
  word peer;
  /// With a peer: how many there are from the address on. It is huge if Java does not know.
  word bytes;
  word isChanged;
  /// A share, or zero for an empty pointer.
  word replacement;
};
static_assert(offsetof(SharedArgument, address) == 0);
static_assert(offsetof(SharedArgument, share) == 8);
static_assert(offsetof(SharedArgument, peer) == 16);
static_assert(offsetof(SharedArgument, bytes) == 24);
static_assert(offsetof(SharedArgument, isChanged) == 32);
static_assert(offsetof(SharedArgument, replacement) == 40);
static_assert(sizeof(SharedArgument) == 48);

/// What Java passes for a unique pointer, and what became of it.
struct UniqueArgument {
  word address;
  /// Or zero.
  word box;
  /// Of elements, or zero if unknown.
  word count;
  word isTaken;
  /// What the pointer holds afterwards, if Java is to own that. `deleter(handle)` frees it.
  word newAddress;
  word deleter;
  word handle;
};
static_assert(offsetof(UniqueArgument, address) == 0);
static_assert(offsetof(UniqueArgument, box) == 8);
static_assert(offsetof(UniqueArgument, count) == 16);
static_assert(offsetof(UniqueArgument, isTaken) == 24);
static_assert(offsetof(UniqueArgument, newAddress) == 32);
static_assert(offsetof(UniqueArgument, deleter) == 40);
static_assert(offsetof(UniqueArgument, handle) == 48);
static_assert(sizeof(UniqueArgument) == 56);

}  // namespace sunda

#pragma clang diagnostic pop
