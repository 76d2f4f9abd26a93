#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "profile/resolution.hpp"

namespace sunda::profile {

/// What the uses of a type become.
struct Mapping {
  /// The name of a rule that says how Java shows its memory, or that skips it. A use gets it as `mappedAlias`.
  std::string mark;
  std::optional<api::Type> value;           ///< The number that its values are.
  std::vector<const api::Record*> sources;  ///< The classes that a parameter takes in its place, one in each overload.
  const api::Record* base = nullptr;        ///< The standard smart pointer that it is derived from.
};

struct Mappings {
  std::map<std::string, Mapping> ofAliases;
  std::map<const api::Record*, Mapping> ofRecords;
  std::set<const api::Record*> namedRecords;  ///< Those that a rule gives a Java name.
};

/// Resolves the keys that name types and class templates.
Mappings resolveTypes(Resolution& resolution);

}  // namespace sunda::profile
