#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

/// Says which manifest could not be priced. The reason is nested in it.
struct BadManifest : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a harbour charges for a sack of each spice.
class Tariff {
 public:
  /// Reads YAML such as `{nutmeg: 12, clove: 9}`.
  explicit Tariff(const std::string& rates);
  ~Tariff();

  /// Prices a manifest of sacks, such as `{nutmeg: 3}`.
  std::int64_t dues(const std::string& manifest) const;

 private:
  struct Rates;
  std::unique_ptr<Rates> rates_;
};
