#pragma once

#include "binding/binding.hpp"
#include "binding/table.hpp"
#include "plan/targets/earlier_methods.hpp"

/// The parts of the settle phase.
namespace sunda::plan {

/// Gives each Java signature to one of the methods that want it, and drops the others.
void awardSignatures(binding::Binding& binding, const binding::Verdicts& verdicts,
                     const EarlierMethods& earlier, const std::string& suffix);

/// Drops each extra overload that would take a call from another method, or make it ambiguous.
void dropCapturingExtras(binding::Binding& binding);

/// Adds the extra overloads that `accepts` asks for. Throws InputError if a class cannot be made
/// from such a type.
void addConversions(binding::Binding& binding);

/// Makes each free operator a method of its first operand too, where that takes no other's calls.
void addOperatorMethods(binding::Binding& binding);

/// Adds the overloads that take what converts to a parameter's class.
void addImplicitConversions(binding::Binding& binding);

/// The candidates of the rank LastResort, by their class.
using LastResorts = std::vector<std::pair<java::Type, binding::Method>>;
/// Takes them out of their classes, so that they have no say in who gets which signature.
LastResorts takeLastResorts(binding::Binding& binding);
/// Puts back those whose function is bound, where they take no call from another method.
void addLastResorts(binding::Binding& binding, LastResorts candidates);

}  // namespace sunda::plan
