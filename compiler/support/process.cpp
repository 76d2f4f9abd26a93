#include "support/process.hpp"

#include <fmt/format.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <stdexcept>

#include "support/files.hpp"
#include "support/temporary_file.hpp"

namespace sunda {
namespace {

std::vector<llvm::StringRef> environmentWith(const std::vector<std::string>& settings) {
  std::vector<llvm::StringRef> environment(settings.begin(), settings.end());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto sameName = [&](llvm::StringRef setting) {
      return setting.split('=').first == llvm::StringRef(*entry).split('=').first;
    };
    if (std::ranges::none_of(settings, sameName)) environment.emplace_back(*entry);
  }
  return environment;
}

bool wasStoppedFromOutside(const std::string& signalName) {
  return std::ranges::any_of(std::array{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGXFSZ, SIGXCPU},
                             [&](int signal) { return signalName.starts_with(strsignal(signal)); });
}

}  // namespace

ProcessResult runProcess(const Command& command, const std::vector<std::string>& settings) {
  const std::string output = createTemporaryFile();
  const llvm::FileRemover removeOutput(output);
  const std::string errors = createTemporaryFile();
  const llvm::FileRemover removeErrors(errors);

  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  std::string failure;
  bool didNotStart = false;
  const int status = llvm::sys::ExecuteAndWait(command.front(), arguments, environmentWith(settings),
                                               {llvm::StringRef(), llvm::StringRef(output), llvm::StringRef(errors)}, 0,
                                               0, &failure, &didNotStart);
  if (didNotStart || status == -1) throw std::runtime_error(fmt::format("cannot run {}: {}", command.front(), failure));
  if (status < 0 && wasStoppedFromOutside(failure)) {
    throw std::runtime_error(fmt::format("{} was stopped: {}. If memory ran out, set SUNDA_JOBS=1 and build again.",
                                         command.front(), failure));
  }
  return {.status = status, .output = readFile(output), .errors = readFile(errors) + failure};
}

std::optional<std::string> findProgram(const std::string& name) {
  const auto path = llvm::sys::findProgramByName(name);
  return path ? std::optional(*path) : std::nullopt;
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Command splitFlags(const std::string& text) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> flags;
  llvm::cl::TokenizeGNUCommandLine(text, saver, flags);
  return {flags.begin(), flags.end()};
}

}  // namespace sunda
