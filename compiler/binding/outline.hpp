#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "api/api.hpp"
#include "binding/java/type.hpp"

/// The results of the phases that come before any member is planned.
namespace sunda::binding {

/// What gets a Java type, in declaration order.
struct Selection {
  std::vector<const api::Record*> records;
  std::vector<const api::Enum*> enums;
  /// Classes that would be here if no rule skipped them.
  std::vector<const api::Record*> skipped;
};

/// How the earlier targets of one jar bear on the names of the next.
struct Precedents {
  /// The name that each type was awarded, by what it is in C++ and the name that it wanted.
  std::map<std::string, std::string> names;
  /// The same for the requested classes that this target has too.
  std::map<std::string, std::string> requestedNames;
  /// Types that are so unlike this target's of that name that the two cannot be one.
  std::unordered_set<java::Type> clashing;
  std::string suffix;  ///< What this target's then get after their names: `_windows_x86_64`.
};

/// The Java name of everything that was selected.
struct Names {
  std::string package;
  java::Type global;
  java::Type preset;
  std::unordered_map<const api::Record*, java::Type> classes;
  /// Those that are Java enums. The others are constants.
  std::unordered_map<const api::Enum*, java::Type> enums;
  /// What a class that is made later may not be called.
  std::set<std::string> taken;
  /// Those that were given, and the names that were awarded here.
  Precedents precedents;

  /// Where a declaration's static members go: its enclosing class, or the global class.
  [[nodiscard]] const java::Type& scopeOf(const api::Declaration& declaration) const {
    const auto found = classes.find(declaration.parent);
    return found == classes.end() ? global : found->second;
  }
};

/// A base that has a Java class, reached directly or through bases that have none.
struct Ancestor {
  const api::Record* record = nullptr;
  std::uint64_t offset = 0;
  bool isVirtual = false;
};

/// The ancestor that each class extends. Null for one that extends none.
using Superclasses = std::unordered_map<const api::Record*, const api::Record*>;

/// How C++'s multiple inheritance is laid on Java's single inheritance.
struct Hierarchy {
  /// Of each selected record, in declaration order.
  std::unordered_map<const api::Record*, std::vector<Ancestor>> ancestors;
  /// The ancestor that each Java class extends, where it extends one.
  Superclasses superclasses;
  /// Classes that some subclass has at another address than its own.
  std::unordered_set<const api::Record*> shifted;

  /// Null if it extends Pointer.
  [[nodiscard]] const api::Record* superclassOf(const api::Record& record) const {
    const auto found = superclasses.find(&record);
    return found == superclasses.end() ? nullptr : found->second;
  }
};

}  // namespace sunda::binding
