#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>

#include "support/process.hpp"

namespace sunda::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view eraseLine = "\r\033[K";
/// A log gets a line this often even if the step is the same, to show that the build is alive.
constexpr auto longestSilence = 30s;

bool isTerminal() { return isatty(STDERR_FILENO) != 0 && environmentVariable("TERM") != "dumb"; }

/// A line that wraps cannot be erased, since a carriage return goes back only to the start of its last row.
std::string fitted(const std::string& line) {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return line;
  return fmt::format("{:.{}}", line, size.ws_col - 1);
}

void printLabelled(std::string_view label, std::string_view colour, std::string_view message) {
  if (isTerminal() && environmentVariable("NO_COLOR").empty()) {
    fmt::print(stderr, "\033[{}m{}:\033[0m {}\n", colour, label, message);
  } else {
    fmt::print(stderr, "{}: {}\n", label, message);
  }
}

}  // namespace

void printError(std::string_view message) { printLabelled("error", "1;31", message); }

void printWarning(std::string_view message) { printLabelled("warning", "1;35", message); }

ProgressLine::ProgressLine() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

void ProgressLine::show(const std::string& status) {
  const std::scoped_lock lock(mutex_);
  status_ = status;
}

void ProgressLine::warn(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  if (isTerminal()) std::fputs(std::string(eraseLine).c_str(), stderr);
  printWarning(message);
}

void ProgressLine::run(const std::stop_token& stop) {
  const bool rewrites = isTerminal();
  const auto start = std::chrono::steady_clock::now();
  auto lastShown = start;
  std::string shown;
  std::unique_lock lock(mutex_);
  while (!wakeUp_.wait_for(lock, stop, rewrites ? 500ms : 5000ms, [&] { return stop.stop_requested(); })) {
    const auto now = std::chrono::steady_clock::now();
    if (status_.empty() || (!rewrites && status_ == shown && now - lastShown < longestSilence)) continue;
    shown = status_;
    lastShown = now;
    const auto seconds = (now - start) / 1s;
    const std::string line = fmt::format("[{}:{:02}] {}", seconds / 60, seconds % 60, shown);
    std::fputs((rewrites ? std::string(eraseLine) + fitted(line) : line + '\n').c_str(), stderr);
  }
  if (rewrites && !shown.empty()) std::fputs(std::string(eraseLine).c_str(), stderr);
}

}  // namespace sunda::cli
