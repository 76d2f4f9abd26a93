#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "driver/cache.hpp"
#include "driver/jar.hpp"
#include "driver/publish.hpp"
#include "driver/report.hpp"
#include "support/process.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Output : public testing::Test {
 protected:
  void TearDown() override { unsetenv("SUNDA_CACHE_MB"); }

  void store(const std::string& key, const std::string& content, const std::vector<std::string>& inputs = {}) const {
    Cache cache(folder / "cache");
    const fs::path file = cache.scratchPath("made");
    writeFile(file, content);
    cache.store(key, file, inputs);
  }

  std::optional<std::string> find(const std::string& key) const {
    Cache cache(folder / "cache");
    const std::optional<Cache::Entry> entry = cache.find(key);
    return entry ? tryReadFile(entry->file) : std::nullopt;
  }

  test::TemporaryFolder folder;
};

TEST_F(Output, CacheGoesByTheContentOfInputs) {
  store("key", "made", {folder.write("input", "one")});
  EXPECT_EQ(find("key"), "made");
  EXPECT_EQ(find("other"), std::nullopt);
  folder.write("input", "two");
  EXPECT_EQ(find("key"), std::nullopt);
  folder.write("input", "one");
  EXPECT_EQ(find("key"), "made");
}

TEST_F(Output, CacheDistrustsDamagedFiles) {
  for (std::size_t damaged = 0; damaged < 2; ++damaged) {
    store("key", "made", {folder.write("input", "one")});
    std::vector<fs::path> files = filesUnder(folder / "cache");
    std::erase_if(files, [](const fs::path& file) { return file.extension() == ".timestamp"; });
    ASSERT_EQ(files.size(), 2);
    fs::resize_file(files[damaged], fs::file_size(files[damaged]) - 1);
    EXPECT_EQ(find("key"), std::nullopt);
  }
}

TEST_F(Output, CacheKeepsNothingMadeFromAFileThatChangedMeanwhile) {
  {
    Cache cache(folder / "cache");
    const fs::path input = folder.write("input", "edited");
    fs::last_write_time(input, fs::file_time_type::clock::now());
    cache.store("key", folder.write("made", "from the text before the edit"), {input});
  }
  EXPECT_EQ(find("key"), std::nullopt);
}

TEST_F(Output, CacheEvictsTheLeastRecentlyUsed) {
  setenv("SUNDA_CACHE_MB", "1", 1);
  store("used", std::string(400'000, 'a'));
  store("unused", std::string(400'000, 'b'));
  for (const fs::path& file : filesUnder(folder / "cache"))
    runProcess({*findProgram("touch"), "-d", "yesterday", file});
  ASSERT_TRUE(find("used"));
  store("new", std::string(400'000, 'c'));
  EXPECT_TRUE(find("used"));
  EXPECT_TRUE(find("new"));
  EXPECT_FALSE(find("unused"));
}

TEST_F(Output, PublishingRemovesOnlyItsOwnFiles) {
  EXPECT_TRUE(publish({{"lib/old.jar", "1"}, {"src/old/A.java", "2"}}, folder.path()));
  folder.write("lib/theirs.jar", "3");
  EXPECT_TRUE(publish({{"lib/new.jar", "4"}}, folder.path()));
  EXPECT_THAT(filesUnder(folder / "lib"), testing::ElementsAre(folder / "lib/new.jar", folder / "lib/theirs.jar"));
  EXPECT_FALSE(fs::exists(folder / "src"));
}

TEST_F(Output, PublishingRepairsDamageAndOtherwiseChangesNothing) {
  const FileTree files = {{"lib/a.jar", "whole"}, {"report.json", "{}"}};
  publish(files, folder.path());
  EXPECT_FALSE(publish(files, folder.path()));
  folder.write("lib/a.jar", "wh0le");
  fs::remove(folder / "report.json");
  EXPECT_TRUE(publish(files, folder.path()));
  EXPECT_EQ(readFile(folder / "lib/a.jar"), "whole");
  EXPECT_EQ(readFile(folder / "report.json"), "{}");
}

TEST_F(Output, PublishingThatCannotFinishChangesNothing) {
  publish({{"lib/a.jar", "old"}}, folder.path());
  folder.write("src/Mine.java", "hand-written");
  const auto errorOf = [&](const std::string& name) {
    return test::inputErrorOf([&] { publish({{"lib/a.jar", "new"}, {name, "generated"}}, folder.path()); });
  };
  EXPECT_THAT(errorOf("src/Mine.java"), HasSubstr("Mine.java: Sunda did not write this file"));
  EXPECT_THAT(errorOf("src/Mine.java/A.java"), HasSubstr("cannot be written"));
  EXPECT_EQ(readFile(folder / "lib/a.jar"), "old");
  EXPECT_EQ(readFile(folder / "src/Mine.java"), "hand-written");
}

TEST_F(Output, PublishingThatIsKilledChangesNothing) {
  const FileTree old = {{"lib/a.jar", "old"}, {"src/A.java", "old"}};
  publish(old, folder.path());
  const auto dieAtTheSecondFile = [&] {
    const rlimit none{};
    const rlimit small{.rlim_cur = 1000, .rlim_max = 1000};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &small);
    publish({{"lib/a.jar", "new"}, {"src/A.java", std::string(2000, 'x')}}, folder.path());
  };
  EXPECT_EXIT(dieAtTheSecondFile(), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_FALSE(publish(old, folder.path()));
  EXPECT_THAT(filesUnder(folder / ".sunda"), testing::ElementsAre(folder / ".sunda/files"));
}

TEST_F(Output, ReportSurvivesARoundTrip) {
  const api::ReportEntry entry{.name = "operator\"\"_km", .location = "caf\xE9.h:1", .isBound = true, .java = "a\nb"};
  folder.write(reportName, printReport(std::vector{entry, {.reason = "why"}}));
  const std::vector<api::ReportEntry> report = loadReport(folder.path());
  ASSERT_EQ(report.size(), 2);
  EXPECT_EQ(report[0].name, entry.name);
  EXPECT_EQ(report[0].location, "caf\uFFFD.h:1");
  EXPECT_EQ(report[0].java, entry.java);
  EXPECT_TRUE(report[0].isBound);
  EXPECT_FALSE(report[1].isBound);
  EXPECT_EQ(report[1].reason, "why");
}

TEST_F(Output, ReportOfANewerFormatIsRefused) {
  folder.write(reportName, R"({"format": 2, "entries": {}})");
  EXPECT_THAT(test::inputErrorOf([&] { loadReport(folder.path()); }),
              HasSubstr("the report has format 2, and this Sunda reads up to 1. Upgrade Sunda"));
}

TEST_F(Output, JavaReadsAJarOfMoreFilesThanPlainZipHolds) {
  FileTree files;
  for (int i = 0; i < 66'000; ++i) files[std::to_string(i)] = "";
  const ProcessResult listing = runProcess({SUNDA_TOOLCHAIN "/lib/jvm/bin/jar", "--list", "--file",
                                            folder.write("a.jar", makeJar(compressEach(files), "demo"))},
                                           {"LC_ALL=C.UTF-8"});
  EXPECT_EQ(std::ranges::count(listing.output, '\n'), files.size() + 1) << listing.errors;
}

}  // namespace
}  // namespace sunda::driver
