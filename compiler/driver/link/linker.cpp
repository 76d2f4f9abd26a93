#include "driver/link/linker.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <algorithm>

#include "driver/link/run_path.hpp"
#include "driver/link/type_infos.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

std::string printInitializerCalls(const std::vector<std::string>& symbols) {
  std::string declarations;
  std::string calls;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    declarations += fmt::format("void sundaInitializer{}() __asm__(\"{}\");\n", i, symbols[i]);
    calls += fmt::format("  sundaInitializer{}();\n", i);
  }
  return fmt::format("{}[[gnu::constructor]] static void sundaInitialize() {{\n{}}}\n", declarations, calls);
}

/// By name, since a library with no SONAME would otherwise be recorded with its whole path.
Command flagsToLink(const fs::path& library) {
  return {"-L" + library.parent_path().string(), "-l:" + library.filename().string()};
}

bool wantsSymbols(const std::string& flag) {
  return (flag.starts_with("-g") && flag != "-g0") || flag.starts_with("-fsanitize=");
}

}  // namespace

Linker::Linker(const Context& context, const std::vector<fs::path>& sources) : context_(context), libraries_(context) {
  for (const fs::path& source : sources) {
    for (const elf::Object::Symbol& symbol : addObject(readFile(source)).symbols) {
      if (symbol.piece) definedBySources_.insert(symbol.name);
    }
  }
}

bool Linker::defines(std::string_view symbol) const {
  return graph_.defines(symbol) || libraries_.find(symbol) != nullptr;
}

void Linker::addThunks(std::string object, const std::vector<Initializer>& initializers) {
  addObject(std::move(object));
  for (const Initializer& initializer : initializers) {
    const std::string& variable = initializer.variable;
    // Whoever else defines the variable also initialises it.
    const bool isImported = !graph_.defines(variable) && libraries_.find(variable) != nullptr;
    if (isImported || definedBySources_.contains(variable)) continue;
    if (!initializerSymbols_.insert(initializer.symbol).second) continue;
    initializers_.push_back(initializer);
    if (!variable.empty()) graph_.addNeed(variable, initializer.symbol);
  }
}

std::map<std::string, std::string> Linker::findUnlinkable(const std::vector<std::string>& symbols) {
  std::map<std::string, std::string> reasons = graph_.findMissing(symbols);
  for (auto& [symbol, missing] : reasons) {
    missing = fmt::format(
        "needs the symbol '{}', which no linked library defines. Link the library that has it (-l), or compile its "
        "source file (--source).",
        llvm::demangle(missing));
  }
  return reasons;
}

Linker::Linked Linker::link(const std::string& table, std::vector<std::string>& warnings,
                            const api::TypeInfos& typeInfos) {
  const std::vector<std::string> initializers = runnableInitializers(warnings);
  std::vector<std::string> undefined = graph_.undefinedSymbols();
  const std::string standIns =
      printTypeInfoStandIns(undefined, typeInfos, [&](std::string_view symbol) { return defines(symbol); });
  const fs::path tableObject = compileTable(table + standIns + printInitializerCalls(initializers));
  const StoredObject storedTable = storeObject(context_.cache, readFile(tableObject));

  const std::set<fs::path> indirect = indirectLibraries(undefined);
  const Command libraries = libraryFlags(indirect);
  const fs::path library =
      runLink(context_, jobFor(storedTable, Command{"-Wl,--enable-new-dtags"} + libraries + runPathFlags(indirect)));
  // The old kind of run path comes before LD_LIBRARY_PATH, and holds for the dependencies' needs too.
  PortableLibrary portable{
      .link = jobFor(storedTable, Command{"-Wl,-rpath=$ORIGIN"} + libraries + Command{"-Wl,--disable-new-dtags"})};
  llvm::append_range(portable.searchFolders, expandRunPath(elf::readSharedLibrary(library).value().runPath, "/"));
  llvm::append_range(portable.searchFolders, libraries_.linkedFolders());
  return {readFile(library), std::move(portable)};
}

