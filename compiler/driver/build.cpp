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

namespace fs = std::filesystem;

/// What the cache keeps of a build. It serves with and without a bundle.
struct Result {
  FileTree files;  ///< All but the binding's jar.
  JarEntries jar;
  std::string libraryResource;
  PortableLibrary portable;
  Summary summary;

  static auto fields(auto& self) {
    return std::tie(self.files, self.jar, self.libraryResource, self.portable, self.summary);
  }
};

std::string resultKey(const Context& context) {
  const auto& [package, globalClass, headers, bindDirs, includeDirs, defines, libraryDirs, libraries, pkgConfig,
               sources, javaSources, globalMembers, presetMembers, standard, output, bundles, rules, places] =
      context.config;
  const Installation& sunda = context.installation;
  std::vector<std::string> digests;
  std::ranges::transform(rules, std::back_inserter(digests), config::digestRule);
  std::ranges::transform(filesUnder(sunda.includeDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(filesUnder(sunda.nativeDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(filesUnder(reportPageParts(sunda)), std::back_inserter(digests), digestFile);
  std::ranges::transform(javaSources, std::back_inserter(digests), digestFile);
  for (const auto& file : {globalMembers, presetMembers}) digests.push_back(file ? digestFile(*file) : "");
  return digestValues("result", context.target.name, package, globalClass, headers, bindDirs, sources, javaSources,
                      context.toolchain.identity, digests, digestFile(sunda.executable()), digestFile(sunda.worker()),
                      digestFile(sunda.runtimeJar()));
}

Result assemble(const Context& context, api::Products products, JarEntries jar, PortableLibrary portable) {
  Result result{.jar = std::move(jar), .libraryResource = products.libraryResource, .portable = std::move(portable)};
  result.files["lib/sunda-runtime.jar"] = readFile(context.installation.runtimeJar());
  const std::string& report = result.files[std::string(reportName)] = printReport(products.report);
  result.files[std::string(reportPageName)] = printReportPage(context.installation, context.config.package, report);
  for (api::SourceFile& source : products.java) result.files["src/" + source.path] = std::move(source.text);
  result.summary.bound = std::ranges::count_if(products.report, &api::ReportEntry::isBound);
  result.summary.skipped = products.report.size() - result.summary.bound;
  result.summary.warnings = std::move(products.warnings);
  return result;
}

/// The whole way from headers to the jar's entries.
Result compile(const Context& context) {
  Linker linker(context, compileSources(context));

  context.progress("Reading the headers");
  const api::Api api = readHeaders(context, [&](std::string_view symbol) { return linker.defines(symbol); });

  context.progress("Planning the bindings");
  ThunkJudge judge(context, api.includes, linker);
  api::Products products = generate(api, context.config, std::ref(judge));

  context.progress("Linking, and compiling the Java");
  FileTree contents;
  Linker::Linked linked;
  runInParallel(2, [&](std::size_t task) {
    if (task == 0) linked = linker.link(products.table, products.warnings);
    if (task == 1) contents = compileJava(context, products.java);
  });
  contents[products.libraryResource] = std::move(linked.library);

  context.progress("Writing the jar");
  return assemble(context, std::move(products), compressEach(contents), std::move(linked.portable));
}

Result cachedOrCompiled(const Context& context, bool& wasCached) {
  const std::string key = resultKey(context);
  const auto cached = context.cache.find(key);
  wasCached = cached.has_value();
  if (cached) return archive::unpack<Result>(readFile(cached->file));

  Result result;
  runOnLargeStack([&] { result = compile(context); });
  const fs::path packed = context.cache.scratchPath("result");
  writeFile(packed, archive::pack(result));
  context.cache.store(key, packed, context.cache.allInputs());
  return result;
}

void addJar(const Context& context, Result& result) {
  JarEntries entries = std::move(result.jar);
  if (context.config.bundles) {
    entries.erase(result.libraryResource);
    entries.merge(bundle(context, result.libraryResource, result.portable, result.summary.warnings));
  }
  result.files["lib/" + context.config.package + ".jar"] = makeJar(entries, context.config.package);
}

}  // namespace

Summary build(const config::Config& config, const target::Target& target, const Installation& installation,
              const Progress& progress) {
  requireTemporarySpace();
  const Toolchain toolchain = resolveToolchain(installation, target, config);
  bool wasCached = false;
  Result result;
  {
    // The scratch folder goes before the output is written, which may need its space.
    Cache cache(Cache::defaultFolder());
    try {
      const Context context{config, target, installation, toolchain, cache, progress};
      result = cachedOrCompiled(context, wasCached);
      addJar(context, result);
    } catch (const std::runtime_error& failure) {
      blameFullDisk(failure.what(), Cache::defaultFolder());
      throw;
    }
  }
  result.summary.wasUpToDate = !publish(result.files, config.output) && wasCached;
  return result.summary;
}

}  // namespace sunda::driver
