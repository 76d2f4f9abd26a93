// std::function arguments and results.
#pragma once

#include "peer.hpp"

namespace sunda {

/// The one reference to a Java object that the copies of a std::function share. It is all that their closures hold.
class SharedPeer {
 public:
  /// Takes over a PeerArgument, and leaves the address of the FunctionCopies at `copies`.
  SharedPeer(word argument, word copies) : shared_(new Shared{{0, 0}, Peer(argument)}) {
    ref<FunctionCopies*>(copies) = &shared_->copies;
    join();
  }
  SharedPeer(const SharedPeer& other) noexcept : shared_(other.shared_) { join(); }
  SharedPeer& operator=(const SharedPeer&) = delete;
  ~SharedPeer() {
    sunda::addAtomically(shared_->copies.addressSum, -sunda::from(this));
    if (sunda::addAtomically(shared_->copies.count, -1) == 0) delete shared_;
  }

  const Peer& operator*() const noexcept { return shared_->peer; }

 private:
  struct Shared {
    FunctionCopies copies;
    Peer peer;
  };

  void join() noexcept {
    sunda::addAtomically(shared_->copies.count, 1);
    sunda::addAtomically(shared_->copies.addressSum, sunda::from(this));
  }

  Shared* shared_;
};

/// A std::function for the length of a call.
template <class Function>
class PassedFunction {
 public:
  /// From a FunctionArgument, or zero for an empty function.
  explicit PassedFunction(word argument)
      : given_(argument == 0 ? FunctionArgument{} : ref<FunctionArgument>(argument)) {}

  Function* pointer() { return to<Function*>(given_.function); }
  Function& reference() { return given_.function == 0 ? empty_ : *pointer(); }
  Function take() { return given_.isTemporary != 0 ? static_cast<Function&&>(reference()) : Function(reference()); }

 private:
  FunctionArgument given_;
  Function empty_;
};

template <class Function>
PassedFunction<Function> function(word argument) {
  return PassedFunction<Function>(argument);
}

template <class Function>
word copyFunction(Function&& function) {
  return function ? sunda::from(new std::decay_t<Function>(sunda::forward<Function>(function))) : 0;
}

template <class Function>
word copyFunctionAt(const Function* function) {
  return function == nullptr ? 0 : sunda::copyFunction(*function);
}

}  // namespace sunda
