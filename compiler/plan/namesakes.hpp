#pragma once

#include "plan/planner.hpp"

/// A type named like the first part of the package hides the package, so that no class can be named in full.
/// That does no harm while each simple name has one meaning, as with the struct `sqlite3` in the package `sqlite3`.
namespace sunda::plan {

/// Whether a type hides the package although some class may have to be named in full.
bool hidesPackage(const binding::Binding& binding);

/// Puts an underscore before such types' names, and keeps later classes from taking one. It follows `nameTypes`.
void renameNamesakes(Planner& planner);

}  // namespace sunda::plan
