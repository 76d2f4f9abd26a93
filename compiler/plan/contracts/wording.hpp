#pragma once

#include "api/api.hpp"

/// What a function's name and comment suggest. That only ever chooses between safe defaults.
namespace sunda::plan::wording {

bool sets(const api::Function& function);
/// It adds, attaches, registers or sets.
bool stores(const api::Function& function);
/// It puts something in a list or a tree.
bool addsChild(const api::Function& function);
bool removes(const api::Function& function);
/// Its result is something that it had, and no longer has.
bool handsOut(const api::Function& function);
/// It only answers a question.
bool asks(const api::Function& function);
/// It works on its arguments there and then.
bool processes(const api::Function& function);

bool makes(const api::Function& function);
bool destroys(const api::Function& function);
/// It destroys, and what it names is the class itself: `xmlFreeDoc`, but not `doc_free_cache`.
bool destroysWhole(const api::Function& function, const api::Record& record);
/// If its verb comes last, the class comes just before: `ring_free`, but not `ring_bytes_free`.
bool namesClassBesideVerb(const api::Function& function, const api::Record& record);
/// It ends or releases its object in some way, which may or may not free it.
bool ends(const api::Function& function);
bool countsReferences(const api::Function& function);
bool copies(const api::Function& function);
/// It holds options, or makes other objects from some.
bool isSettings(const api::Record& record);

/// Nothing if its comment does not say who owns its result.
std::optional<bool> givesResultToCaller(const api::Function& function);
bool takesOwnership(const api::Function& function);

}  // namespace sunda::plan::wording
