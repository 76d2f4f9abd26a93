#pragma once

#include "config/config.hpp"
#include "config/manifest.hpp"

/// The flags and libraries that go from one binding to the next.
namespace sunda::driver {

/// Without the object files, and with no archive linked whole: the binding's own library has those.
config::manifest::Settings settingsToHandOn(const config::Config& config);

/// Those that hold on any machine.
config::manifest::Settings withoutPaths(config::manifest::Settings settings);

/// The build's own settings win over the added ones.
void addSettingsOf(const config::Ancestor& ancestor, config::Config& config);

}  // namespace sunda::driver
