// A std::any and a std::expected can be read and made, and a string can be taken with nothing left to free.
#pragma once
#include <any>
#include <expected>
#include <memory>
#include <string>
namespace api {
struct Parcel {
  int grams = 0;
  std::string label() const { return std::string("a\0b", 3); }
  const char* carrier() const { return "barge"; }
  std::u16string town() const { return u"Ely"; }
};
inline std::any setting(int which) {
  if (which == 0) return 7;
  if (which == 1) return std::size_t{8};
  if (which == 2) return "literal";
  if (which == 3) return Parcel{250};
  if (which == 4) return 'c';
  return {};
}
inline std::string describe(const std::any& value) {
  if (const auto* number = std::any_cast<int>(&value)) return "int " + std::to_string(*number);
  if (const auto* text = std::any_cast<std::string>(&value)) return "string " + *text;
  if (const auto* parcel = std::any_cast<Parcel>(&value)) return "parcel " + std::to_string(parcel->grams);
  return value.type() == typeid(double) ? "double" : "other";
}

enum class Refusal { TooHeavy, Closed };
inline std::expected<Parcel, std::string> weigh(int grams) {
  if (grams < 0) return std::unexpected("negative weight");
  return Parcel{grams};
}
inline std::expected<void, Refusal> post(int grams) {
  if (grams > 1000) return std::unexpected(Refusal::TooHeavy);
  return {};
}
inline std::expected<std::unique_ptr<Parcel>, int> fetch() { return std::make_unique<Parcel>(Parcel{5}); }
using Fare = std::expected<int, int>;
inline int settle(const Fare& fare) { return fare ? *fare : -fare.error(); }
inline void spoil(std::expected<Parcel, std::string>& parcel) { parcel = std::unexpected("spoilt"); }
}  // namespace api
