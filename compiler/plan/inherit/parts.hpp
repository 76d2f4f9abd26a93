#pragma once

#include <map>
#include <string>

#include "plan/members/assembly.hpp"

/// What the phases do for a binding that builds on earlier ones.
namespace sunda::plan {

// names.cpp

/// Gives the inherited types their earlier names.
void addInheritedNames(const types::Declarations& declarations, binding::Names& names);

// members.cpp

/// Adds the earlier bindings' classes, so that this one's can extend them and convert from them.
void addInheritedClasses(Assembly& assembly);

/// Joins this binding's classes to those, once they have their own members.
void relateToInherited(Assembly& assembly);

// describe.cpp

/// What a manifest has as a record's `layout`. Where it leaves out the fields, it is the start of
/// the one that has them.
std::string layoutOf(const api::Record& record, const config::Config& config);

// ../targets/alignment.cpp

/// The aliases that `alignApis` found to vary, with what it made of each.
std::map<std::string, std::uint8_t> varyingAliases(const api::Api& api);

/// Does for those what `alignApis` would with all the targets that the earlier binding had.
void alignAliases(api::Api& api, const std::map<std::string, std::uint8_t>& aliases);

}  // namespace sunda::plan
