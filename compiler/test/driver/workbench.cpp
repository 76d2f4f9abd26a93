#include "test/driver/workbench.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "driver/judge/judge.hpp"

namespace sunda::driver {

namespace fs = std::filesystem;

struct Workbench::Build {
  Build(const config::Config& config, const target::Target& target, const Installation& installation,
        const fs::path& folder)
      : toolchain(resolveToolchain(installation, target, config)),
        cache(folder / "cache"),
        context{config, target, installation, toolchain, cache, progress},
        libraries(context),
        linker(context, libraries),
        judge(context, {.headers = fmt::format("#include \"{}\"\n", (folder / "api.hpp").string())}, linker) {}

  Progress progress = [](const std::string& /*status*/) {};
  Toolchain toolchain;
  Cache cache;
  Context context;
  Libraries libraries;
  Linker linker;
  ThunkJudge judge;
  std::vector<std::string> built;
  long (*const* table)() = nullptr;
};

Workbench::Workbench() : installation{.prefix = folder / "sunda", .toolchain = SUNDA_TOOLCHAIN} {
  // An empty runtime header keeps each compile down to the test's own code.
  writeFile(installation.includeDir() / "sunda/thunk.hpp", "");
  fs::create_directory_symlink(fs::path(SUNDA_STAGE) / "libexec", installation.prefix / "libexec");
  writeHeader("");
  config.libraryDirs = {folder.path()};
}

Workbench::~Workbench() = default;

api::Thunk Workbench::thunk(const std::string& symbol, const std::vector<std::string>& bodies,
                            std::vector<api::Snippet> snippets) {
  api::Thunk thunk{.symbol = symbol, .group = symbol, .snippets = std::move(snippets)};
  for (const std::string& body : bodies) {
    thunk.definitions.push_back(fmt::format("extern \"C\" long {}() {{ {} }}", symbol, body));
  }
  return thunk;
}

void Workbench::makeLibrary(const std::string& file, const std::string& code, const Command& flags) {
  const Command compile =
      resolveToolchain(installation, target, {}).compile + Command{folder.write(file + ".cpp", code)};
  const auto run = [](const Command& command) {
    const ProcessResult result = runProcess(command);
    ASSERT_EQ(result.status, 0) << result.errors;
  };
  if (file.ends_with(".a")) {
    run(compile + Command{"-c", "-o", folder / "member.o"} + flags);
    run({installation.toolchain / "bin/llvm-ar", "rc", folder / file, folder / "member.o"});
  } else {
    run(compile + Command{"-shared", "-fuse-ld=lld", "-o", folder / file, "-L", folder.path()} + flags);
  }
}

std::vector<api::Verdict> Workbench::judge(const std::vector<api::Thunk>& thunks) {
  if (!build_) build_ = std::make_unique<Build>(config, target, installation, folder.path());
  std::vector<api::Verdict> verdicts = build_->judge(thunks);
  for (std::size_t i = 0; i < thunks.size(); ++i) {
    if (verdicts[i].status == api::Verdict::Status::Built) build_->built.push_back(thunks[i].symbol);
  }
  return verdicts;
}

fs::path Workbench::link() {
  std::string declarations;
  std::string cells;
  for (const std::string& symbol : build_->built) {
    declarations += fmt::format("extern \"C\" long {}();\n", symbol);
    cells += symbol + ", ";
  }
  const std::string table = declarations + "extern \"C\" long (*const sunda_table[])() = {" + cells + "nullptr};\n";
  // The loader would take a path that it has seen for the same library.
  static int count = 0;
  return folder.write(fmt::format("thunks{}.so", ++count), build_->linker.link(table, warnings).library);
}

long Workbench::call(const std::string& symbol) {
  if (build_->table == nullptr) {
    void* library = dlopen(link().c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw std::runtime_error(dlerror());
    build_->table = static_cast<long (*const*)()>(dlsym(library, "sunda_table"));
  }
  const auto found = std::ranges::find(build_->built, symbol);
  if (found == build_->built.end()) throw std::runtime_error(symbol + " was not built");
  return build_->table[found - build_->built.begin()]();
}

const Context& Workbench::context() const { return build_->context; }

void Workbench::finishBuild() { build_.reset(); }

std::size_t Workbench::compileCount() const {
  const std::vector<fs::path> files = filesUnder(build_->cache.scratchFolder());
  const auto countNamed = [&](std::string_view name) {
    return std::ranges::count_if(files, [&](const fs::path& file) { return file.string().ends_with(name); });
  };
  return countNamed("-job") - countNamed("-headers.pch");
}

std::vector<std::uintmax_t> Workbench::progressOfRuns() const {
  std::vector<std::uintmax_t> percentages;
  for (const fs::path& file : filesUnder(build_->cache.scratchFolder())) {
    if (file.string().ends_with("-progress")) percentages.push_back(fs::file_size(file));
  }
  return percentages;
}

}  // namespace sunda::driver
