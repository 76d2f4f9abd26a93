#pragma once

#include <set>
#include <string>
#include <vector>

#include "plan/planner.hpp"

/// The passes of planBinding, and what they lend one another.
namespace sunda::plan {

// select.cpp
void selectTypes(Planner& planner);
/// False for a standard base such as `enable_shared_from_this`, which would be a superclass with nothing in it.
bool isUsefulBase(const api::Record& record, Planner& planner);

// wanted_names.cpp
/// The alias outside any class that names an instance, or null.
const api::Declaration* namingAlias(const api::Record& record);
/// The name that a record gets if nothing else wants it.
std::string wantedName(const api::Record& record, Planner& planner);
std::string composedWord(const api::Type& type, Planner& planner);
/// A rule's `rename`, with its placeholders filled in for this declaration.
std::string newName(const config::Rule& rule, const api::Declaration& declaration,
                    const std::vector<api::Type>& arguments, Planner& planner);

// type_names.cpp
void nameTypes(Planner& planner);
/// Adds `name` to `taken`, with the lowest number after it that makes it new.
std::string claimName(const std::string& name, std::set<std::string>& taken);

// hierarchy.cpp
void planHierarchy(Planner& planner);

// enums.cpp
void planEnums(Planner& planner);

// classes.cpp
void planClasses(Planner& planner);

// ranges.cpp
void planRange(binding::Class& owner, Planner& planner);

// fields.cpp
void planFields(binding::Class& owner, Planner& planner);

// variables.cpp
void planVariables(const std::vector<api::Variable>& variables, binding::Class& owner, Planner& planner);

// hand_written.cpp
void addJavaMembers(binding::Class& owner, const std::filesystem::path& file);
void addJavaSources(Planner& planner);

// functions.cpp
void planFreeFunctions(Planner& planner);

/// Adds the index for an array's next dimension, which is checked unless `length` is zero.
void addIndexParameter(types::Callable& access, std::uint64_t length, Planner& planner);

}  // namespace sunda::plan
