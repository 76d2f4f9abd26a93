#include "driver/build.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "config/rule_keys.hpp"
#include "driver/bundle/bundle.hpp"
#include "driver/classes.hpp"
#include "driver/context.hpp"
#include "driver/folders.hpp"
#include "driver/headers.hpp"
#include "driver/jar.hpp"
#include "driver/judge/judge.hpp"
#include "driver/layouts.hpp"
#include "driver/link/linker.hpp"
#include "driver/packing.hpp"
#include "driver/platform/platform.hpp"
#include "driver/publish.hpp"
#include "driver/report.hpp"
#include "driver/report_page.hpp"
#include "driver/string_abi.hpp"
#include "generate.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace sunda::driver {
namespace {

/// All of a build that the runtime jar has no part in. The cache keeps it whole, so that a new runtime costs only
/// javac. It serves with and without a bundle.
struct Generated {
  std::vector<api::SourceFile> java;
  std::vector<api::ReportEntry> report;
  std::string libraryResource;
  Linker::Linked linked;
  Summary summary;

  static auto fields(auto& self) {
    return std::tie(self.java, self.report, self.libraryResource, self.linked, self.summary);
  }
};

struct Compiled {
  Generated generated;
  std::optional<JarPart> classes;
  bool wasCached = false;
};

Dump dumpInto(const std::filesystem::path& folder) {
  if (folder.empty()) return nullptr;
  return [folder](std::string_view file, const std::string& text) { writeFile(folder / file, text); };
}

std::string keyOfGenerated(const Context& context) {
  // This stops compiling when a setting is added, so that the key cannot miss it. The toolchain covers the flags.
  const auto& [file, package, globalClass, headers, bindDirs, includeDirs, defines, compileFlags, linkFlags,
               libraryDirs, libraries, pkgConfig, sources, javaSources, globalMembers, presetMembers, gauge, standard,
               targets, sysroots, output, bundles, dumpFolder, rules, hasNameTable, places] = context.config;
  const Installation& sunda = context.installation;
  std::vector<std::string> digests;
  const MovableFolders& folders = context.toolchain.folders;
  for (const config::Rule& rule : rules)
    digests.push_back(config::digestRule(rule, [&](std::string text) { return folders.marked(std::move(text)); }));
  std::ranges::transform(filesUnder(sunda.includeDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(filesUnder(sunda.glueDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(javaSources, std::back_inserter(digests), digestFile);
  for (const auto& members : {globalMembers, presetMembers}) digests.push_back(members ? digestFile(*members) : "");
  return digestValues("generated", context.target.name, package, globalClass, folders.allMarked(headers),
                      folders.allMarked(bindDirs), folders.allMarked(sources), folders.allMarked(javaSources), gauge,
                      hasNameTable, context.toolchain.identity, environmentVariable("LD_LIBRARY_PATH"), digests,
                      digestFile(sunda.executable()), digestFile(sunda.worker()));
}

Summary summarise(const api::Products& products) {
  const std::size_t bound = std::ranges::count_if(products.report, &api::ReportEntry::isBound);
  std::size_t guesses = 0;
  for (const api::ReportEntry& entry : products.report)
    guesses += std::ranges::count(entry.contract, api::Evidence::Guess, &api::Clause::evidence);
  return {.bound = bound, .skipped = products.report.size() - bound, .guesses = guesses, .warnings = products.warnings};
}

/// The whole way from headers to the jar's entries.
Compiled compile(const Context& given, const EarlyWarning& warn) {
  const Libraries libraries(given);
  std::vector<std::string> warnings;
  const Toolchain toolchain = withStringsOf(libraries, given, warnings);
  const Context context{given.config, given.target, given.installation, toolchain, given.cache, given.progress};
  Linker linker(context, libraries);

  context.progress("Reading the headers");
  const api::Api api = readHeaders(context, [&](std::string_view symbol) { return linker.defines(symbol); });
  libraries.platform().requireSameCompiler(context, libraries, api);
  requireSameLayouts(context, libraries, api.layouts);

  context.progress("Planning the bindings");
  ThunkJudge judge(context, {api.prelude, api.includes}, linker);
  api::Products products =
      generate(api, context.config, context.target, std::ref(judge), dumpInto(context.config.dumpFolder), warn);
  llvm::append_range(products.warnings, warnings);

  context.progress("Linking, and compiling the Java");
  Compiled compiled;
  Generated& generated = compiled.generated;
  generated.java = std::move(products.java);
  runInParallel(2, [&](std::size_t task) {
    if (task == 0) generated.linked = linker.link(products.table, products.warnings, api.typeInfos);
    if (task == 1) compiled.classes = compileJava(context, generated.java);
  });

  context.progress("Writing the jar");
  generated.libraryResource = products.libraryResource;
  generated.summary = summarise(products);
  generated.report = std::move(products.report);
  return compiled;
}

/// Changes all the text that may cite a file of the project.
void respell(Generated& generated, const std::function<std::string(std::string)>& spell) {
  const auto change = [&](std::string& text) { text = spell(std::move(text)); };
  std::ranges::for_each(generated.summary.warnings, change);
  for (api::ReportEntry& entry : generated.report) {
    change(entry.location);
    change(entry.reason);
  }
}

Compiled cachedOrCompiled(const Context& context, const EarlyWarning& warn) {
  const auto mark = std::bind_front(&MovableFolders::marked, &context.toolchain.folders);
  const auto unmark = std::bind_front(&MovableFolders::unmarked, &context.toolchain.folders);
  const std::string key = keyOfGenerated(context);
  // A dump is of the phases, so they must run.
  if (const auto cached = context.cache.find(key); cached && context.config.dumpFolder.empty()) {
    auto generated = archive::unpack<Generated>(readFile(cached->file));
    respell(generated, unmark);
    if (!context.config.bundles || restoreObjects(context.cache, generated.linked.portable.link)) {
      std::optional<JarPart> classes = compileJava(context, generated.java);
      return {.generated = std::move(generated), .classes = std::move(classes), .wasCached = true};
    }
  }
  Compiled compiled;
  runOnLargeStack([&] { compiled = compile(context, warn); });
  respell(compiled.generated, mark);
  context.cache.storeBytes(key, archive::pack(compiled.generated), context.cache.allInputs());
  respell(compiled.generated, unmark);
  return compiled;
}

/// Bundling may add to the warnings.
std::vector<JarPart> nativeParts(const Context& context, const Generated& generated,
                                 std::vector<std::string>& warnings) {
  const std::filesystem::path resource = generated.libraryResource;
  std::vector<JarPart> parts = context.config.bundles
                                   ? bundle(context, resource, generated.linked.portable, warnings)
                                   : std::vector{packFiles(context, {{resource, generated.linked.library}})};
  FileTree notes;
  for (const auto& [name, text] : generated.linked.notes) notes[resource.parent_path() / name] = text;
  if (!context.config.bundles && !notes.empty()) parts.push_back(packFiles(context, notes));
  return parts;
}

Output assemble(const Context& context, Compiled compiled, std::vector<std::string>& warnings) {
  Generated& generated = compiled.generated;
  std::vector<JarPart> parts = nativeParts(context, generated, warnings);
  if (compiled.classes) parts.push_back(*compiled.classes);
  const std::string& package = context.config.package;
  Output output{.package = package, .settings = context.config.file, .jar = context.cache.scratchPath("binding.jar")};
  writeJar(output.jar, parts, package);
  FileTree& files = output.files;
  files["lib/sunda-runtime.jar"] = readFile(context.installation.runtimeJar());
  const std::string& report = files[std::string(reportName)] = printReport(generated.report);
  files[std::string(reportPageName)] = printReportPage(context.installation, package, report);
  for (api::SourceFile& source : generated.java) files["src/" + source.path] = std::move(source.text);
  return output;
}

}  // namespace

Summary build(const config::Config& config, const target::Target& target, const Installation& installation,
              const Progress& progress, const EarlyWarning& warn) {
  requireTemporarySpace();
  const Toolchain toolchain = resolveToolchain(installation, target, config);
  bool wasCached = false;
  Summary summary;
  Output output;
  Cache cache(Cache::defaultFolder(), toolchain.folders);
  try {
    const Context context{config, target, installation, toolchain, cache, progress};
    Compiled compiled = cachedOrCompiled(context, warn);
    wasCached = compiled.wasCached;
    summary = compiled.generated.summary;
    output = assemble(context, std::move(compiled), summary.warnings);
  } catch (const std::runtime_error& failure) {
    blameFullDisk(failure.what(), Cache::defaultFolder());
    throw;
  }
  summary.wasUpToDate = !publish(output, config.output, summary.warnings) && wasCached;
  return summary;
}

}  // namespace sunda::driver
