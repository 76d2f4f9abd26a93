#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>

#include "driver/installation.hpp"
#include "support/digest.hpp"
#include "support/process.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

/// Runs a copy of the real Sunda, so that a test can change a part of it and see which steps run again.
class Rebuild : public testing::Test {
 protected:
  Rebuild() {
    fs::copy(SUNDA_STAGE, sunda.prefix, fs::copy_options::recursive);
    folder.write("api.hpp", "inline int answer() { return 42; }");
  }

  /// Returns the steps that ran, in alphabetical order and as often as each did. Each leaves a file in the scratch
  /// folder.
  std::vector<std::string> build(const Command& flags = {}) {
    const fs::path scratch = folder / "cache/builds/scratch";
    fs::remove_all(scratch);
    const ProcessResult result = runProcess(
        Command{sunda.executable(), "build", folder / "api.hpp", "--package", "demo", "-o", folder / "out"} + flags,
        {"SUNDA_CACHE=" + (folder / "cache").string(), "SUNDA_KEEP_SCRATCH=1"});
    EXPECT_EQ(result.status, 0) << result.errors;

    const std::map<std::string, std::string> stepsByFile = {{"-libraries.d", "read"},
                                                            {"-job", "thunks"},
                                                            {"-table.d", "table"},
                                                            {"-exports", "link"},
                                                            {"-javac-arguments", "javac"}};
    std::vector<std::string> steps;
    for (const fs::path& file : filesUnder(scratch)) {
      for (const auto& [ending, step] : stepsByFile) {
        if (file.native().ends_with(ending)) steps.push_back(step);
      }
    }
    std::ranges::sort(steps);
    return steps;
  }

  [[nodiscard]] std::string jar() const { return digestFile(folder / "out/lib/demo.jar"); }

  static void append(const fs::path& file, const std::string& text) { writeFile(file, readFile(file) + text); }

  test::TemporaryFolder folder;
  Installation sunda{.prefix = folder / "sunda", .toolchain = SUNDA_TOOLCHAIN};
};

TEST_F(Rebuild, RepeatsOnlyWhatAChangeReaches) {
  ASSERT_THAT(build(), IsSupersetOf({"javac", "link", "read", "table", "thunks"}));
  const std::string first = jar();
  EXPECT_THAT(build(), IsEmpty());

  folder.write("added.txt", "");
  const Command addToRuntime = {
      sunda.javac().parent_path() / "jar", "--update", "--file", sunda.runtimeJar(), "-C", folder.path(), "added.txt"};
  ASSERT_EQ(runProcess(addToRuntime, {"LC_ALL=C.UTF-8"}).status, 0);
  EXPECT_THAT(build(), ElementsAre("javac"));
  EXPECT_EQ(digestFile(folder / "out/lib/sunda-runtime.jar"), digestFile(sunda.runtimeJar()));

  append(sunda.executable(), "rebuilt");
  EXPECT_THAT(build(), ElementsAre("read"));
  EXPECT_THAT(build({"-l", "dl"}), ElementsAre("link", "read"));

  append(sunda.includeDir() / "sunda/table.hpp", "// Thunks do not include this.\n");
  EXPECT_THAT(build(), ElementsAre("read", "table"));
  EXPECT_EQ(jar(), first);

  folder.write("api.hpp", "inline int answer() { return 43; }");
  EXPECT_THAT(build(), IsSupersetOf({"link", "read", "thunks"}));
  EXPECT_NE(jar(), first);
}

TEST_F(Rebuild, NoticesAHeaderOrLibraryThatAppears) {
  folder.write("api.hpp", R"(
#include <edition.h>
#if __has_include(<extras/more.h>)
const int more = 1;
#endif
int answer();)");
  folder.write("late/edition.h", "const int edition = 1;");
  const Command flags = {"-I", folder / "early", "-I", folder / "late", "-L", folder / "early", "-l", "dl"};
  const auto java = [&] {
    build(flags);
    return readFile(folder / "out/src/demo/global/demo.java");
  };
  ASSERT_THAT(java(), Not(HasSubstr(" more = 1")));
  folder.write("late/extras/more.h", "");
  EXPECT_THAT(java(), HasSubstr(" more = 1"));
  fs::remove(folder / "late/extras/more.h");
  EXPECT_THAT(java(), Not(HasSubstr(" more = 1")));
  folder.write("early/edition.h", "#define answer reply");
  ASSERT_THAT(build(flags), Contains("read"));
  EXPECT_THAT(readFile(folder / "out/report.json"), HasSubstr("reply"));
  ASSERT_THAT(build(flags), IsEmpty());
  folder.write("early/libdl.so", "INPUT(-lm)");
  EXPECT_THAT(build(flags), Contains("read"));
}

TEST_F(Rebuild, GivesWhatAColdBuildDoesAfterRandomEdits) {
  std::seed_seq seed{18};
  std::mt19937 random(seed);
  std::string members;
  const auto number = [&] { return random() % 1000; };
  const std::vector<std::function<void()>> edits = {
      [&] { members += fmt::format("int get{0}() const {{ return x + {0}; }}\n", number()); },
      [&] { members.insert(0, fmt::format("double field{} = 1;\n", number())); },
      [&] { members += fmt::format("long sum{0}(const Pen& other) {{ return other.x * kScale; }}\n", number()); },
      [&] { folder.write("late/scale.h", fmt::format("const int kScale = {};", number())); },
      [&] { folder.write("early/scale.h", fmt::format("const long kScale = {};", number())); },
      [&] { fs::remove(folder / "early/scale.h"); },
  };
  const Command flags = {"-I", folder / "early", "-I", folder / "late"};
  const auto products = [&] {
    folder.write("api.hpp", "#include <scale.h>\nstruct Pen {\n" + members + "int x = kScale;\n};");
    build(flags);
    return jar() + digestFile(folder / "out/report.json") + digestFile(folder / "out/src/demo/Pen.java");
  };
  edits[3]();
  for (int round = 0; round < 3; ++round) {
    std::string cached;
    for (int step = 0; step < 3; ++step) {
      edits[random() % edits.size()]();
      cached = products();
    }
    fs::rename(folder / "cache", folder / "warm");
    EXPECT_EQ(products(), cached) << members;
    fs::remove_all(folder / "cache");
    fs::rename(folder / "warm", folder / "cache");
  }
}

TEST_F(Rebuild, LinksForABundleOnlyWhenAsked) {
  EXPECT_THAT(build(), Contains("link").Times(1));
  EXPECT_THAT(build({"--bundle"}), ElementsAre("link"));
  const std::string bundled = jar();
  EXPECT_THAT(build({"--bundle"}), IsEmpty());

  // As if the cache had dropped the objects, but kept the result that lists them.
  for (const auto& entry : fs::directory_iterator(folder / "cache/builds")) {
    if (entry.is_regular_file() && readFile(entry).starts_with("\177ELF")) fs::remove(entry);
  }
  EXPECT_THAT(build(), IsEmpty());
  const std::vector<std::string> steps = build({"--bundle"});
  EXPECT_THAT(steps, Contains("read"));
  EXPECT_THAT(steps, Not(Contains("thunks")));
  EXPECT_EQ(jar(), bundled);
}

}  // namespace
}  // namespace sunda::driver
