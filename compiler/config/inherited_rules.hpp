#pragma once

#include <vector>

#include "config/config.hpp"
#include "config/manifest.hpp"

/// An earlier binding's rules hold in a later one, so that a type converts and a virtual method is called alike in
/// both.
namespace sunda::config {

/// A binding's own rules, without what only concerns its own classes or names its files.
std::vector<manifest::Rule> rulesToHandOn(const std::vector<Rule>& rules);

/// A `skip` is a rule by itself, as it does not apply to what the later binding's headers declare.
std::vector<Rule> inheritedRules(const Ancestor& ancestor);

}  // namespace sunda::config
