#include "driver/judge/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "driver/judge/shards.hpp"
#include "support/error.hpp"
#include "support/threads.hpp"

// Finds the thunks that compile, in as few runs of the compiler as it can. Say a shard holds `a`, `b` and `c`, where
// `b` can copy its argument or else move it, and `c` has one definition:
//
//   Run 1 compiles a, b (copy) and c. The worker blames b and c. So b moves on to its next definition, and c is
//   dropped. Run 2 compiles a and b (move) with no error, and its object goes to the linker.
//
// If a run fails and no thunk is to blame, as after a crash, the shard is halved and each half is tried by itself.
namespace sunda::driver {
namespace {

using Status = api::Verdict::Status;

/// A thunk that failed may fail again with each of its other definitions. In a shard this large, such thunks are
/// retried in a shard of their own, so that the good ones are not compiled again each time.
constexpr std::size_t kWorthSettingApart = 100;

/// Shows how many thunks are settled, with an estimate for the runs of the compiler that are under way.
class Tally {
 public:
  Tally(const Progress& progress, std::size_t total) : progress_(progress), total_(total) { show(); }

  void estimate(const void* trial, std::size_t thunks) {
    const std::scoped_lock lock(mutex_);
    underWay_[trial] = thunks;
    show();
  }

  void endRun(const void* trial, std::size_t settled) {
    const std::scoped_lock lock(mutex_);
    underWay_.erase(trial);
    settled_ += settled;
    ++runs_;
    show();
  }

 private:
  /// The count falls back when a run fails, since its thunks must be compiled again. The run's number explains that.
  void show() const {
    std::size_t count = settled_;
    for (const auto& [trial, thunks] : underWay_) count += thunks;
    progress_(fmt::format("Compiling thunks: {} of {}, run {}", count, total_, runs_));
  }

  const Progress& progress_;
  std::size_t total_;
  std::mutex mutex_;
  std::map<const void*, std::size_t> underWay_;
  std::size_t settled_ = 0;
  std::size_t runs_ = 1;
};

/// Compiles one shard again and again, until it has no error. It writes only the verdicts of its own thunks.
class Trial {
 public:
  Trial(const ShardCompiler& compiler, std::span<const api::Thunk> thunks, std::span<api::Verdict> verdicts,
        Tally& tally)
      : compiler_(compiler), thunks_(thunks), verdicts_(verdicts), tally_(tally) {}

  /// Compiles until every thunk is in an object or has no definition left. Returns the clean outcomes.
  std::vector<Outcome> run(Shard shard) && {
    settle(std::move(shard));
    return std::move(built_);
  }

 private:
  /// A shard's text, and the thunks that fail with each of its parts.
  struct Source {
    std::vector<Part> parts;
    std::vector<Shard> users;
  };

  void settle(Shard shard) {
    const auto hasFailed = [&](std::size_t thunk) { return verdicts_[thunk].status != Status::Built; };
    for (std::erase_if(shard, hasFailed); !shard.empty(); std::erase_if(shard, hasFailed)) {
      Source source = compose(shard);
      Outcome outcome = compiler_.compile(
          std::move(source.parts), [&](std::size_t percent) { tally_.estimate(this, shard.size() * percent / 100); });
      if (outcome.firstError.empty()) {
        accept(shard, std::move(outcome));
        tally_.endRun(this, shard.size());
        return;
      }
      std::map<std::size_t, std::string> errors = blamedThunks(outcome, source);
      if (errors.empty()) {
        requireThatHeadersCompile();
        if (shard.size() > 1) {
          tally_.endRun(this, 0);
          const auto middle = shard.begin() + std::ssize(shard) / 2;
          settle({shard.begin(), middle});
          settle({middle, shard.end()});
          return;
        }
        errors.emplace(shard.front(), outcome.firstError);
      }
      for (const auto& [thunk, error] : errors) reject(thunk, error);
      tally_.endRun(this, std::ranges::count_if(shard, hasFailed));
      if (shard.size() >= kWorthSettingApart && errors.size() < shard.size() / 2) {
        const auto suspects =
            std::ranges::stable_partition(shard, [&](std::size_t thunk) { return !errors.contains(thunk); });
        settle({suspects.begin(), suspects.end()});
        shard.erase(suspects.begin(), suspects.end());
      }
    }
  }

