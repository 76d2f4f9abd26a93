#pragma once

#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "binding/java/statement.hpp"

namespace sunda::plan {

/// Some of a jar's targets, by their places in its list.
using TargetSet = std::set<std::size_t>;

/// What one target has under a Java name that others may have too.
template <class Item>
struct Version {
  std::size_t target;
  Item* item;
};

/// In the order of the targets.
template <class Item>
using Versions = std::vector<Version<Item>>;

template <class Item>
TargetSet targetsOf(const Versions<Item>& versions) {
  TargetSet targets;
  for (const Version<Item>& version : versions) targets.insert(version.target);
  return targets;
}

/// Collects versions by a key, in the order that the keys first come up.
template <class Key, class Item>
class Matcher {
 public:
  void add(const Key& key, std::size_t target, Item& item) {
    const auto [place, isNew] = places_.try_emplace(key, all_.size());
    if (isNew) all_.emplace_back();
    all_[place->second].push_back({target, &item});
  }

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }

 private:
  std::unordered_map<Key, std::size_t> places_;
  std::vector<Versions<Item>> all_;
};

TargetSet without(TargetSet targets, const TargetSet& others);

/// The targets of one jar, and the Java that tells them apart.
class Platforms {
 public:
  explicit Platforms(std::span<const std::string> names);

  [[nodiscard]] const TargetSet& all() const { return all_; }
  [[nodiscard]] const std::string& nameOf(std::size_t target) const { return names_[target]; }
  [[nodiscard]] std::vector<std::string> namesOf(const TargetSet& targets) const;
  /// For Doc::platforms: nothing if they are the same as those of what it is in.
  [[nodiscard]] std::vector<std::string> namesUnless(const TargetSet& targets,
                                                     const TargetSet& around) const;

  /// Whether the program runs on one of these. The JIT folds it.
  [[nodiscard]] java::Expr isOneOf(const TargetSet& targets) const;
  /// Throws, and says that only these have `what`.
  [[nodiscard]] java::Statement refuse(const std::string& what, const TargetSet& having) const;
  /// The same as an expression that throws only on the others, for the first field of an interface.
  [[nodiscard]] java::Expr requireForFields(const std::string& what, const TargetSet& having) const;

 private:
  [[nodiscard]] std::vector<java::Expr> arguments(const std::string& what,
                                                  const TargetSet& having) const;

  std::span<const std::string> names_;
  TargetSet all_;
};

}  // namespace sunda::plan
