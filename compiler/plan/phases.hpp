#pragma once

#include <cstdint>
#include <vector>

#include "binding/binding.hpp"
#include "binding/table.hpp"
#include "config/config.hpp"
#include "plan/hand_written.hpp"
#include "types/context.hpp"

/// The phases from headers to a binding, in their order. Each returns its result and changes
/// nothing else. Any may throw InputError, for a rule that cannot apply.
namespace sunda::plan {

/// Finds the records and enums that the bound headers declare, or that their signatures reach.
binding::Selection select(const types::Declarations& declarations);

/// What happens to a type that is called like the first part of the package. See `hidesPackage`.
enum class Namesakes : std::uint8_t { Keep, Rename };

binding::Names name(const types::Declarations& declarations, const binding::Selection& selection,
                    const config::Config& config, const std::vector<JavaSource>& sources,
                    Namesakes namesakes);

binding::Hierarchy planHierarchy(const types::Declarations& declarations,
                                 const binding::Selection& selection, const binding::Names& names);

/// Makes every class, with every method that might go in it. Several may want one signature.
binding::Binding planMembers(const types::Context& context, const config::Config& config,
                             const std::vector<JavaSource>& sources);

/// A type called `sqlite3` hides the package `sqlite3`, so that no class can be named in full. This
/// is whether that happens and matters, since some simple name has two meanings.
bool hidesPackage(const binding::Binding& candidates);

binding::SlotLayout layOutSlots(const binding::Binding& candidates);

/// A warning that names the cause, if there are far more thunks than the headers have functions.
std::optional<std::string> explainGrowth(const api::Api& api, const binding::Binding& candidates,
                                         const binding::SlotLayout& layout);

/// Throws InputError if the `gauge` setting names a function that cannot serve as one.
void requireGauge(const config::Config& config, const binding::Verdicts& verdicts);

/// Keeps one method for each Java signature, drops those whose thunks were not built, and records
/// why.
binding::Binding settle(binding::Binding candidates, const binding::Verdicts& verdicts);

binding::Table fillTable(const binding::Binding& binding, const binding::SlotLayout& layout,
                         const binding::Verdicts& verdicts);

}  // namespace sunda::plan
