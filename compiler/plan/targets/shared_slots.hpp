#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "binding/binding.hpp"
#include "binding/table.hpp"
#include "plan/targets/platforms.hpp"

namespace sunda::plan {

/// Lets slots of different targets share an index, so that one piece of Java serves them all.
///
/// `f(int64_t)` has a thunk for `long` on Linux and one for `long long` on Windows, and its Java is
/// the same but for that slot. So both get the index 7, and each table has its own thunk there.
/// A slot has only one index, since the runtime knows classes and kept arguments by it.
class SharedSlots {
 public:
  explicit SharedSlots(std::span<const binding::Binding> bindings);

  /// Adds a slot that the target's binding did not have at first.
  void add(const binding::Slot& slot, std::size_t target);

  /// Whether the two are the same Java once their slots share indices, which they then do.
  bool unify(const java::Expr& a, const java::Expr& b);
  bool unify(const java::Block& a, const java::Block& b);
  bool unify(const binding::Slot& a, const binding::Slot& b);

  [[nodiscard]] binding::SlotLayout layOut() const;

 private:
  struct Entry {
    binding::Slot slot;
    std::size_t leader;  ///< Itself, or an earlier entry whose index it shares.
    TargetSet targets;   ///< Of a leader: those whose tables have something at its index.
  };

  bool unify(const java::Statement& a, const java::Statement& b);
  [[nodiscard]] std::size_t leaderOf(const binding::Slot& slot) const;

  std::span<const binding::Binding> bindings_;
  std::vector<Entry> entries_;
  std::unordered_map<binding::Slot, std::size_t> places_;
};

/// What some targets have in common.
template <class Code>
struct Branch {
  TargetSet targets;
  Code code;
};

/// Adds a target to the first branch whose code can serve it, or else gives it one of its own.
template <class Code, class Unify>
void addToBranches(std::vector<Branch<Code>>& branches, std::size_t target, Code code,
                   const Unify& unify) {
  for (Branch<Code>& branch : branches) {
    if (!unify(branch.code, code)) continue;
    branch.targets.insert(target);
    return;
  }
  branches.push_back({{target}, std::move(code)});
}

template <class Code>
void addToBranches(std::vector<Branch<Code>>& branches, std::size_t target, Code code,
                   SharedSlots& slots) {
  addToBranches(branches, target, std::move(code),
                [&](const Code& a, const Code& b) { return slots.unify(a, b); });
}

/// Runs the code of the branch that the program is on. The first needs no test.
java::Block chooseAmong(const std::vector<Branch<java::Block>>& branches,
                        const Platforms& platforms);
java::Expr chooseAmong(const std::vector<Branch<java::Expr>>& branches, const Platforms& platforms);

}  // namespace sunda::plan
