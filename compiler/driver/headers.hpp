#pragma once

#include "driver/context.hpp"
#include "read/read.hpp"

namespace sunda::driver {

/// Whether one of the binding's own rules surely skips the declaration of this name.
bool isSkipped(const config::Config& config, std::string_view name);
/// The same with the inherited rules too, for a declaration that the bound headers may only mention.
bool isSkippedOutsideRoots(const config::Config& config, std::string_view name);

/// What the settings ask of the reader. It has no command yet, and refers to `config`.
read::Request requestFor(const config::Config& config);

/// Reads the headers as the settings ask. `isDefined` says whether a symbol would link.
api::Api readHeaders(const Context& context, std::function<bool(std::string_view)> isDefined,
                     api::natives::Natives* natives = nullptr);

}  // namespace sunda::driver
