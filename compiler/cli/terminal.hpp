#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

/// Everything here goes to standard error.
namespace sunda::cli {

void printError(std::string_view message);
void printWarning(std::string_view message);

/// Shows what a long build is doing, and nothing for a short one.
/// A terminal gets one line that is rewritten and finally erased. A pipe gets an occasional new line.
class ProgressLine {
 public:
  ProgressLine();

  void show(const std::string& status);
  /// Prints a warning above the line.
  void warn(std::string_view message);

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wakeUp_;
  std::string status_;
  std::jthread thread_;
};

}  // namespace sunda::cli
