#pragma once

#include "types/calls/call.hpp"

namespace sunda::types {

/// The locals of a generated method: the receiver's word, and the converted result.
inline constexpr const char* kSelfLocal = "self$";
inline constexpr const char* kResultLocal = "result$";

/// The steps that keep alive what one call's result and out-parameters may point into.
///
///     Node& Tree::find(const Key& key);    Lifetimes.viewOrKeep(Results.view(..., this), key)
class KeepAlive {
 public:
  KeepAlive(const Call& call, const Overload& overload);

  /// Whether the copies of the arguments must outlive the call.
  [[nodiscard]] bool needsLastingScratch() const;
  /// Whether `result` needs the receiver's word in its local.
  [[nodiscard]] bool pinsReceiver() const;

  /// The result of this word, made to depend on what it may point into.
  [[nodiscard]] java::Expr result(const java::Expr& word) const;
  [[nodiscard]] java::Block afterCall() const;

 private:
  /// What a result may point into. Closing a certain source makes the result throw. A possible one
  /// is only kept from the collector, so that no valid use is refused.
  struct Sources {
    std::vector<java::Expr> certain;
    std::vector<java::Expr> possible;
  };

  [[nodiscard]] std::size_t count() const { return call_.arguments.size(); }
  [[nodiscard]] const ArgumentMapping& mapping(std::size_t i) const {
    return overload_.arguments[i];
  }
  [[nodiscard]] java::Expr argument(std::size_t i) const { return java::variable(call_.names[i]); }
  [[nodiscard]] java::Expr receiverAsSource(const java::Expr& word) const;
  [[nodiscard]] Sources sourcesOf(const java::Expr& word) const;
  [[nodiscard]] java::Expr lookedInto(java::Expr value) const;
  [[nodiscard]] bool pointsIntoMemory(std::size_t i) const;
  void keepForOutParameter(java::Block& block, std::size_t out, Argument::Lends lent) const;

  const Call& call_;
  const Callable& callable_;
  const Overload& overload_;
  bool resultNeedsTemporaries_ = false;
  bool outputNeedsTemporaries_ = false;
};

}  // namespace sunda::types
