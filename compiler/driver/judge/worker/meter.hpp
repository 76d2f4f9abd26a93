#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/CodeGenOptions.h>
#include <llvm/IR/Module.h>

#include <fstream>
#include <memory>

#include "driver/judge/protocol.hpp"

namespace sunda::driver {

/// Estimates how far a job has come from the steps that Clang and LLVM take, and writes that to its progress file.
class Meter {
 public:
  explicit Meter(const Job& job);

  /// With a step for each function that is parsed or instantiated.
  std::unique_ptr<clang::ASTConsumer> watchParsing(std::unique_ptr<clang::ASTConsumer> consumer);
  /// With a step for each pass over a function.
  void watchPasses(llvm::Module& module, clang::CodeGenOptions& options);
  void step();

 private:
  /// Starts a stage that takes about so many steps, and ends at that percentage.
  void begin(std::size_t steps, int end);

  std::ofstream file_;
  int percent_ = 0;
  int end_ = 0;
  std::size_t stepsLeft_ = 0;  ///< Until the next percent.
  std::size_t expectedSteps_ = 0;
};

}  // namespace sunda::driver
