#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "binding/binding.hpp"

/// Small tools for the pieces of Java and C++ that a binding holds.
namespace sunda::binding {

using Substitutions = std::vector<std::pair<std::string, std::string>>;

/// Replaces each `$key` in one pass, so that no value is read as a pattern. Unknown keys stay.
std::string fill(std::string_view pattern, const Substitutions& values);
/// Replaces `$0`.
std::string fill(std::string_view pattern, std::string value);

std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");
std::string capitalised(std::string word);
/// `night_bus` becomes `NightBus`.
std::string camelCase(std::string_view words);

/// Literals whose value is this text, whatever it holds. Bytes that are not UTF-8 are read as Latin-1 for Java.
std::string javaString(std::string_view text);
std::string cppString(std::string_view text);

/// The marker for a slot's index.
std::string indexOf(SlotId slot);
/// A Java expression that calls a slot's thunk.
std::string callOf(SlotId slot, const std::vector<std::string>& words);
/// A Java expression for the number in a slot.
std::string valueOf(SlotId slot);

/// Copies Java text, with each marker replaced by what `expand` makes of its content.
std::string expandMarkers(std::string_view java, const std::function<std::string(std::string_view)>& expand);
/// The slot that a marker's content stands for, if it is no class.
std::optional<SlotId> slotIn(std::string_view marker);
std::vector<SlotId> slotsIn(const std::vector<std::string>& java);
/// Java types as a reader would write them: generated classes in full, others by their simple names.
std::string readable(std::string_view java);

}  // namespace sunda::binding