  /// An error in a snippet's template may be only one user's fault, so a snippet's users all fail only once no thunk
  /// is blamed by itself.
  static std::map<std::size_t, std::string> blamedThunks(const Outcome& outcome, const Source& source) {
    std::map<std::size_t, std::string> users;
    std::map<std::size_t, std::string> alone;
    for (const auto& [part, error] : outcome.errors) {
      for (const std::size_t thunk : source.users.at(part)) users.emplace(thunk, error);
      // Its snippets come first, and their errors say more than those that follow from them.
      if (const auto& thunks = source.users.at(part); thunks.size() == 1) alone.emplace(thunks[0], users.at(thunks[0]));
    }
    return alone.empty() ? users : alone;
  }

  Source compose(const Shard& shard) const {
    Source source;
    std::map<std::string_view, std::size_t> snippetParts;
    for (const std::size_t index : shard) {
      const api::Thunk& thunk = thunks_[index];
      for (const api::Snippet& snippet : thunk.snippets) {
        const auto [part, isNew] = snippetParts.try_emplace(snippet.name, source.parts.size());
        if (isNew) {
          source.parts.push_back({.text = snippet.text});
          source.users.emplace_back();
        }
        source.users[part->second].push_back(index);
      }
      source.parts.push_back({.symbol = thunk.symbol, .text = thunk.definitions.at(verdicts_[index].definition)});
      source.users.push_back({index});
    }
    return source;
  }

  /// Otherwise bisection would blame every thunk, one by one.
  void requireThatHeadersCompile() const {
    const std::string error = compiler_.compile({}).firstError;
    if (error.empty()) return;
    throw InputError(fmt::format("the headers do not compile to code: {}. Correct them, or the flags.", error));
  }

  void accept(const Shard& shard, Outcome outcome) {
    std::ranges::sort(outcome.leaves);
    for (const std::size_t thunk : shard) {
      verdicts_[thunk].isLeaf = std::ranges::binary_search(outcome.leaves, thunks_[thunk].symbol);
      verdicts_[thunk].reason.clear();
    }
    built_.push_back(std::move(outcome));
  }

  void reject(std::size_t thunk, const std::string& error) {
    api::Verdict& verdict = verdicts_[thunk];
    // The best definition's error says most about the declaration.
    if (verdict.reason.empty()) {
      verdict.reason =
          fmt::format("does not compile: {}. If C++ can use it, wrap it in an inline function and bind that.", error);
    }
    if (verdict.definition + 1 < thunks_[thunk].definitions.size()) {
      ++verdict.definition;
    } else {
      verdict.status = Status::DoesNotCompile;
    }
  }

  const ShardCompiler& compiler_;
  std::span<const api::Thunk> thunks_;
  std::span<api::Verdict> verdicts_;
  Tally& tally_;
  std::vector<Outcome> built_;
};

void rejectUnlinkable(Linker& linker, std::span<const api::Thunk> thunks, std::span<api::Verdict> verdicts) {
  std::vector<std::string> compiled;
  for (std::size_t i = 0; i < thunks.size(); ++i) {
    if (verdicts[i].status == Status::Built) compiled.push_back(thunks[i].symbol);
  }
  const std::map<std::string, std::string> reasons = linker.findUnlinkable(compiled);
  for (std::size_t i = 0; i < thunks.size(); ++i) {
    if (const auto reason = reasons.find(thunks[i].symbol); reason != reasons.end()) {
      verdicts[i] = {.status = Status::DoesNotLink, .reason = reason->second, .definition = verdicts[i].definition};
    }
  }
}

}  // namespace

ThunkJudge::ThunkJudge(const Context& context, Includes includes, Linker& linker)
    : context_(context),
      linker_(linker),
      headers_(runAhead([&context, includes = std::move(includes)] { return precompile(context, includes); })) {}

std::vector<api::Verdict> ThunkJudge::operator()(std::span<const api::Thunk> thunks) {
  if (thunks.empty()) return {};
  for (const api::Thunk& thunk : thunks) {
    if (linker_.defines(thunk.symbol)) throw std::logic_error("the thunk " + thunk.symbol + " is already defined");
  }
  const ShardCompiler compiler(context_, headers_.get());

  const std::vector<Shard> shards = assignShards(thunks);
  std::vector<api::Verdict> verdicts(thunks.size());
  std::vector<std::vector<Outcome>> built(shards.size());
  Tally tally(context_.progress, thunks.size());
  runInParallel(shards.size(),
                [&](std::size_t i) { built[i] = Trial(compiler, thunks, verdicts, tally).run(shards[i]); });

  for (std::vector<Outcome>& outcomes : built) {
    for (Outcome& outcome : outcomes) linker_.addThunks(std::move(outcome.object), outcome.initializers);
  }
  rejectUnlinkable(linker_, thunks, verdicts);
  return verdicts;
}

}  // namespace sunda::driver
