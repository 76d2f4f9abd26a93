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

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::SizeIs;

constexpr std::string_view kSettings = "format = 1\npackage = 'demo'\nheaders = ['api.hpp']\n";

/// Enough functions for several shards, and for a table whose slots stay put.
std::string manyFunctions() {
  std::string text = "struct Crowd {\n";
  for (int i = 0; i < 1100; ++i) text += fmt::format("static int get{0}(int x) {{ return x + {0}; }}\n", i);
  return text + "};\n";
}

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
    return run(Command{folder / "api.hpp", "--package", "demo"} + flags);
  }

  std::vector<std::string> run(const Command& arguments) {
    fs::remove_all(scratch);
    const ProcessResult result = runProcess(Command{sunda.executable(), "build", "-o", folder / "out"} + arguments,
                                            {"SUNDA_CACHE=" + (folder / "cache").string(), "SUNDA_KEEP_SCRATCH=1"});
    messages = result.errors;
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

  /// Of the last build's scratch files, the names of those with this extension.
  [[nodiscard]] std::vector<std::string> made(std::string_view extension) const {
    std::vector<std::string> names;
    for (const fs::path& file : filesUnder(scratch)) {
      if (file.extension() == extension) names.push_back(file.filename());
    }
    return names;
  }

  [[nodiscard]] std::string output() const {
    std::string digests = jar() + digestFile(folder / "out/report.json");
    for (const fs::path& file : filesUnder(folder / "out/src")) digests += digestFile(file);
    return digests;
  }

  std::string outputFromEmptyCache(const Command& arguments) {
    fs::rename(folder / "cache", folder / "warm");
    run(arguments);
    fs::remove_all(folder / "cache");
    fs::rename(folder / "warm", folder / "cache");
    return output();
  }

  static void append(const fs::path& file, const std::string& text) { writeFile(file, readFile(file) + text); }

  test::TemporaryFolder folder;
  Installation sunda{.prefix = folder / "sunda", .toolchain = SUNDA_TOOLCHAIN};
  fs::path scratch = folder / "cache/builds/scratch";
  std::string messages;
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

TEST_F(Rebuild, FindsWhatACopyOfTheProjectBuilt) {
  for (const std::string copy : {"first", "second", "third"}) {
    folder.write(copy + "/sunda.toml", fmt::format("{}sources = ['api.cpp']\ninclude-dirs = ['include']\n"
                                                   "[[rule]]\nmatch = 'missing'\nskip = true\n",
                                                   kSettings));
    folder.write(copy + "/include/base.h", copy == "third" ? "const int base = 2;" : "const int base = 1;");
    folder.write(copy + "/api.hpp", "#include <base.h>\nint answer();");
    folder.write(copy + "/api.cpp", "#include <base.h>\nint answer() { return base; }");
  }
  ASSERT_THAT(run({folder / "first/sunda.toml"}), Contains("thunks"));
  const std::string first = jar();

  EXPECT_THAT(run({folder / "second/sunda.toml"}), IsEmpty());
  EXPECT_THAT(messages, HasSubstr("second/sunda.toml:"));
  const std::string second = output();
  EXPECT_EQ(second, outputFromEmptyCache({folder / "second/sunda.toml"}));

  run({folder / "third/sunda.toml"});
  EXPECT_NE(jar(), first);
  for (const char* copy : {"first", "second"}) {
    EXPECT_THAT(run({folder / copy / "sunda.toml"}), IsEmpty());
    EXPECT_EQ(jar(), first);
  }
}

TEST_F(Rebuild, ReadsACopysOwnNeighbours) {
  for (const std::string copy : {"1", "2"}) {
    folder.write(copy + "/project/sunda.toml", kSettings);
    folder.write(copy + "/project/api.hpp", "#include \"../base.h\"\nconst int value = base;");
    folder.write(copy + "/base.h", "const int base = " + copy + ";");
    run({folder / copy / "project/sunda.toml"});
    EXPECT_THAT(readFile(folder / "out/src/demo/global/demo.java"), HasSubstr(" value = " + copy));
  }
}

TEST_F(Rebuild, GivesACopyItsOwnPathInAMacro) {
  for (const std::string copy : {"a", "longer"}) {
    const fs::path header = folder.write(copy + "/api.hpp", "const int length = sizeof(HOME) - 1;");
    const std::string home = folder / copy / "data";
    run({header, "--package", "demo", "-D", fmt::format("HOME=\"{}\"", home)});
    EXPECT_THAT(readFile(folder / "out/src/demo/global/demo.java"),
                HasSubstr(fmt::format(" length = {};", home.size())));
  }
}

TEST_F(Rebuild, ReadsTheOriginalsHeaderIfACopyNamesIt) {
  for (const std::string copy : {"original", "copy"}) {
    folder.write(copy + "/sunda.toml", kSettings);
    folder.write(copy + "/api.hpp",
                 fmt::format("#include \"{}\"\nconst int value = base;", (folder / "original/base.h").string()));
    folder.write(copy + "/base.h", "const int base = 1;");
  }
  run({folder / "original/sunda.toml"});
  folder.write("original/base.h", "const int base = 2;");
  run({folder / "copy/sunda.toml"});
  EXPECT_THAT(readFile(folder / "out/src/demo/global/demo.java"), HasSubstr(" value = 2"));
}

TEST_F(Rebuild, CompilesOnlyTheJavaThatAnEditReaches) {
  const std::string rest = manyFunctions() + "struct Quill : Pen {}; struct Ink { int level; };";
  folder.write("api.hpp", "struct Pen { int x; };" + rest);
  build();
  ASSERT_THAT(made(".java"), IsSupersetOf({"Crowd.java", "Ink.java"}));
  folder.write("api.hpp", "struct Pen { int x; int get() const { return x; } };" + rest);
  build();
  EXPECT_THAT(made(".java"),
              AllOf(IsSupersetOf({"Pen.java", "Quill.java"}), Not(Contains("Crowd.java")), Not(Contains("Ink.java"))));
}

TEST_F(Rebuild, KeepsStandardHeadersPrecompiledThroughAnEdit) {
  const std::string start = "#pragma once\n#include <string>\ninline int size(const std::string& text) ";
  folder.write("api.hpp", start + "{ return text.size(); }");
  build();
  EXPECT_THAT(made(".pch"), SizeIs(2));
  folder.write("api.hpp", start + "{ return text.size() + 1; }");
  build();
  EXPECT_THAT(made(".pch"), SizeIs(1));

  // Either may change what a standard header means, so nothing after them is compiled ahead.
  folder.write("system/checked.h", "#pragma once\n#define _GLIBCXX_ASSERTIONS\n");
  for (const std::string first : {"#define _GLIBCXX_ASSERTIONS\n", "#include <checked.h>\n"}) {
    folder.write("api.hpp", first + start + "{ return text.at(0); }");
    fs::remove_all(folder / "cache");
    build({"-I", folder / "system"});
    EXPECT_THAT(made(".pch"), SizeIs(1)) << first;
  }
}

TEST_F(Rebuild, GivesWhatAColdBuildDoesAfterRandomEdits) {
  std::seed_seq seed{18};
  std::mt19937 random(seed);
  std::string members;
  std::string rules;
  const auto number = [&] { return random() % 1000; };
  const auto addRule = [&](std::string_view match, std::string_view setting) {
    rules += fmt::format("[[rule]]\nmatch = '{}'\n{}\n", match, setting);
  };
  const std::vector<std::function<void()>> edits = {
      [&] { folder.write("late/scale.h", fmt::format("const int kScale = {};", number())); },
      [&] { folder.write("early/scale.h", fmt::format("const long kScale = {};", number())); },
      [&] { fs::remove(folder / "early/scale.h"); },
      [&] { members += fmt::format("int get{0}() const {{ return x + {0}; }}\n", number()); },
      [&] { members.insert(0, fmt::format("double field{} = 1;\n", number())); },
      [&] { members += fmt::format("long sum{0}(const Pen& other) {{ return other.x * kScale; }}\n", number()); },
      [&] { members += fmt::format("virtual int draw{0}() {{ return {0}; }}\n", number()); },
      [&] { addRule("Pen", fmt::format("rename = 'Pen{}'", number())); },
      [&] { addRule(fmt::format("Crowd::get{}", number()), "skip = true"); },
      [&] { addRule(fmt::format("std::array<short, {}>", number() + 1), fmt::format("rename = 'Row{}'", number())); },
  };
  const Command arguments = {folder / "sunda.toml", "-I", folder / "early", "-I", folder / "late"};
  edits.front()();
  for (int round = 0; round < 4; ++round) {
    for (int step = 0; step < 4; ++step) {
      edits[random() % edits.size()]();
      folder.write("sunda.toml", std::string(kSettings) + rules);
      folder.write("api.hpp",
                   fmt::format("#include <array>\n#include <scale.h>\nstruct Pen {{\n{}int x = kScale;\n}};\n"
                               "struct Quill : Pen {{}}; struct Desk {{ Quill quill; }};\n{}",
                               members, round == 0 ? "" : manyFunctions()));
      run(arguments);
    }
    const std::string cached = output();
    EXPECT_EQ(cached, outputFromEmptyCache(arguments)) << members << rules;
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
