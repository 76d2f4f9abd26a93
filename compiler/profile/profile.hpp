#pragma once

#include <set>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "config/config.hpp"

/// JavaCPP's profile: its defaults, and the meaning that its `Info` has as a rule.
///
/// Such a rule names things as they are written, and one key can do several jobs:
///
///     pointer-types = "Cargo"       on a class                  is its name
///     pointer-types = "IntPointer"  with `cast`                 shows its memory as numbers
///     pointer-types = ["Sack", "Crate"]  on a type made from them    gives an overload for each
///
/// So once the headers are read, each name is resolved to declarations. The result is changes to those, and ordinary
/// rules that match them exactly.
namespace sunda::profile {

bool isUsedBy(const config::Config& config);

/// What the reader must look up, so that the rules can be resolved.
struct Lookups {
  struct Instance {
    std::string name;
    std::string arguments;
  };

  std::vector<std::string> types;
  std::vector<std::string> macros;
  std::set<std::string> mappedNames;  ///< Aliases and macros whose uses are marked.
  std::vector<Instance> instances;    ///< Those that cannot be made are no error.
};

Lookups lookupsFor(const config::Config& config);

/// Amends the declarations, and returns the settings with resolved rules. Its `javacpp` has only the new warnings.
config::Config resolve(api::Api& api, const config::Config& config);

}  // namespace sunda::profile
