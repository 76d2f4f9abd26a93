#pragma once

#include "read/proposals/trials.hpp"

namespace sunda::read {

/// Finds the `std::function` that can stand for a parameter of any callable type.
class Callables {
 public:
  Callables(TranslationUnit& unit, Trials& trials, const CommonTypes& common)
      : unit_(unit), trials_(trials), common_(common) {}

  /// Those of the open places whose argument the template calls.
  std::vector<unsigned> placesIn(const clang::FunctionTemplateDecl& pattern, const Arguments& arguments);
  /// With a `std::function` at each of those places. Nothing unless each is called in one way, and that compiles.
  std::optional<Arguments> fill(const clang::FunctionTemplateDecl& pattern, Arguments arguments,
                                llvm::ArrayRef<unsigned> places);

 private:
  /// A callable that takes anything, and its result, which converts to anything.
  struct Probe {
    clang::QualType callable;
    clang::QualType result;
  };

  bool prepare();
  Probe newProbe();
  std::vector<clang::QualType> resultsToTry(const Probe& probe, const clang::FunctionDecl* instance,
                                            llvm::ArrayRef<clang::QualType> parameters) const;
  [[nodiscard]] std::optional<std::vector<clang::QualType>> parametersSeenBy(const Probe& probe) const;
  [[nodiscard]] clang::QualType asParameter(clang::QualType argument) const;
  clang::QualType functionOf(clang::QualType result, llvm::ArrayRef<clang::QualType> parameters);

  TranslationUnit& unit_;
  Trials& trials_;
  const CommonTypes& common_;
  std::optional<bool> isPrepared_;
  const clang::ClassTemplateDecl* function_ = nullptr;
  unsigned probes_ = 0;
};

}  // namespace sunda::read
