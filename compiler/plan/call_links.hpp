#pragma once

#include "plan/calls.hpp"

namespace sunda::plan {

/// The Java that keeps alive what one call's result may point into, and what C++ stores.
class CallLinks {
 public:
  CallLinks(const Call& call, const Variant& variant, types::Context& context);

  /// Whether copies of the arguments must outlive the call.
  [[nodiscard]] bool isLasting() const;
  /// Whether `result` needs the receiver's word in `self$`.
  [[nodiscard]] bool pinsReceiver() const;

  /// The result, tied to what it may point into. Only a source that it surely needs makes it throw once closed.
  [[nodiscard]] std::string result(const std::string& word) const;
  [[nodiscard]] std::vector<std::string> beforeCall() const;
  [[nodiscard]] std::vector<std::string> afterCall() const;

 private:
  using Lines = std::vector<std::string>;

  [[nodiscard]] std::size_t count() const { return call_.arguments.size(); }
  [[nodiscard]] const types::ArgumentForm& form(std::size_t i) const { return variant_.arguments[i]; }
  [[nodiscard]] std::string receiver() const;
  [[nodiscard]] std::string receiverAsSource(const std::string& word) const;
  [[nodiscard]] std::string keeperOf(std::size_t i) const;
  [[nodiscard]] bool storesFirst(std::size_t i) const;
  [[nodiscard]] bool pointsIntoMemory(std::size_t i) const;
  [[nodiscard]] std::string store(std::size_t i, const std::string& kept) const;
  void addArgumentStores(Lines& lines, bool isBeforeCall) const;
  void linkOutParameter(Lines& lines, const std::string& name, types::Argument::Lends lent) const;

  const Call& call_;
  const types::Callable& callable_;
  const Variant& variant_;
  types::Context& context_;
  bool resultNeedsTemporaries_ = false;
  bool outputNeedsTemporaries_ = false;
  std::optional<std::size_t> storedTemporary_;
};

}  // namespace sunda::plan
