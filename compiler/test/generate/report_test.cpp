#include <gmock/gmock.h>
#include <llvm/ADT/StringRef.h>

#include "binding/words.hpp"
#include "test/generate/generating.hpp"

namespace sunda::test {
namespace {

TEST(Report, HasTheMembersOfAContainerThatDoNotCompile) {
  const auto judge = [](std::span<const api::Thunk> thunks) {
    return binding::mapped(thunks, [](const api::Thunk& thunk) -> api::Verdict {
      if (!llvm::StringRef(thunk.definitions.front()).contains("sunda::clear")) return {};
      return {.status = api::Verdict::Status::DoesNotCompile, .reason = "does not compile."};
    });
  };
  std::vector<std::string> lost;
  const Generated generated = generateFrom("#include <set>\nstd::set<int> all();", "", judge);
  for (const api::ReportEntry& entry : generated.products.report) {
    if (!entry.isBound) lost.push_back(entry.name + ": " + entry.reason);
  }
  EXPECT_THAT(lost, testing::ElementsAre("std::set<int>::clear: It does not compile."));
}

}  // namespace
}  // namespace sunda::test
