#pragma once

#include <span>

#include "plan/targets/shared_slots.hpp"

/// The parts of the merge phase.
namespace sunda::plan {

/// What they all work with.
struct Merging {
  std::span<binding::Binding> bindings;  ///< One for each target.
  Platforms platforms;
  SharedSlots slots;
  binding::Binding merged;
};

/// Each fills a class of the merged binding from the targets' versions of it.
void mergeMethods(const Versions<binding::Class>& versions, binding::Class& merged,
                  Merging& merging);
void mergeConstants(const Versions<binding::Class>& versions, binding::Class& merged,
                    Merging& merging);
void mergeEnums(const Versions<binding::Class>& versions, binding::Class& merged, Merging& merging);

/// Makes one subject of each declaration, and gives the targets' members the ids of those.
void mergeSubjects(Merging& merging);

/// Whether they are all literals, and not all the same.
bool areDifferentLiterals(const Versions<java::Expr>& values);
/// Makes each of them that is a literal read its value from its target's table instead.
void moveToTable(const Versions<java::Expr>& values, const java::Type& type,
                 const std::string& name, SharedSlots& slots);

}  // namespace sunda::plan
