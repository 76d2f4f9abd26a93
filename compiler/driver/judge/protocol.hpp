#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "driver/link/initializer.hpp"

/// What the judge and its worker say to each other: `compile-thunks JOB_FILE OUTCOME_FILE`.
namespace sunda::driver {

/// The worker's exit status when it could not read or write its files, which says nothing about the code.
inline constexpr int workerFileFailure = 3;

/// The function by which a library gives the address of one of its thread-locals, where none can be imported.
inline std::string accessorOf(const std::string& threadLocal) { return "sunda_address_of_" + threadLocal; }

/// A thunk's definition, or a snippet.
struct Part {
  std::string symbol;  ///< Empty for a snippet.
  std::string text;

  static auto fields(auto& self) { return std::tie(self.symbol, self.text); }
};

struct Job {
  std::vector<std::string> command;
  std::vector<std::string> precompiled;  ///< The headers that come before the parts, each made on top of the last.
  std::string precompilesTo;             ///< If set, the parts become one more such header, in this file.
  std::vector<Part> parts;
  bool isSourceFile = false;  ///< The command names one of the user's files to compile, and there are no parts.
  bool hasSources = false;    ///< The library has any such file.
  std::string progressFile;   ///< If set, it gets a byte for each percent of the job that is done.
  std::string knownCode;      ///< If the outcome's `code` is this, the caller has its object and leaves already.
  std::vector<std::string> inherited;  ///< The symbols that earlier bindings have, and the object must import.

  static auto fields(auto& self) {
    return std::tie(self.command, self.precompiled, self.precompilesTo, self.parts, self.isSourceFile, self.hasSources,
                    self.progressFile, self.knownCode, self.inherited);
  }
};

struct Outcome {
  std::string firstError;                     ///< Empty if the job compiled.
  std::map<std::size_t, std::string> errors;  ///< For each part that is known to be at fault.
  std::vector<std::string> inputs;            ///< The files that it read, or looked for in vain.

  std::string code;  ///< A digest of what the optimiser was given.
  std::string object;
  std::vector<Initializer> initializers;
  std::vector<std::string> leaves;
  bool hasCrashed = false;  ///< The worker gave no outcome, and `firstError` has its last words.

  static auto fields(auto& self) {
    return std::tie(self.firstError, self.errors, self.inputs, self.code, self.object, self.initializers, self.leaves);
  }
};

}  // namespace sunda::driver
