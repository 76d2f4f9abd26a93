#include "config/load.hpp"

#include <gmock/gmock.h>

#include "test/temporary_folder.hpp"

namespace sunda::config {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class Load : public testing::Test {
 protected:
  Config load(const std::string& text) const { return loadConfig(folder.write("sunda.toml", text)); }

  /// The text follows two valid lines.
  std::string errorAfterPreamble(const std::string& text) const {
    return test::inputErrorOf([&] { load("package = 'demo'\nheaders = 'api.hpp'\n" + text); });
  }

  test::TemporaryFolder folder;
};

TEST_F(Load, FillsInDefaults) {
  const Config config = load("package = 'com.example.pens'\nheaders = ['zlib.h']");
  EXPECT_EQ(config.globalClass, "com.example.pens.global.pens");
  EXPECT_EQ(config.standard, std::nullopt);
  EXPECT_EQ(config.output, folder / "build/sunda");
  EXPECT_THAT(config.headers, ElementsAre("zlib.h"));
}

TEST_F(Load, ATargetsSettingsAddToTheCommonOnes) {
  const Config config = load(R"(
    package = "demo"
    targets = ["windows-x86_64", "linux-x86_64"]
    headers = ["zlib.h"]
    defines = ["FAST"]
    [target.windows-x86_64]
    headers = ["windows.h"]
    defines = ["UNICODE"]
    libraries = ["ws2_32"]
    sysroot = "mingw"
    compile-flags = ["-mavx2"]
    link-flags = "-Wl,--nxcompat"
    [target.linux-arm64]
    sources = ["absent.cpp"])");
  EXPECT_THAT(config.targets, ElementsAre("windows-x86_64", "linux-x86_64"));
  EXPECT_EQ(config.sysroots.at("windows-x86_64"), folder / "mingw");
  const Config windows = settingsFor(config, "windows-x86_64");
  EXPECT_THAT(windows.headers, ElementsAre("zlib.h", "windows.h"));
  EXPECT_THAT(windows.defines, ElementsAre("FAST", "UNICODE"));
  EXPECT_THAT(windows.compileFlags.at(0).words, ElementsAre("-mavx2"));
  EXPECT_THAT(windows.linkFlags, ElementsAre("-Wl,--nxcompat"));
  EXPECT_THAT(windows.places.at("ws2_32"), EndsWith("sunda.toml:9"));
  EXPECT_THAT(settingsFor(config, "linux-x86_64").defines, ElementsAre("FAST"));
  EXPECT_THAT(test::inputErrorOf([&] { settingsFor(config, "linux-arm64"); }), HasSubstr(":14: there is no file"));
}

TEST_F(Load, ExplainsMistakesAboutTargets) {
  EXPECT_THAT(errorAfterPreamble("targets = ['macos']"), HasSubstr(":3: 'macos' is not a target. Use one of"));
  EXPECT_THAT(errorAfterPreamble("targets = []"), HasSubstr("'targets' is empty"));
  EXPECT_THAT(errorAfterPreamble("target = 'linux-arm64'"), HasSubstr("To choose targets, write targets ="));
  EXPECT_THAT(errorAfterPreamble("[target.windows]"), HasSubstr(":3: 'windows' is not a target"));
  EXPECT_THAT(errorAfterPreamble("[target.linux-arm64]\npackage = 'a'"), HasSubstr(":4: 'package' cannot differ"));
  EXPECT_THAT(errorAfterPreamble("[target.linux-arm64]\ndefine = 'A'"), HasSubstr("Did you mean 'defines'?"));
  EXPECT_THAT(errorAfterPreamble("sysroot = 'a'"), HasSubstr("Put it under a [target.NAME]"));
  const Config config = load("package = 'demo'\n[target.linux-arm64]\nheaders = 'arm.h'");
  EXPECT_THAT(test::inputErrorOf([&] { settingsFor(config, "linux-x86_64"); }),
              HasSubstr("no headers for linux-x86_64"));
}

TEST_F(Load, ReadsEverySettingAndResolvesPathsFromTheFile) {
  folder.write("include/api.hpp", "");
  folder.write("api.cpp", "");
  setenv("SUNDA_TEST_ROOT", "/opt/my lib", 1);
  const Config config = load(R"(
    format = 1
    package = "demo"
    global = "demo.Api"
    headers = ["include/api.hpp", "zlib.h"]
    include-dirs = ["./include/", "${SUNDA_TEST_ROOT}/include"]
    defines = ["FAST", "LEVEL=2"]
    library-dirs = "lib"
    libraries = ["pens"]
    pkg-config = ["zlib"]
    sources = ["api.cpp"]
    std = "c++17"
    bundle = true
    output = "../out")");
  EXPECT_EQ(config.globalClass, "demo.Api");
  EXPECT_THAT(config.headers, ElementsAre(folder / "include/api.hpp", "zlib.h"));
  EXPECT_THAT(config.includeDirs, ElementsAre(folder / "include", "/opt/my lib/include"));
  EXPECT_THAT(config.defines, ElementsAre("FAST", "LEVEL=2"));
  EXPECT_THAT(config.libraryDirs, ElementsAre(folder / "lib"));
  EXPECT_THAT(config.libraries, ElementsAre("pens"));
  EXPECT_THAT(config.pkgConfig, ElementsAre("zlib"));
  EXPECT_THAT(config.sources, ElementsAre(folder / "api.cpp"));
  EXPECT_EQ(config.standard, "c++17");
  EXPECT_TRUE(config.bundles);
  EXPECT_EQ(config.output, folder.path().parent_path() / "out");
  EXPECT_THAT(config.places.at("pens"), EndsWith("sunda.toml:9"));
}

TEST_F(Load, ReadsTheGaugeAsAFunctionsName) {
  EXPECT_EQ(load("package = 'demo'\nheaders = 'api.hpp'\ngauge = '::gpu::used'").gauge, "::gpu::used");
  for (const std::string bad : {"used()", "gpu.used", "gpu::", "1"}) {
    EXPECT_THAT(errorAfterPreamble("gauge = '" + bad + "'"),
                HasSubstr(":3: '" + bad + "' is not the name of a C++ function"));
  }
  EXPECT_THAT(errorAfterPreamble("gauge = 1"), HasSubstr("'gauge' must be a string"));
}

TEST_F(Load, ReadsRulesInOrder) {
  folder.write("pen.hpp", "");
  folder.write("Pen.java", "");
  const Config config = load(R"(package = "demo"
    headers = ["api.hpp"]
    [[rule]]
    match = ["api::Pen", "api::Box"]
    skip = false
    rename = "Quill"
    instantiate = ["int", "float, 3"]
    enum = "int"
    returns = "independent"
    takes = "child"
    keeps = ["buffer"]
    borrows = true
    handle = true
    thread-bound = true
    family = "intrusive-pointer"
    cpp-members = "pen.hpp"
    java-members = "Pen.java"
    [[rule]]
    match = "api::detail::*"
    skip = true)");
  ASSERT_EQ(config.rules.size(), 2);
  const Rule& rule = config.rules[0];
  EXPECT_THAT(rule.place, EndsWith("sunda.toml:3"));
  EXPECT_THAT(rule.match, ElementsAre("api::Pen", "api::Box"));
  EXPECT_EQ(rule.skip, false);
  EXPECT_EQ(rule.rename, "Quill");
  EXPECT_THAT(rule.instantiate, ElementsAre("int", "float, 3"));
  EXPECT_EQ(rule.enumForm, EnumForm::Int);
  EXPECT_EQ(rule.returns, Returns::Independent);
  EXPECT_THAT(rule.takes, ElementsAre("child"));
  EXPECT_THAT(rule.keeps, ElementsAre("buffer"));
  EXPECT_EQ(rule.borrows, true);
  EXPECT_EQ(rule.handle, true);
  EXPECT_EQ(rule.threadBound, true);
  EXPECT_EQ(rule.family, Family::IntrusivePointer);
  EXPECT_EQ(rule.cppMembers, folder / "pen.hpp");
  EXPECT_EQ(rule.javaMembers, folder / "Pen.java");
  EXPECT_EQ(config.rules[1].skip, true);
  EXPECT_EQ(config.rules[1].rename, std::nullopt);
}

TEST_F(Load, AcceptsAFileSavedOnWindows) {
  const Config config = load("\xEF\xBB\xBFpackage = 'demo'\r\n# Café\r\nheaders = [\r\n  'api.hpp',\r\n]\r\n");
  EXPECT_EQ(config.package, "demo");
  EXPECT_THAT(config.headers, ElementsAre("api.hpp"));
}

TEST_F(Load, AcceptsLatin1InComments) {
  EXPECT_EQ(load("# Caf\xE9\npackage = 'demo' # \xA9 2020\nheaders = 'api.hpp'").package, "demo");
}

TEST_F(Load, NamesTheLineAndTheFixOfEachMistake) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"include_dirs = []", ":3: unknown key 'include_dirs'. Did you mean 'include-dirs'?"},
      {"colour = 1", ":3: unknown key 'colour'. Use one of: format, package,"},
      {"skip = true", ":3: 'skip' does not belong here. Put it under a [[rule]]."},
      {"std = 20", ":3: 'std' must be a string."},
      {"std = 'c++98'", ":3: 'c++98' is not a supported standard. Use c++17,"},
      {"libraries = [\n'z',\n3]", ":5: 'libraries' must be a list of strings."},
      {"libraries = ['']", ":3: 'libraries' has an empty string."},
      {"libraries = ['caf\xE9']", ":3: 'libraries' is not UTF-8. Save the file as UTF-8."},
      {"defines = ['-DFAST']", ":3: '-DFAST' does not define a macro."},
      {"global = 'Api'", ":3: 'Api' has no package."},
      {"global = 'demo.int.Api'", ":3: in 'demo.int.Api', 'int' is a Java keyword."},
      {"sources = ['gone.cpp']", ":3: there is no file " + (folder / "gone.cpp").string()},
      {"output = '${SUNDA_TEST_UNSET}/out'", ":3: the environment variable SUNDA_TEST_UNSET is not set."},
      {"output = '${HOME'", ":3: '${' is never closed."},
      {"aNewKey = 1\nformat = 2", ":4: this file has format 2, and this Sunda reads up to 1. Upgrade Sunda."},
      {"\noutput = 'out", ":4: Error while parsing"},
      {"[rule]\nmatch = 'a'", ":3: 'rule' must be a list of tables. Start each rule with [[rule]]"},
      {"[[rules]]\nmatch = 'a'", ":3: unknown key 'rules'. Did you mean 'rule'?"},
      {"[[rule]]\nskip = true", ":3: this rule matches nothing."},
      {"[[rule]]\nmatch = 'a'", ":3: this rule sets nothing."},
      {"[[rule]]\nmatch = 'a'\nskip = 'true'", ":5: 'skip' must be true or false."},
      {"[[rule]]\nmatch = 'a'\nrename = 'my-name'", ":5: 'my-name' is not a Java name."},
      {"[[rule]]\nmatch = 'a'\nrename = '{nmae}Ref'", ":5: '{nmae}' is no placeholder."},
      {"[[rule]]\nmatch = 'a'\nderived-from = 'b'", ":3: this rule sets nothing."},
      {"bind-dirs = 'gone'", ":3: there is no folder " + (folder / "gone").string()},
      {"[[rule]]\nmatch = 'a'\nreturns = 'own'", ":5: 'returns' cannot be 'own'. Did you mean 'owned'?"},
      {"[[rule]]\nmatch = 'a'\nlibraries = 'z'", ":5: 'libraries' does not belong here. Move it above"},
      {"[[rule]]\nmatch = 'a::*'\ninstantiate = 'int'", ":3: 'instantiate' cannot be used with a '*'"},
  };
  for (const auto& [text, message] : mistakes) EXPECT_THAT(errorAfterPreamble(text), HasSubstr("sunda.toml" + message));
}

