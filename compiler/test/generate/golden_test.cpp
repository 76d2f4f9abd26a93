// Each golden/NAME.hpp, with the rules in NAME.toml if there are any, must give NAME.txt.
// `./dev golden` writes those files again, so that `git diff` shows what a change does.

#include <gmock/gmock.h>

#include <cstdlib>

#include "support/files.hpp"
#include "test/generate/generating.hpp"
#include "types/family.hpp"

namespace sunda::test {
namespace {

namespace fs = std::filesystem;

const fs::path kGolden = SUNDA_COMPILER "/test/generate/golden";

std::vector<std::string> goldenNames() {
  std::vector<std::string> names;
  for (const fs::path& file : filesUnder(kGolden)) {
    if (file.extension() == ".hpp") names.push_back(file.stem());
  }
  return names;
}

/// These are alike in every binding, so only the one golden file that shows everything has them.
bool isAlwaysAlike(const api::SourceFile& file) {
  return file.path.starts_with("demo/presets/") || file.path == "demo/internal/Natives$.java" ||
         file.path == "demo/Package$.java";
}

std::string describe(const Generated& generated, bool showsEverything) {
  std::string text;
  const auto add = [&](const std::string& title, const std::string& content) {
    if (!content.empty()) text += "==== " + title + "\n" + content;
  };
  for (const auto& [file, dump] : generated.dumps) {
    const bool isOwn =
        file == "3-hierarchy.txt" || file == "6-thunks.txt" || file == "7-binding.txt";
    if (isOwn || showsEverything) add(file, dump);
  }
  std::string reasons;
  for (const api::ReportEntry& entry : generated.products.report) {
    if (!entry.reason.empty()) reasons += entry.name + ": " + entry.reason + "\n";
  }
  add("reasons", reasons);
  for (const api::SourceFile& file : generated.products.java) {
    if (showsEverything || !isAlwaysAlike(file)) add(file.path, file.text);
  }
  return text;
}

class Golden : public testing::TestWithParam<std::string> {};

TEST_P(Golden, IsWhatTheHeaderGives) {
  const std::string base = kGolden / GetParam();
  const Generated generated =
      generateFrom(readFile(base + ".hpp"), tryReadFile(base + ".toml").value_or(""));
  EXPECT_THAT(generated.products.warnings, testing::IsEmpty());
  const std::string actual = describe(generated, GetParam() == "pen");
  if (std::getenv("SUNDA_UPDATE_GOLDEN") != nullptr) writeFile(base + ".txt", actual);
  EXPECT_EQ(tryReadFile(base + ".txt").value_or(""), actual)
      << "If the change is right, run ./dev golden.";
}

INSTANTIATE_TEST_SUITE_P(Headers, Golden, testing::ValuesIn(goldenNames()),
                         [](const auto& each) { return each.param; });

TEST(Families, EachIsOneFileAndHasAGoldenFile) {
  std::vector<std::string> files;
  for (const fs::path& file : filesUnder(SUNDA_COMPILER "/types/families"))
    files.push_back(file.stem());
  EXPECT_THAT(types::familyNames(), testing::UnorderedElementsAreArray(files));
  EXPECT_THAT(goldenNames(), testing::IsSupersetOf(files));
}

TEST(Families, TheContributorsPageShowsARealOne) {
  EXPECT_THAT(readFile(SUNDA_COMPILER "/../docs/contributing.md"),
              testing::HasSubstr(readFile(SUNDA_COMPILER "/types/families/error_code.cpp")));
}

}  // namespace
}  // namespace sunda::test
