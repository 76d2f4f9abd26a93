#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "rules/rules.hpp"

namespace sunda::types {

class Inheritance;

/// What the rules say of a class, or of a class that it derives from.
struct Traits {
  std::optional<config::Family> family;
  std::optional<bool> borrows;
  /// The intrusive pointer by which the API holds it, if any.
  const api::Record* intrusivePointer = nullptr;
  const api::Type* crossesAs = nullptr;  ///< What Java sees in its place.
  bool isHandle = false;
  bool isThreadBound = false;
  bool wakesCalls = false;
};

/// The headers, as the rules amend them. No answer depends on a phase, or on what was asked before.
class Declarations {
 public:
  Declarations(const api::Api& api, rules::Rules& rules, const Inheritance& inheritance);

  [[nodiscard]] const api::Api& api() const { return api_; }
  [[nodiscard]] rules::Rules& rules() const { return rules_; }
  [[nodiscard]] const Inheritance& inheritance() const { return inheritance_; }
  /// Whether an earlier binding has its class, to which nothing can be added.
  [[nodiscard]] bool isInherited(const api::Record& record) const;
  [[nodiscard]] const Traits& traits(const api::Record& record) const;
  /// Whether a parameter of this enum also takes its integer.
  [[nodiscard]] bool takesInteger(const api::Enum& enumeration) const;

  /// The name that a record gets if nothing else wants it.
  [[nodiscard]] std::string wantedName(const api::Record& record) const;
  /// A type's part in a composed name: `Long` and `String` in `LongStringMap`.
  [[nodiscard]] std::string namePart(const api::Type& type) const;
  /// The name that a rule gives a record, or a pointer to a function of this type.
  [[nodiscard]] std::optional<std::string> renamed(const api::Type& type) const;
  /// A rule's `rename`, with its placeholders filled in for this declaration.
  [[nodiscard]] std::string newName(const config::Rule& rule, const api::Declaration& declaration,
                                    const std::vector<api::Type>& arguments = {}) const;

 private:
  struct Cache;

  [[nodiscard]] const api::Record* intrusivePointerTo(const api::Record& record) const;
  [[nodiscard]] std::string instanceName(const api::Record& record) const;

  const api::Api& api_;
  rules::Rules& rules_;
  const Inheritance& inheritance_;
  std::shared_ptr<Cache> cache_;
};

/// The alias outside any class that names an instance, or null.
const api::Declaration* namingAlias(const api::Record& record);
/// The record that a type is, or points or refers to.
const api::Record* recordBehind(const api::Type& type);
/// Whether the type crosses as its value: it is not a reference through which C++ could write.
bool isPassedAsValue(const api::Type& type);
/// Whether an object of this class can point at another.
bool canHoldAddresses(const api::Record* record);

}  // namespace sunda::types
