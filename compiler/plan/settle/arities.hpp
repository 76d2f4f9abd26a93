#pragma once

#include <map>
#include <set>

#include "binding/binding.hpp"

namespace sunda::plan {

/// The numbers of arguments with which each function can be called. A function that is bound may
/// lack some of them, and its own entry in the report would not show that.
class Arities {
 public:
  /// Takes note of what the candidates offer.
  explicit Arities(const binding::Binding& candidates);

  /// Adds an entry for the calls that a bound function never had, or has lost since.
  void reportLost(binding::Binding& settled) const;

 private:
  std::map<binding::SubjectId, std::set<std::size_t>> counts_;
};

}  // namespace sunda::plan
