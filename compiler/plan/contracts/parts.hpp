#pragma once

#include "plan/contracts/contracts.hpp"

/// What the files behind `planContract` share.
namespace sunda::plan {

/// One function's contract while it is worked out, with a clause for each fact.
struct Draft {
  const api::Function& function;
  const config::Rule& rule;
  const types::Declarations& declarations;
  const Deleters& deleters;
  types::Contract contract = {};
  std::vector<api::Clause> clauses = {};

  [[nodiscard]] bool names(const std::vector<std::string>& listed, std::size_t index) const;
  [[nodiscard]] std::string nameOf(std::size_t index) const;
  /// A line of a rule that lists this parameter: `keeps = ["log"]`.
  [[nodiscard]] std::string ruleFor(std::string_view key, std::size_t index) const;
  /// How clauses speak of the keeper.
  [[nodiscard]] std::string keeperName(const api::Parameter& parameter) const;
  [[nodiscard]] bool isHandle(const api::Record* record) const {
    return record != nullptr && declarations.traits(*record).isHandle;
  }
  /// Whether what runs is the body in the headers.
  [[nodiscard]] bool isSeen() const {
    return function.hasBody && (!function.isVirtual || function.isFinal);
  }
  /// The class of what a call may store addresses in. Null if it has nothing that can.
  [[nodiscard]] const api::Record* keeper() const;
};

// transfers.cpp
/// Returns whether C++ frees the argument, now or later, so that nothing need keep it.
bool planTransfer(Draft& draft, std::size_t index);
void planReceiverTransfer(Draft& draft);

// keeping.cpp
void planKeeping(Draft& draft, std::size_t index);
void planCopying(Draft& draft, std::size_t index);
bool isSetterOfOneValue(const Draft& draft);

// texts.cpp
/// Comes after `planKeeping`.
void planSharedText(Draft& draft, std::size_t index);

// results.cpp
void planResult(Draft& draft);

}  // namespace sunda::plan
