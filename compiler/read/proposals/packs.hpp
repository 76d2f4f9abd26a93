#pragma once

#include "read/proposals/trials.hpp"

namespace sunda::read {

/// The arguments to try for a template such as `template <class... Args> void note(Args&&...)`.
class Packs {
 public:
  static constexpr unsigned maxLength = 3;

  Packs(TranslationUnit& unit, Trials& trials, const CommonTypes& common)
      : unit_(unit), trials_(trials), common_(common) {}

  /// Whether its parameters are types, the last of them a pack, and a call gives an argument of each.
  static bool endsWithPack(const clang::FunctionTemplateDecl& pattern);
  /// Whether a format string goes with the pack.
  bool isFormatted(const clang::FunctionTemplateDecl& pattern);
  /// Every mix of the usual types that has so many in all. Java widens a number to fit whatever overload there is, so
  /// they must be bound all together.
  std::vector<Arguments> mixes(const clang::FunctionTemplateDecl& pattern, unsigned length);

 private:
  TranslationUnit& unit_;
  Trials& trials_;
  const CommonTypes& common_;
};

}  // namespace sunda::read