TEST_F(Load, PutsTheNameTableAfterTheRules) {
  folder.write("names.txt", "\xEF\xBB\xBF# Names\r\n\r\nPens \t std::vector<api::Pen*>  # of all\r\n");
  const Config config =
      load("package = 'demo'\nheaders = 'a.h'\nnames = 'names.txt'\n[[rule]]\nmatch = 'a'\nskip = true");
  ASSERT_EQ(config.rules.size(), 2);
  EXPECT_EQ(config.rules[1].rename, "Pens");
  EXPECT_THAT(config.rules[1].match, ElementsAre("std::vector<api::Pen\\*>"));
  EXPECT_THAT(config.rules[1].place, EndsWith("names.txt:3"));
}

TEST_F(Load, NamesTheRowOfAMistakeInTheNameTable) {
  folder.write("names.txt", "\nPens");
  EXPECT_THAT(errorAfterPreamble("names = 'names.txt'"), HasSubstr("names.txt:2: this row has one name."));
  folder.write("names.txt", "api::Pen Pen");
  EXPECT_THAT(errorAfterPreamble("names = 'names.txt'"), HasSubstr("names.txt:1: 'api::Pen' is not a Java name."));
}

TEST_F(Load, NamesWhatIsMissing) {
  EXPECT_THAT(test::inputErrorOf([&] { load("headers = 'a.h'"); }), HasSubstr("sunda.toml:1: 'package' is missing."));
  EXPECT_THAT(test::inputErrorOf([&] { load("package = 'a'"); }),
              HasSubstr("sunda.toml:1: 'headers' is missing or empty."));
  EXPECT_THAT(test::inputErrorOf([&] { loadConfig(folder / "gone.toml"); }), HasSubstr("gone.toml: cannot be read"));
}

TEST_F(Load, RefusesPackagesThatJavaWould) {
  for (const std::string package : {"demo.", ".demo", "a..b", "3d", "my-lib", "java.pens", "a/b"}) {
    EXPECT_THAT(test::inputErrorOf([&] { load("headers = 'a.h'\npackage = '" + package + "'"); }),
                HasSubstr("sunda.toml:2: "))
        << package;
  }
}

}  // namespace
}  // namespace sunda::config
