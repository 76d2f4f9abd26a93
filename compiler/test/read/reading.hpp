#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "read/read.hpp"

namespace sunda::read {

using Names = std::vector<std::string>;
using Kind = api::Type::Kind;

/// Reads headers from a folder of the test's own.
class Reading : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Returns the file's absolute path.
  std::string write(const std::string& name, const std::string& text);
  /// Reads `text` as `api.hpp`.
  void read(const std::string& text);
  void readRequest() { api = readApi(request); }
  /// The message with which reading `text` is refused.
  std::string refusal(const std::string& text);
  std::string refusal();
  /// Compiles `code` after the Api's includes, as a thunk would be.
  testing::AssertionResult compiles(const std::string& code);

  /// These take qualified names, and throw if there is no such declaration.
  [[nodiscard]] const api::Record& record(const std::string& name) const;
  [[nodiscard]] const api::Function& function(const std::string& name) const;
  [[nodiscard]] const api::Skip& skip(const std::string& name) const;
  [[nodiscard]] const api::Variable& variable(const std::string& name) const;
  [[nodiscard]] std::vector<api::Type> parameterTypes(const std::string& name) const;

  std::filesystem::path folder;
  Request request;
  api::Api api;
};

template <class Items>
Names namesOf(const Items& items) {
  Names names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

template <class Items>
Names qualifiedNamesOf(const Items& items) {
  Names names;
  for (const auto& item : items) names.push_back(item.qualifiedName);
  return names;
}

Names signaturesOf(const std::vector<api::Function>& functions);
testing::AssertionResult mentions(const std::string& text, const std::string& part);

}  // namespace sunda::read
