#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "api/natives.hpp"
#include "binding/binding.hpp"
#include "binding/table.hpp"
#include "config/config.hpp"
#include "config/manifest.hpp"
#include "plan/hand_written.hpp"
#include "types/context.hpp"
#include "types/inheritance.hpp"

/// The phases from headers to a binding, in their order. Each returns its result and changes
/// nothing else. Any may throw InputError, for a rule that cannot apply.
namespace sunda::plan {

/// Finds the records and enums that the bound headers declare, or that their signatures reach.
binding::Selection select(const types::Declarations& declarations, const config::Config& config);

/// What happens to a type that is called like the first part of the package. See `hidesPackage`.
enum class Namesakes : std::uint8_t { Keep, Rename };

binding::Names name(const types::Declarations& declarations, const binding::Selection& selection,
                    const config::Config& config, const std::vector<JavaSource>& sources,
                    Namesakes namesakes, const binding::Precedents& precedents);

/// A class extends its first ancestor, unless the jar's targets have `agreed` on another.
binding::Hierarchy planHierarchy(const types::Declarations& declarations,
                                 const binding::Selection& selection, const binding::Names& names,
                                 const binding::Superclasses& agreed);

/// Makes every class, with every method that might go in it. Several may want one signature.
binding::Binding planMembers(const types::Context& context, const config::Config& config,
                             const std::vector<JavaSource>& sources,
                             const api::natives::Natives& natives);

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
/// why. A method that Java could not have beside one of an `earlier` target gets the suffix.
binding::Binding settle(binding::Binding candidates, const binding::Verdicts& verdicts,
                        std::span<const binding::Binding> earlier, const std::string& suffix);

/// Moves the members of a global class that is too large into a chain of superclasses.
void splitGlobalClass(binding::Binding& binding);

binding::Table fillTable(const binding::Binding& binding, const binding::SlotLayout& layout,
                         const binding::Verdicts& verdicts);

// A binding may build on earlier ones, and later ones on it.

/// Before selecting, and after `alignApis`: has the headers' types cross as the earlier bindings
/// had them. Throws InputError if a class is not what one of those was built with.
void adoptInherited(api::Api& api, const config::Config& config);

/// What a later binding needs to know of one target's candidates. It adds to the types of `java`.
config::manifest::Types describeTypes(const types::Declarations& declarations,
                                      const binding::Selection& selection,
                                      const binding::Names& names,
                                      const binding::Hierarchy& hierarchy,
                                      const binding::Binding& candidates,
                                      const config::Config& config, config::manifest::Java& java);

/// The same for the settled classes.
void describeClasses(const binding::Binding& binding, config::manifest::Java& java);

// Hand-written classes with `native` methods have their names and superclasses already, so these
// add them to the first three phases' results.

binding::Selection withDeclaredClasses(binding::Selection selection,
                                       const api::natives::Natives& natives);
void nameDeclaredClasses(binding::Names& names, const api::natives::Natives& natives);
binding::Superclasses withDeclaredSuperclasses(binding::Superclasses agreed,
                                               const binding::Names& names,
                                               const api::natives::Natives& natives);
/// After settling: throws InputError if some `native` method has no body.
void requireNatives(binding::Binding& binding);
/// Leaves the classes just their hand-written members. Returns their C++ types, by binary name.
std::map<std::string, std::string> reduceToOutline(binding::Binding& candidates);

// With several targets, each goes through those phases, and these make one set of classes of them.

/// Before selecting: gives an integer the widest Java type that it has on any target, and marks the
/// aliases and enums that differ.
void alignApis(std::span<api::Api* const> apis);

/// For each target, what its classes extend where the targets' own hierarchies differ.
std::vector<binding::Superclasses> agreeSuperclasses(
    std::span<const binding::Names> names, std::span<const binding::Hierarchy> hierarchies);

/// Adds to the precedents wherever the candidates' names do not fit those of the earlier targets.
/// Returns whether it did, in which case they must be planned again.
bool tightenPrecedents(const binding::Binding& candidates,
                       std::span<const binding::Binding> earlier, binding::Precedents& precedents);

/// `_windows_x86_64` for `windows-x86_64`.
std::string suffixOf(const std::string& platform);

/// Makes one binding of the settled ones, and a `layout` for the slots of all. Each of those gets
/// the slots of the constants that differ, and so has all that its table needs.
binding::Binding merge(std::span<binding::Binding> bindings, std::span<const std::string> platforms,
                       binding::SlotLayout& layout);

}  // namespace sunda::plan
