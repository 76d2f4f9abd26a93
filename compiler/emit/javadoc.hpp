#pragma once

#include <string>
#include <vector>

#include "binding/members.hpp"

namespace sunda::emit {

/// The lines of a Javadoc comment, or none. The user's text stays text, whatever it holds.
std::vector<std::string> javadoc(const binding::Doc& doc, const binding::Method* method = nullptr);

}  // namespace sunda::emit
