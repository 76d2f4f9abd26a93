#pragma once

#include <optional>
#include <vector>

#include "binding/binding.hpp"

namespace sunda::plan {

/// The methods of one name that JavaCPP's conventions give a class, and how javac chooses among
/// them.
class Overloads {
 public:
  explicit Overloads(const binding::Classes& classes) : classes_(classes) {}

  /// Ignores an extra, and a method that an earlier one overrides.
  void add(const binding::Method& method);

  /// A method that would lose some call if `extra` were there too, or null.
  [[nodiscard]] const binding::Method* disturbedBy(const binding::Method& extra) const;

 private:
  /// The types of a call's arguments. `null` is one.
  using Types = std::vector<java::Type>;

  [[nodiscard]] bool isSubtype(const java::Type& from, const java::Type& to) const;
  [[nodiscard]] bool fits(const Types& from, const Types& to) const;
  [[nodiscard]] std::optional<Types> sharedCall(const binding::Method& usual, const Types& ofUsual,
                                                const Types& ofExtra) const;
  [[nodiscard]] const binding::Method* choose(const std::vector<const binding::Method*>& methods,
                                              const Types& call) const;

  const binding::Classes& classes_;
  std::vector<const binding::Method*> methods_;
};

}  // namespace sunda::plan
