#pragma once

#include "types/calls/call.hpp"

namespace sunda::types {

/// The steps that tell the runtime what C++ may store, copy or take over in one call.
///
///     void Tree::watch(Log* log);    Keepers.store(LIB$, this, Keeping.GUESSED, 0x5e1fL, log);
class Stores {
 public:
  Stores(const Call& call, const Overload& overload);

  /// Whether the copies of the arguments must outlive the call.
  [[nodiscard]] bool keepsCopies() const { return storedCopy_.has_value(); }
  [[nodiscard]] const java::Block& beforeCall() const { return before_; }
  [[nodiscard]] const java::Block& afterCall() const { return after_; }

 private:
  [[nodiscard]] java::Expr argument(std::size_t i) const { return java::variable(call_.names[i]); }
  [[nodiscard]] bool isObject(std::optional<std::size_t> i) const;
  [[nodiscard]] java::Expr keeper() const;
  [[nodiscard]] bool isKeptByResult(std::size_t i) const;
  [[nodiscard]] java::Expr keeperOf(std::size_t i) const;
  [[nodiscard]] Keeping keepingOf(std::size_t i) const;
  [[nodiscard]] java::Expr placeOf(std::size_t i, std::string_view role = "") const;
  void addStore(std::size_t i);
  void addCopies(std::size_t i);
  void addHandover(const Transfer& transfer);
  void addTransfer(const Transfer& transfer);

  const Call& call_;
  const Contract& contract_;
  const Overload& overload_;
  /// Of the arguments whose copies are stored, the one that is kept longest.
  std::optional<std::size_t> storedCopy_;
  java::Block before_;
  java::Block after_;
};

}  // namespace sunda::types
