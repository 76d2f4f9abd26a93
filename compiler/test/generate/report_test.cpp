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

std::vector<std::string> omissionsOf(const std::string& header) {
  std::vector<std::string> omissions;
  const Generated generated = generateFrom(header);
  for (const api::ReportEntry& entry : generated.products.report) {
    if (!entry.isBound) omissions.push_back(entry.kind + " " + entry.name + ": " + entry.reason);
  }
  return omissions;
}

TEST(Report, HasTheAritiesThatABoundFunctionLacks) {
  using testing::StartsWith;
  EXPECT_THAT(omissionsOf("void tune(int, __int128 = 0, int = 0);"
                          "void pad(long); void pad(int = 0, int = 0);"),
              testing::ElementsAre(
                  StartsWith("overload tune: Java cannot call it with 2 or 3 arguments. It uses"),
                  StartsWith("overload pad: Java cannot call it with 1 argument. As pad(int)")));
}

TEST(Report, LeavesOutAFunctionWhoseArgumentJavaCannotGet) {
  const std::string header = "class Key { Key(); }; void open(const Key&); void knock(Key*);";
  EXPECT_THAT(
      omissionsOf(header),
      testing::ElementsAre(testing::ContainsRegex("function open: .* no way to get the Key")));
  EXPECT_THAT(omissionsOf(header + "Key& spare();"), testing::IsEmpty());
}

TEST(Report, NamesTheTemplateThatMakesABuildLarge) {
  std::string header = "template <int N> struct Grid {";
  for (int i = 0; i < 70; ++i) header += "void f" + std::to_string(i) + "();";
  header += "};";
  for (int i = 0; i < 72; ++i)
    header += "using G" + std::to_string(i) + " = Grid<" + std::to_string(i) + ">;";
  EXPECT_THAT(generateFrom(header).products.warnings,
              testing::ElementsAre(testing::HasSubstr("The main cause is Grid,")));
}

}  // namespace
}  // namespace sunda::test
