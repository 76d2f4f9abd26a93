#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "driver/cache.hpp"
#include "driver/jar.hpp"
#include "driver/publish.hpp"
#include "driver/report.hpp"
#include "support/container_limits.hpp"
#include "support/process.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Outputs : public testing::Test {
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

  /// Publishes in the folder `out`.
  bool publish(const std::string& package, const std::string& jar, const FileTree& files = {},
               const fs::path& settings = {}) {
    return driver::publish({.package = package, .settings = settings, .files = files, .jar = folder.write("jar", jar)},
                           out, warnings);
  }

  test::TemporaryFolder folder;
  fs::path out = folder / "out";
  std::vector<std::string> warnings;
};

TEST_F(Outputs, CacheGoesByTheContentOfInputs) {
  store("key", "made", {folder.write("input", "one")});
  EXPECT_EQ(find("key"), "made");
  EXPECT_EQ(find("other"), std::nullopt);
  folder.write("input", "two");
  EXPECT_EQ(find("key"), std::nullopt);
  folder.write("input", "one");
  EXPECT_EQ(find("key"), "made");
}

TEST_F(Outputs, CacheNoticesAFileOrFolderThatAppears) {
  store("file", "made", {folder / "new.h"});
  store("folder", "made", {folder / "include"});
  ASSERT_TRUE(find("file") && find("folder"));
  folder.write("new.h", "");
  folder.write("include/new.h", "");
  EXPECT_FALSE(find("file"));
  EXPECT_FALSE(find("folder"));
}

TEST_F(Outputs, CacheDistrustsDamagedFiles) {
  for (const bool damagesContent : {true, false}) {
    store("key", "made", {folder.write("input", "one")});
    ASSERT_EQ(find("key"), "made");
    for (const fs::path& file : filesUnder(folder / "cache")) {
      if (file.extension() != ".timestamp" && (readFile(file) == "made") == damagesContent) {
        fs::resize_file(file, fs::file_size(file) - 1);
      }
    }
    EXPECT_EQ(find("key"), std::nullopt);
  }
}

TEST_F(Outputs, CacheKeepsNothingMadeFromAFileThatChangedMeanwhile) {
  {
    Cache cache(folder / "cache");
    const fs::path input = folder.write("input", "edited");
    fs::last_write_time(input, fs::file_time_type::clock::now());
    cache.store("key", folder.write("made", "from the text before the edit"), {input});
  }
  EXPECT_EQ(find("key"), std::nullopt);
}

