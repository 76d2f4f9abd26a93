#include "driver/judge/compiler.hpp"
#include "driver/platform/linux/elf.hpp"
#include "test/driver/workbench.hpp"

namespace sunda::driver {
namespace {

using testing::Contains;

class Targets : public Workbench {
 protected:
  /// The Linux that this machine is not.
  [[nodiscard]] target::Target foreign() const {
    if (target.architecture == target::Architecture::Arm64)
      return {.name = "linux-x86_64", .triple = "x86_64-linux-gnu"};
    return {.name = "linux-arm64", .triple = "aarch64-linux-gnu", .architecture = target::Architecture::Arm64};
  }
};

TEST_F(Targets, ASysrootTakesThePlaceOfTheInstalledCompiler) {
  target.sysroot = folder / "board";
  const std::filesystem::path gcc =
      folder.write("board/usr/lib/gcc/" + target.triple + "/12/crtbegin.o", "").parent_path();
  folder.write("board/usr/lib/gcc/" + target.triple + "/9/crtbegin.o", "");
  const Toolchain toolchain = resolveToolchain(installation, target, config);
  for (const Command& command : {toolchain.parse, toolchain.compile, toolchain.link}) {
    EXPECT_THAT(command, Contains("--target=" + target.triple));
    EXPECT_THAT(command, Contains("--sysroot=" + target.sysroot.string()));
    EXPECT_THAT(command, Contains("--gcc-install-dir=" + gcc.string()));
  }
}

TEST_F(Targets, TheWorkerCompilesForTheTarget) {
  const target::Target other = foreign();
  const Toolchain toolchain = resolveToolchain(installation, other, config);
  Cache cache(folder / "cache");
  const Progress progress = [](const std::string& /*status*/) {};
  const Context context{config, other, installation, toolchain, cache, progress};
  const Outcome outcome =
      ShardCompiler(context, precompile(context, {})).compile({{.symbol = "a", .text = R"(extern "C" void a() {})"}});
  ASSERT_EQ(outcome.firstError, "");
  EXPECT_FALSE(elf::isForAnotherMachine(outcome.object, other));
  EXPECT_TRUE(elf::isForAnotherMachine(outcome.object, target));
}

}  // namespace
}  // namespace sunda::driver