LinkJob Linker::jobFor(const StoredObject& table, const Command& flags) const {
  // With -z now, a dependency of another version is an error on loading. Otherwise the first call ends the process.
  Command common = {"-Wl,--gc-sections,--icf=safe,-z,defs,-z,now,-O2"};
  if (std::ranges::none_of(context_.toolchain.link, wantsSymbols)) common.emplace_back("-s");
  // Making the stacks executable removes the JVM's guard pages, so that an overflow would crash it. It puts them back
  // only if the library that it loads itself asks for such stacks.
  if (libraries_.needExecutableStack()) common.emplace_back("-Wl,-z,execstack");
  LinkJob job{.objects = objects_,
              .exports = "{ global: sunda_table; local: *; };\n",
              .flags = common + flags,
              .libraryFiles = libraries_.inputs()};
  job.objects.push_back(table);
  return job;
}

elf::Object Linker::addObject(std::string bytes) {
  // Inline statics, vtables and RTTI must be one with a shared library's. Using its copies achieves that without
  // exporting ours, and also when that library was loaded first.
  elf::importSharedData(bytes, [&](std::string_view symbol) {
    const Libraries::Provider* provider = libraries_.find(symbol);
    return provider != nullptr && provider->isShared;
  });
  objects_.push_back(storeObject(context_.cache, bytes));
  elf::Object object = elf::readObject(bytes).value_or(elf::Object());
  graph_.addObject(object);
  return object;
}

std::vector<std::string> Linker::runnableInitializers(std::vector<std::string>& warnings) {
  std::ranges::stable_sort(initializers_, {}, &Initializer::priority);
  const auto unlinkable = findUnlinkable({initializerSymbols_.begin(), initializerSymbols_.end()});
  std::vector<std::string> runnable;
  for (const Initializer& initializer : initializers_) {
    if (const auto reason = unlinkable.find(initializer.symbol); reason != unlinkable.end()) {
      const std::string subject = initializer.variable.empty() ? "a header" : llvm::demangle(initializer.variable);
      warnings.push_back(fmt::format("the initialiser of {} is left out: it {}", subject, reason->second));
    } else {
      runnable.push_back(initializer.symbol);
    }
  }
  return runnable;
}

fs::path Linker::compileTable(const std::string& source) const {
  // Sanitizers and debug information record the file's name, which differs from build to build.
  const Command flags = {"-fno-sanitize=all", "-g0"};
  const std::string key = digestValues("table", context_.toolchain.compileIdentity, flags, source);
  if (const auto cached = context_.cache.find(key)) return cached->file;

  const fs::path file = context_.cache.scratchFolder() / "table.cpp";
  writeFile(file, source);
  const fs::path object = context_.cache.scratchPath("table.o");
  const fs::path dependencies = context_.cache.scratchPath("table.d");
  const ProcessResult result =
      runProcess(context_.toolchain.compile + flags +
                 Command{"-c", file, "-o", object, "-MD", "-MT", "object", "-MF", dependencies});
  if (result.status != 0) throw std::runtime_error("the table of thunks does not compile:\n" + result.errors);
  std::vector<std::string> headers = readDependencyFile(dependencies);
  std::erase_if(headers, [&](const fs::path& input) { return input.filename() == file.filename(); });
  return context_.cache.store(key, object, headers).file;
}

std::set<fs::path> Linker::indirectLibraries(const std::vector<std::string>& undefined) const {
  std::set<fs::path> indirect;
  for (const std::string& symbol : undefined) {
    const Libraries::Provider* provider = libraries_.find(symbol);
    if (provider != nullptr && provider->isIndirect) indirect.insert(*provider->file);
  }
  return indirect;
}

Command Linker::libraryFlags(const std::set<fs::path>& indirect) const {
  Command flags = context_.toolchain.libraryFlags;
  for (const fs::path& file : libraries_.strayDependencies()) flags = flags + flagsToLink(file);
  flags.emplace_back("-Wl,--push-state,--as-needed");
  for (const fs::path& file : indirect) flags = flags + flagsToLink(file);
  flags.emplace_back("-Wl,--pop-state");
  return flags;
}

Command Linker::runPathFlags(const std::set<fs::path>& indirect) const {
  std::vector<fs::path> runPath = context_.toolchain.runPath;
  for (const fs::path& file : indirect) runPath.push_back(file.parent_path());
  runPath.insert(runPath.end(), libraries_.runtimeFolders().begin(), libraries_.runtimeFolders().end());
  Command flags;
  std::set<fs::path> listed;
  for (const fs::path& folder : runPath) {
    if (listed.insert(folder).second) flags = flags + Command{"-Xlinker", "-rpath=" + folder.string()};
  }
  return flags;
}

}  // namespace sunda::driver
