#include "tariff.hpp"

#include <yaml-cpp/yaml.h>

#include <exception>

struct Tariff::Rates {
  const YAML::Node bySpice;
};

Tariff::Tariff(const std::string& rates) : rates_(new Rates{YAML::Load(rates)}) {}

Tariff::~Tariff() = default;

std::int64_t Tariff::dues(const std::string& manifest) const {
  try {
    std::int64_t sum = 0;
    for (const auto& item : YAML::Load(manifest)) {
      sum += rates_->bySpice[item.first.Scalar()].as<std::int64_t>() * item.second.as<int>();
    }
    return sum;
  } catch (const YAML::Exception&) {
    std::throw_with_nested(BadManifest("cannot price " + manifest));
  }
}
