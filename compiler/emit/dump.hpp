#pragma once

#include <string>
#include <vector>

#include "binding/binding.hpp"
#include "binding/outline.hpp"
#include "binding/table.hpp"

/// The results of the phases, for `--dump` and the golden tests. They are for people to read.
namespace sunda::emit {

std::string dump(const binding::Selection& selection);
std::string dump(const binding::Names& names, const binding::Selection& selection);
std::string dump(const binding::Hierarchy& hierarchy, const binding::Selection& selection);
/// Each method, with its rank and the slots that it needs.
std::string dump(const binding::Binding& binding, const binding::SlotLayout& layout);
std::string dump(const binding::SlotLayout& layout);
/// Each thunk in the definition that was tried last, under its verdict.
std::string dump(const std::vector<api::Thunk>& thunks, const std::vector<api::Verdict>& verdicts);

}  // namespace sunda::emit
