#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "config/config.hpp"
#include "config/manifest.hpp"
#include "types/declarations.hpp"

namespace sunda::plan {

/// How a library makes and frees each class's objects, as far as all of its functions show.
class Deleters {
 public:
  Deleters(const types::Declarations& declarations, const std::vector<config::Rule>& rules);

  /// Whether a `free` rule names the function.
  [[nodiscard]] bool isDeclared(const api::Function& function) const;
  /// Whether its name says that it frees its one argument, and nothing says otherwise.
  [[nodiscard]] bool isNamedToDestroy(const api::Function& function) const;
  /// Whether a body is seen to give its caller such an object, or one of a related class.
  [[nodiscard]] bool hasFactory(const api::Record& record) const;

  /// The function that frees such objects, or empty for `delete`. Nothing if that is in doubt.
  [[nodiscard]] std::optional<std::string> of(const api::Record& record, api::Origin origin) const;
  /// Whether any such function's body is seen to free its argument.
  [[nodiscard]] bool isProven(const api::Record& record) const;

  /// What a later binding, which does not read these functions, needs for the same answers.
  [[nodiscard]] config::manifest::Freeing factsOf(const api::Record& record) const;

 private:
  /// The one function that frees such objects, or empty.
  [[nodiscard]] std::string soleDeleterOf(const api::Record& record) const;
  void note(const api::Function& function);
  void noteFactory(const api::Record* record);

  std::set<std::string> declared_;
  /// The functions and methods that may end an object of each class.
  std::map<const api::Record*, std::vector<const api::Function*>> enders_;
  std::set<const api::Record*> counted_;
  std::set<const api::Record*> made_;
  std::map<const api::Record*, config::manifest::Freeing> inherited_;
};

}  // namespace sunda::plan