TEST_F(Outputs, CacheEvictsTheLeastRecentlyUsed) {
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

TEST_F(Outputs, PublishingRemovesOnlyItsOwnFiles) {
  EXPECT_TRUE(publish("a", "1", {{"src/old/A.java", "2"}}));
  folder.write("out/lib/theirs.jar", "3");
  EXPECT_TRUE(publish("a", "4"));
  EXPECT_THAT(filesUnder(out / "lib"), ElementsAre(out / "lib/a.jar", out / "lib/theirs.jar"));
  EXPECT_FALSE(fs::exists(out / "src"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Outputs, PublishingKeepsAnotherBindingUntilItsJarIsDeleted) {
  publish("a", "1", {{"src/a/A.java", "2"}, {"report.json", "a"}});
  publish("b", "3", {{"report.json", "b"}});
  publish("b", "4", {{"report.json", "b"}});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.jar is another binding")));
  EXPECT_EQ(readFile(out / "lib/a.jar") + readFile(out / "src/a/A.java") + readFile(out / "report.json"), "12b");
  fs::remove(out / "lib/a.jar");
  publish("b", "4");
  EXPECT_FALSE(fs::exists(out / "src"));
}

TEST_F(Outputs, PublishingReplacesABindingWhosePackageWasRenamed) {
  publish("a", "1", {}, folder / "sunda.toml");
  publish("b", "2", {}, folder / "other.toml");
  publish("c", "3", {}, folder / "sunda.toml");
  EXPECT_THAT(filesUnder(out / "lib"), ElementsAre(out / "lib/b.jar", out / "lib/c.jar"));
}

TEST_F(Outputs, PublishingReadsAListOfNamesAlone) {
  for (const std::string name : {"lib/a.jar", "src/Old.java"}) folder.write("out/" + name, "old");
  folder.write("out/.sunda/files", "lib/a.jar\nsrc/Old.java\n");
  publish("b", "new");
  EXPECT_TRUE(fs::exists(out / "lib/a.jar") && fs::exists(out / "src/Old.java"));
  publish("a", "new");
  EXPECT_THAT(filesUnder(out), ElementsAre(out / ".sunda/files", out / "lib/a.jar", out / "lib/b.jar"));
}

TEST_F(Outputs, PublishingSetsEditsAside) {
  const FileTree files = {{"src/A.java", "a"}, {"report.json", "{}"}};
  publish("a", "whole", files);
  EXPECT_FALSE(publish("a", "whole", files));
  folder.write("out/src/A.java", "first");
  fs::remove(out / "report.json");
  EXPECT_TRUE(publish("a", "whole", files));
  EXPECT_EQ(readFile(out / "src/A.java") + readFile(out / "report.json"), "a{}");
  folder.write("out/src/A.java", "second");
  publish("a", "whole");
  EXPECT_EQ(readFile(out / "edited/src/A.java.1") + readFile(out / "edited/src/A.java.2"), "firstsecond");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("A.java.1"), HasSubstr("A.java.2")));
}

TEST_F(Outputs, PublishingThatCannotFinishChangesNothing) {
  publish("a", "old");
  folder.write("out/src/Mine.java", "hand-written");
  const auto errorOf = [&](const std::string& name) {
    return test::inputErrorOf([&] { publish("a", "new", {{name, "generated"}}); });
  };
  EXPECT_THAT(errorOf("src/Mine.java"), HasSubstr("Mine.java: Sunda did not write this file"));
  EXPECT_THAT(errorOf("src/Mine.java/A.java"), HasSubstr("cannot be written"));
  EXPECT_EQ(readFile(out / "lib/a.jar"), "old");
  EXPECT_EQ(readFile(out / "src/Mine.java"), "hand-written");
}

TEST_F(Outputs, PublishingThatIsKilledChangesNothing) {
  publish("a", "old", {{"src/A.java", "old"}});
  const auto dieAtTheSecondFile = [&] {
    const rlimit none{};
    const rlimit small{.rlim_cur = 1000, .rlim_max = 1000};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &small);
    publish("a", "new", {{"src/A.java", std::string(2000, 'x')}});
  };
  EXPECT_EXIT(dieAtTheSecondFile(), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_FALSE(publish("a", "old", {{"src/A.java", "old"}}));
  EXPECT_THAT(filesUnder(out / ".sunda"), ElementsAre(out / ".sunda/files"));
}

TEST_F(Outputs, ReportSurvivesARoundTrip) {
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

TEST_F(Outputs, ReportOfANewerFormatIsRefused) {
  folder.write(reportName, R"({"format": 2, "entries": {}})");
  EXPECT_THAT(test::inputErrorOf([&] { loadReport(folder.path()); }),
              HasSubstr("the report has format 2, and this Sunda reads up to 1. Upgrade Sunda"));
}

TEST_F(Outputs, JavaReadsAJarOfMoreFilesThanPlainZipHolds) {
  FileTree files;
  for (int i = 0; i < 66'000; ++i) files[std::to_string(i)] = "";
  writePart(folder / "part.zip", files);
  writeJar(folder / "a.jar", {folder / "part.zip"}, "demo");
  const ProcessResult listing =
      runProcess({SUNDA_TOOLCHAIN "/lib/jvm/bin/jar", "--list", "--file", folder / "a.jar"}, {"LC_ALL=C.UTF-8"});
  EXPECT_EQ(std::ranges::count(listing.output, '\n'), files.size() + 1) << listing.errors;
}

TEST_F(Outputs, JobsHeedEveryControlGroupAboveTheProcess) {
  const auto limits = [&] {
    const ContainerLimits found = readContainerLimits(folder.path());
    return std::pair(found.cores, found.memoryBytes);
  };
  folder.write("proc/self/cgroup", "0::/pod/job\n");
  folder.write("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  folder.write("sys/fs/cgroup/pod/job/memory.max", "max\n");
  EXPECT_THAT(limits(), testing::Pair(UINT64_MAX, UINT64_MAX));
  folder.write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  folder.write("sys/fs/cgroup/memory.max", "4096\n");
  EXPECT_THAT(limits(), testing::Pair(3, 4096));

  fs::remove_all(folder / "sys");
  folder.write("proc/self/cgroup", "4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n");
  folder.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "8192\n");
  folder.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  folder.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  folder.write("sys/fs/cgroup/cpu,cpuacct/docker/1/cpu.cfs_quota_us", "50000\n");
  folder.write("sys/fs/cgroup/cpu,cpuacct/docker/1/cpu.cfs_period_us", "100000\n");
  EXPECT_THAT(limits(), testing::Pair(1, 8192));
}

}  // namespace
}  // namespace sunda::driver
