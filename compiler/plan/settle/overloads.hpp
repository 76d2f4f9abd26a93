#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "binding/binding.hpp"

namespace sunda::plan {

/// The classes that stand for a target of conversions, by the interface that they implement.
using Implementers = std::unordered_map<java::Type, std::vector<java::Type>>;

/// Whether it is `X(Pointer)`.
bool isCast(const binding::Method& method);

/// Some methods of one name, and how javac chooses among them.
class Overloads {
 public:
  explicit Overloads(const binding::Classes& classes, const Implementers* implementers = nullptr)
      : classes_(classes), implementers_(implementers) {}

  /// Ignores a method that an earlier one overrides.
  void add(const binding::Method& method);

  /// A method that would lose some call if `extra` were there too, or null.
  [[nodiscard]] const binding::Method* disturbedBy(const binding::Method& extra) const;

  /// The one that would take the calls of a method that is not among them, or null.
  [[nodiscard]] const binding::Method* standInFor(const binding::Method& absent) const;

 private:
  /// The types of a call's arguments. `null` is one.
  using Types = std::vector<java::Type>;

  [[nodiscard]] bool isSubtype(const java::Type& from, const java::Type& to) const;
  /// A class that implements the first, and is also a subtype of the second. Otherwise null.
  [[nodiscard]] const java::Type* implementerOf(const java::Type& interface,
                                                const java::Type& other) const;
  [[nodiscard]] bool fits(const Types& from, const Types& to) const;
  [[nodiscard]] std::optional<Types> sharedCall(const binding::Method& usual, const Types& ofUsual,
                                                const Types& ofExtra) const;
  [[nodiscard]] const binding::Method* choose(const std::vector<const binding::Method*>& methods,
                                              const Types& call) const;

  const binding::Classes& classes_;
  const Implementers* implementers_;
  std::vector<const binding::Method*> methods_;
};

}  // namespace sunda::plan
