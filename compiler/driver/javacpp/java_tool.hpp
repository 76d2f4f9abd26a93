#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/installation.hpp"
#include "support/archive.hpp"

/// Runs a command of tool/java/org/sunda/tool/Main.java, with the user's classes on its class path.
namespace sunda::driver {

/// Throws InputError if the tool finds a mistake of the user's.
std::string runJavaToolOnBytes(const Installation& installation, const std::vector<std::filesystem::path>& classPath,
                               const std::string& command, const std::string& request);

/// The request and the reply have the fields of the command's Java records, in their order.
template <class Reply, class Request>
Reply runJavaTool(const Installation& installation, const std::vector<std::filesystem::path>& classPath,
                  const std::string& command, const Request& request) {
  return archive::unpack<Reply>(runJavaToolOnBytes(installation, classPath, command, archive::pack(request)));
}

}  // namespace sunda::driver
