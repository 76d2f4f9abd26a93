#pragma once

#include <string>
#include <vector>

namespace sunda::cli {

struct Init {
  std::vector<std::string> headers;
  std::string package;
};

/// Writes a commented `sunda.toml` in the current folder. Throws InputError if there is one already.
void writeSettings(const Init& request);

}  // namespace sunda::cli
