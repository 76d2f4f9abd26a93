#include <fmt/format.h>

#include <chrono>
#include <set>

#include "cli/arguments.hpp"
#include "cli/explain.hpp"
#include "cli/terminal.hpp"
#include "config/load.hpp"
#include "driver/build.hpp"
#include "driver/folders.hpp"
#include "driver/report.hpp"
#include "driver/report_page.hpp"
#include "driver/sysroots.hpp"
#include "support/files.hpp"
#include "target/target.hpp"

namespace sunda::cli {
namespace {

constexpr int badInput = 1;
constexpr int badUsage = 2;

std::vector<std::string> targetsOf(const config::Config& config) {
  return config.targets.empty() ? std::vector{target::host().name} : config.targets;
}

void warnOfMissingFolders(const config::Config& config) {
  std::set<std::string> shown;
  for (const std::string& name : targetsOf(config)) {
    for (const std::string& warning : driver::missingFolders(config::settingsFor(config, name))) {
      if (shown.insert(warning).second) printWarning(warning);
    }
  }
}

driver::Summary buildWithProgress(const config::Config& config) {
  ProgressLine progress;
  std::vector<std::string> shown;
  const driver::Installation installation = driver::findInstallation();
  std::vector<target::Target> targets;
  for (const std::string& name : targetsOf(config)) targets.push_back(driver::findTarget(name, config, installation));
  driver::Summary summary = driver::build(
      config, targets, installation, [&](const std::string& status) { progress.show(status); },
      [&](const std::string& warning) { progress.warn(shown.emplace_back(warning)); });
  for (const std::string& warning : shown) std::erase(summary.warnings, warning);
  return summary;
}

void run(const config::Config& config) {
  // Before the build, as they may be why it fails.
  warnOfMissingFolders(config);
  const auto start = std::chrono::steady_clock::now();
  const driver::Summary summary = buildWithProgress(config);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  for (const std::string& warning : summary.warnings) printWarning(warning);
  fmt::print("{} {} declarations bound, {} left out.\n",
             summary.wasUpToDate ? "Up to date:" : fmt::format("Built in {:.1f} s:", elapsed.count()), summary.bound,
             summary.skipped);
  fmt::print("Class path: {}\n", displayPath(config.output / "lib/*"));
  if (summary.skipped > 0) {
    fmt::print("Reasons:    {}, or sunda explain NAME\n", displayPath(config.output / driver::reportPageName));
  }
  if (summary.guesses > 0) {
    fmt::print("Guesses:    {} about what C++ keeps, frees or needs. See {}\n", summary.guesses,
               displayPath(config.output / driver::reportPageName));
  }
}

void run(const Explain& request) { fmt::print("{}", explain(driver::loadReport(request.output), request.name)); }

void run(const Init& request) {
  for (const std::string& warning : writeSettings(request)) printWarning(warning);
  fmt::print("Wrote sunda.toml. {} run sunda build.\n",
             request.headers.empty() && !request.javacpp ? "List the headers in it, then" : "Now");
}

void run(const FetchSysroot& request) {
  fmt::print("{}\n", driver::fetchSysroot(request.target, driver::findInstallation()).string());
}

void run(const Print& request) { fmt::print("{}", request.text); }

}  // namespace
}  // namespace sunda::cli

int main(int argc, char** argv) {
  using namespace sunda::cli;
  try {
    std::visit([](const auto& request) { run(request); }, parseArguments(argc, argv));
    return 0;
  } catch (const UsageError& error) {
    printError(fmt::format("{}\nRun sunda --help for the commands and flags.", error.what()));
    return badUsage;
  } catch (const std::logic_error& error) {
    printError(fmt::format("a fault in Sunda itself: {}", error.what()));
    return badInput;
  } catch (const std::exception& error) {
    printError(error.what());
    return badInput;
  }
}
