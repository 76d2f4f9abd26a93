#include "build/request.hpp"

#include <algorithm>
#include <ranges>

#include "config/pattern.hpp"

namespace sunda::build {
namespace {

bool isSkipped(const config::Config& config, std::string_view name) {
  const auto coversName = [&](const std::string& pattern) { return config::matches(pattern, name); };
  for (const config::Rule& rule : config.rules | std::views::reverse) {
    if (rule.skip && std::ranges::any_of(rule.match, coversName)) return *rule.skip;
  }
  return false;
}

}  // namespace

read::Request makeRequest(const config::Config& config, std::vector<std::string> command,
                          std::function<bool(std::string_view)> isDefined) {
  read::Request request{.command = std::move(command),
                        .headers = config.headers,
                        .isDefined = std::move(isDefined),
                        .isSkipped = [&config](std::string_view name) { return isSkipped(config, name); }};
  for (const config::Rule& rule : config.rules) {
    if (rule.cppMembers && std::ranges::count(request.extraHeaders, rule.cppMembers->string()) == 0) {
      request.extraHeaders.push_back(rule.cppMembers->string());
    }
    for (const std::string& name : rule.match) {
      for (const std::string& arguments : rule.instantiate) {
        request.instantiations.push_back(
            {.name = name.starts_with("::") ? name.substr(2) : name, .arguments = arguments, .place = rule.place});
      }
    }
  }
  return request;
}

}  // namespace sunda::build
