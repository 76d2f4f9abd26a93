#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/members/assembly.hpp"

/// The parts of the members phase, and what they lend one another.
namespace sunda::plan {

// descriptors.cpp
/// Tells the runtime of each class: its size, bases and subclasses.
void addDescriptors(Assembly& assembly);

// enums.cpp
void planEnums(Assembly& assembly);
/// Gives each unscoped enum's constants as integers too, under the names that are still free.
void addEnumIntegers(Assembly& assembly);

// classes.cpp
void planClass(binding::Class& type, Assembly& assembly);

// constructors.cpp
/// A class's own constructors, each of which also serves Java subclasses, and its array allocator.
void planConstructors(binding::Class& owner, Assembly& assembly);
/// Makes `this` an array of `size` objects. A `destroy` thunk takes the place of `delete[]`.
java::Expr arrayAllocation(const binding::Class& owner, const std::optional<cpp::Thunk>& destroy);

// converting.cpp
/// Says which of a function's Java constructors let another value stand for their class.
void markConverting(std::vector<binding::Method>& constructors, const api::Function& function,
                    const types::Context& context);
/// The constructors that the class would declare, if each conversion to it were one.
std::vector<api::Function> conversionsAsConstructors(const api::Record& record,
                                                     const types::Context& context);

// equality.cpp
/// Has `equals(Object)` and `hashCode()` follow `operator==` and `std::hash`, in every class.
void addEquality(Assembly& assembly);

// ranges.cpp
/// Makes a class with `begin()` and `end()` Iterable.
void planRange(types::ClassBuilder& builder);

// fields.cpp
void planField(const api::Field& field, binding::Class& owner, Assembly& assembly);
/// The getters and setters that it would add, even if a rule skips the field.
std::vector<types::Callable> accessorsOf(const api::Field& field, const binding::Class& owner,
                                         Assembly& assembly);
/// Adds the index for the next dimension of the array called `array`. It is checked unless `length`
/// is zero.
void addIndexParameter(types::Callable& access, const std::string& array, std::uint64_t length,
                       const types::Context& context);

// variables.cpp
void planVariable(const api::Variable& variable, binding::Class& owner, Assembly& assembly);

// checks.cpp
/// Has the callable's expressions call the rule's `check` first, if it has one.
void addCheck(types::Callable& callable, const api::Function& function, const config::Rule& rule);

}  // namespace sunda::plan
