#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

namespace sunda::api {

/// How Sunda knows something about a function. Best first.
enum class Evidence : std::uint8_t {
  Rule,         ///< `sunda.toml` says so.
  Attribute,    ///< The declaration says so.
  Proof,        ///< The body shows it.
  Observation,  ///< It is looked at while the program runs.
  Guess,        ///< Nothing is known, so this is the safe default. A name or a comment may have chosen it.
};

/// The word for each in the report, in their order.
inline constexpr std::array<std::string_view, 5> evidenceNames{"rule", "attribute", "proof", "observation", "guess"};

inline std::string_view nameOf(Evidence evidence) { return evidenceNames.at(static_cast<std::size_t>(evidence)); }

/// One fact of a function's contract, for the Javadoc, the report and `sunda explain`.
struct Clause {
  std::string subject;  ///< A parameter's name, `this` or `result`.
  std::string fact;     ///< Follows the subject: `must not be null`.
  Evidence evidence = Evidence::Guess;
  std::string rule = {};  ///< For a guess: the line of a `[[rule]]` that would settle it, such as `keeps = ["log"]`.

  static auto fields(auto& self) { return std::tie(self.subject, self.fact, self.evidence, self.rule); }
  bool operator==(const Clause&) const = default;
};

}  // namespace sunda::api
