// std::function arguments and results.
#pragma once

#include <memory>

#include "peer.hpp"

namespace sunda {

/// The copies of a std::function share one reference to their Java object.
inline std::shared_ptr<Peer> sharePeer(word argument) { return std::make_shared<Peer>(argument); }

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
