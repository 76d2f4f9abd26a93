#pragma once

#include <span>
#include <unordered_map>

#include "binding/binding.hpp"

namespace sunda::plan {

/// The methods that the earlier targets of one jar have settled on.
class EarlierMethods {
 public:
  explicit EarlierMethods(std::span<const binding::Binding> bindings);

  [[nodiscard]] bool has(const binding::Signature& signature) const {
    return members_.contains(signature);
  }

  /// Whether one of them has this method's signature, in its class or above or below that, and
  /// Java would not let the two be one method or override each other.
  [[nodiscard]] bool clashWith(const binding::Method& method, const binding::Class& owner,
                               const binding::Classes& classes) const;

 private:
  struct Member {
    const binding::Method* method;
    const binding::Class* owner;
    const binding::Classes* classes;
  };

  std::unordered_multimap<binding::Signature, Member> members_;
};

/// A macro's constant calls its getter, which may have got the suffix for clashing with another.
void followRenamedGetters(binding::Class& type, const std::string& suffix);

/// Whether two methods with one signature are declared alike, but for their results.
bool areCalledAlike(const binding::Method& a, const binding::Method& b);

}  // namespace sunda::plan
