#include "driver/build.hpp"

#include <algorithm>

#include "config/rule_keys.hpp"
#include "driver/bundle/bundle.hpp"
#include "driver/context.hpp"
#include "driver/folders.hpp"
#include "driver/headers.hpp"
#include "driver/jar.hpp"
#include "driver/javac.hpp"
#include "driver/judge/judge.hpp"
#include "driver/link/linker.hpp"
#include "driver/publish.hpp"
#include "driver/report.hpp"
#include "driver/report_page.hpp"
#include "driver/sources.hpp"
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
  FileTree java;
  std::string report;
  std::string libraryResource;
  JarEntry library;
  PortableLibrary portable;
  Summary summary;

  static auto fields(auto& self) {
    return std::tie(self.java, self.report, self.libraryResource, self.library, self.portable, self.summary);
  }
};

struct Compiled {
  Generated generated;
  JarEntries classes;
  bool wasCached = false;
};

Dump dumpInto(const std::filesystem::path& folder) {
  if (folder.empty()) return nullptr;
  return [folder](std::string_view file, const std::string& text) { writeFile(folder / file, text); };
}

std::string keyOfGenerated(const Context& context) {
  // This stops compiling when a setting is added, so that the key cannot miss it. The toolchain covers the flags.
  const auto& [package, globalClass, headers, bindDirs, includeDirs, defines, libraryDirs, libraries, pkgConfig,
               sources, javaSources, globalMembers, presetMembers, gauge, standard, output, bundles, dumpFolder, rules,
               hasNameTable, places] = context.config;
  const Installation& sunda = context.installation;
  std::vector<std::string> digests;
  std::ranges::transform(rules, std::back_inserter(digests), config::digestRule);
  std::ranges::transform(filesUnder(sunda.includeDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(filesUnder(sunda.glueDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(javaSources, std::back_inserter(digests), digestFile);
  for (const auto& file : {globalMembers, presetMembers}) digests.push_back(file ? digestFile(*file) : "");
  return digestValues("generated", context.target.name, package, globalClass, headers, bindDirs, sources, javaSources,
                      gauge, hasNameTable, context.toolchain.identity, digests, digestFile(sunda.executable()),
                      digestFile(sunda.worker()));
}

Summary summarise(const api::Products& products) {
  const std::size_t bound = std::ranges::count_if(products.report, &api::ReportEntry::isBound);
  std::size_t guesses = 0;
  for (const api::ReportEntry& entry : products.report)
    guesses += std::ranges::count(entry.contract, api::Evidence::Guess, &api::Clause::evidence);
  return {.bound = bound, .skipped = products.report.size() - bound, .guesses = guesses, .warnings = products.warnings};
}

/// The whole way from headers to the jar's entries.
Compiled compile(const Context& context, const EarlyWarning& warn) {
  Linker linker(context, compileSources(context));

  context.progress("Reading the headers");
  const api::Api api = readHeaders(context, [&](std::string_view symbol) { return linker.defines(symbol); });

  context.progress("Planning the bindings");
  ThunkJudge judge(context, api.includes, linker);
  api::Products products =
      generate(api, context.config, context.target, std::ref(judge), dumpInto(context.config.dumpFolder), warn);

  context.progress("Linking, and compiling the Java");
  Compiled compiled;
  Generated& generated = compiled.generated;
  for (api::SourceFile& source : products.java) generated.java[source.path] = std::move(source.text);
  const auto link = [&] {
    Linker::Linked linked = linker.link(products.table, products.warnings, api.typeInfos);
    generated.library = compress(linked.library);
    generated.portable = std::move(linked.portable);
  };
  runInParallel(2, [&](std::size_t task) {
    if (task == 0) link();
    if (task == 1) compiled.classes = compileJava(context, generated.java);
  });

  context.progress("Writing the jar");
  generated.report = printReport(products.report);
  generated.libraryResource = products.libraryResource;
  generated.summary = summarise(products);
  return compiled;
}

Compiled cachedOrCompiled(const Context& context, const EarlyWarning& warn) {
  const std::string key = keyOfGenerated(context);
  // A dump is of the phases, so they must run.
  if (const auto cached = context.cache.find(key); cached && context.config.dumpFolder.empty()) {
    auto generated = archive::unpack<Generated>(readFile(cached->file));
    if (!context.config.bundles || restoreObjects(context.cache, generated.portable.link)) {
      JarEntries classes = compileJava(context, generated.java);
      return {.generated = std::move(generated), .classes = std::move(classes), .wasCached = true};
    }
  }
  Compiled compiled;
  runOnLargeStack([&] { compiled = compile(context, warn); });
  context.cache.storeBytes(key, archive::pack(compiled.generated), context.cache.allInputs());
  return compiled;
}

/// The files of the output folder. Bundling may add to the warnings.
FileTree assemble(const Context& context, Generated generated, JarEntries jar, std::vector<std::string>& warnings) {
  if (context.config.bundles) {
    jar.merge(bundle(context, generated.libraryResource, generated.portable, warnings));
  } else {
    jar[generated.libraryResource] = std::move(generated.library);
  }
  const std::string& package = context.config.package;
  FileTree files;
  files["lib/" + package + ".jar"] = makeJar(jar, package);
  files["lib/sunda-runtime.jar"] = readFile(context.installation.runtimeJar());
  files[std::string(reportPageName)] = printReportPage(context.installation, package, generated.report);
  files[std::string(reportName)] = std::move(generated.report);
  for (auto& [path, text] : generated.java) files["src/" + path] = std::move(text);
  return files;
}

}  // namespace

Summary build(const config::Config& config, const target::Target& target, const Installation& installation,
              const Progress& progress, const EarlyWarning& warn) {
  requireTemporarySpace();
  const Toolchain toolchain = resolveToolchain(installation, target, config);
  bool wasCached = false;
  Summary summary;
  FileTree files;
  {
    // The scratch folder goes before the output is written, which may need its space.
    Cache cache(Cache::defaultFolder());
    try {
      const Context context{config, target, installation, toolchain, cache, progress};
      Compiled compiled = cachedOrCompiled(context, warn);
      wasCached = compiled.wasCached;
      summary = compiled.generated.summary;
      files = assemble(context, std::move(compiled.generated), std::move(compiled.classes), summary.warnings);
    } catch (const std::runtime_error& failure) {
      blameFullDisk(failure.what(), Cache::defaultFolder());
      throw;
    }
  }
  summary.wasUpToDate = !publish(files, config.output) && wasCached;
  return summary;
}

}  // namespace sunda::driver
