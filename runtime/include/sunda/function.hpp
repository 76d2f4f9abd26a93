// std::function arguments and results.
#pragma once

#include <memory>

#include "peer.hpp"

namespace sunda {

/// The copies of a std::function share one hold on their Java object.
inline std::shared_ptr<Peer> sharePeer(word offer) { return std::make_shared<Peer>(offer); }

/// The word is the function's address, or zero for an empty one. Its low bit says that it was made for this call.
template <class Function>
class FunctionArgument {
 public:
  explicit FunctionArgument(word argument) : argument_(argument) {}

  Function* pointer() { return to<Function*>(argument_ & ~word{1}); }
  Function& reference() { return argument_ == 0 ? empty_ : *pointer(); }
  Function take() { return (argument_ & 1) != 0 ? static_cast<Function&&>(reference()) : Function(reference()); }

 private:
  word argument_;
  Function empty_;
};

template <class Function>
FunctionArgument<Function> function(word argument) {
  return FunctionArgument<Function>(argument);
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
