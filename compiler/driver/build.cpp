#include "driver/build.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>

#include "config/java_libraries.hpp"
#include "config/javacpp.hpp"
#include "config/load.hpp"
#include "config/rule_keys.hpp"
#include "driver/bundle/bundle.hpp"
#include "driver/classes.hpp"
#include "driver/context.hpp"
#include "driver/folders.hpp"
#include "driver/inherit/ancestors.hpp"
#include "driver/inherit/bound_headers.hpp"
#include "driver/inherit/legacy.hpp"
#include "driver/inherit/manifests.hpp"
#include "driver/jar.hpp"
#include "driver/javacpp/input.hpp"
#include "driver/link/linker.hpp"
#include "driver/packing.hpp"
#include "driver/publish.hpp"
#include "driver/report.hpp"
#include "driver/report_page.hpp"
#include "driver/target_build.hpp"
#include "generate.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"
#include "target/labels.hpp"

namespace sunda::driver {
namespace {

using Builds = std::deque<TargetBuild>;

struct Native {
  std::string resource;
  Linker::Linked linked;
  config::manifest::Types types;
  std::map<std::string, std::string> headers;  ///< See `boundHeaders`. The paths are marked.

  static auto fields(auto& self) { return std::tie(self.resource, self.linked, self.types, self.headers); }
};

/// What all targets have in common, of the part of a build that the runtime jar has no part in.
struct Generated {
  std::vector<api::SourceFile> java;
  std::vector<api::ReportEntry> report;
  Summary summary;
  config::manifest::Java classes;

  static auto fields(auto& self) { return std::tie(self.java, self.report, self.summary, self.classes); }
};

/// The cache keeps one for each target, so that a new runtime costs only javac. It serves with and without a bundle.
struct Kept {
  std::string stamp;  ///< The same in those that were built together.
  Native native;
  Generated generated;  ///< Only the first target's has it.

  static auto fields(auto& self) { return std::tie(self.stamp, self.native, self.generated); }
};

struct Compiled {
  std::vector<Kept> targets;
  std::optional<JarPart> classes;
  bool wasCached = false;

  Generated& generated() { return targets.front().generated; }
};

Dump dumpInto(const std::filesystem::path& folder) {
  if (folder.empty()) return nullptr;
  return [folder](std::string_view file, const std::string& text) { writeFile(folder / file, text); };
}

std::string keyOfGenerated(const Context& context) {
  // This stops compiling when a setting is added, so that the key cannot miss it. The toolchain covers the flags.
  const auto& [file, package, globalClass, headers, bindDirs, includeDirs, defines, compileFlags, linkFlags,
               libraryDirs, libraries, pkgConfig, sources, javaSources, globalMembers, presetMembers, gauge, standard,
               targets, sysroots, targetSettings, output, bundles, dumpFolder, rules, hasNameTable, inherits, ancestors,
               javacpp, places] = context.config;
  const Installation& sunda = context.installation;
  std::vector<std::string> digests;
  const MovableFolders& folders = context.toolchain.folders;
  for (const config::Rule& rule : rules)
    digests.push_back(config::digestRule(rule, [&](std::string text) { return folders.marked(std::move(text)); }));
  std::ranges::transform(filesUnder(sunda.includeDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(filesUnder(sunda.glueDir()), std::back_inserter(digests), digestFile);
  std::ranges::transform(javaSources, std::back_inserter(digests), digestFile);
  for (const auto& members : {globalMembers, presetMembers}) digests.push_back(members ? digestFile(*members) : "");
  for (const auto& ancestor : ancestors) digests.push_back(ancestor->target.identity);
  if (javacpp) digests.push_back(javacpp->digest);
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

/// Gives once what every target warns of, and puts the target's label before the rest.
void addWarnings(const Builds& builds, const std::vector<std::vector<std::string>>& byTarget,
                 std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < builds.size(); ++i) {
    for (const std::string& warning : byTarget[i]) {
      const auto hasIt = [&](const std::vector<std::string>& each) { return llvm::is_contained(each, warning); };
      const bool isCommon = std::ranges::all_of(byTarget, hasIt);
      if (i == 0 || !isCommon) warnings.push_back((isCommon ? "" : builds[i].label) + warning);
    }
  }
}

/// The whole way from headers to the jar's entries.
Compiled compile(Builds& builds, const EarlyWarning& warn) {
  std::deque<NativeBuild> natives;
  std::vector<TargetInput> inputs;
  for (TargetBuild& build : builds) {
    target::withLabel(build.label, [&] { natives.emplace_back(build.context); });
    const std::filesystem::path& dump = build.config.dumpFolder;
    inputs.push_back({natives.back().api, build.config, build.target, std::ref(natives.back()),
                      dumpInto(dump.empty() || builds.size() == 1 ? dump : dump / build.target.name),
                      &natives.back().natives});
  }

  const Context context = builds.front().commonContext();
  context.progress("Planning the bindings");
  natives.front().startJudge();
  Generation products = generate(inputs, warn);

  context.progress("Linking, and compiling the Java");
  Compiled compiled{.targets = std::vector<Kept>(builds.size())};
  Generated& generated = compiled.generated();
  generated.java = std::move(products.java);
  generated.classes = std::move(products.classes);
  runInParallel(2, [&](std::size_t task) {
    if (task == 1) compiled.classes = compileJava(context, generated.java);
    for (std::size_t i = 0; task == 0 && i < builds.size(); ++i) {
      const auto link = [&] { return natives[i].link(products.libraries[i].table); };
      compiled.targets[i].native = {
          products.libraries[i].resource, target::withLabel(builds[i].label, link), std::move(products.types[i]), {}};
    }
  });

  context.progress("Writing the jar");
  std::vector<std::vector<std::string>> warnings;
  std::string tables;
  for (std::size_t i = 0; i < builds.size(); ++i) {
    warnings.push_back(natives[i].warnings());
    for (const auto& [path, digest] : boundHeaders(natives[i].api))
      compiled.targets[i].native.headers[builds[i].toolchain.folders.marked(path)] = digest;
    tables += digestBytes(products.libraries[i].table);
  }
  for (Kept& kept : compiled.targets) kept.stamp = tables;
  addWarnings(builds, warnings, products.warnings);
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
    for (auto& [platform, reason] : entry.absences) change(reason);
  }
}

/// Each target's entry is valid while that target's inputs stay the same. Since the Java and the indices come from all
/// targets, one serves only along with the others.
std::optional<Compiled> findCompiled(Builds& builds, const std::string& key) {
  Compiled compiled{.wasCached = true};
  for (TargetBuild& build : builds) {
    const auto cached = build.cache.find(digestValues(key, build.target.name));
    if (!cached) return std::nullopt;
    Kept& kept = compiled.targets.emplace_back(archive::unpack<Kept>(readFile(cached->file)));
    if (kept.stamp != compiled.targets.front().stamp) return std::nullopt;
    if (build.config.bundles && !restoreObjects(build.cache, kept.native.linked.portable.link)) return std::nullopt;
  }
  return compiled;
}

Compiled cachedOrCompiled(Builds& builds, const EarlyWarning& warn) {
  const Context context = builds.front().commonContext();
  const auto mark = std::bind_front(&MovableFolders::marked, &context.toolchain.folders);
  const auto unmark = std::bind_front(&MovableFolders::unmarked, &context.toolchain.folders);
  std::string key;
  for (const TargetBuild& build : builds) key += keyOfGenerated(build.context);
  // A dump is of the phases, so they must run.
  if (std::optional<Compiled> cached = context.config.dumpFolder.empty() ? findCompiled(builds, key) : std::nullopt) {
    respell(cached->generated(), unmark);
    cached->classes = compileJava(context, cached->generated().java);
    return *std::move(cached);
  }
  Compiled compiled;
  runOnLargeStack([&] { compiled = compile(builds, warn); });
  respell(compiled.generated(), mark);
  for (std::size_t i = 0; i < builds.size(); ++i) {
    Cache& cache = builds[i].cache;
    cache.storeBytes(digestValues(key, builds[i].target.name), archive::pack(compiled.targets[i]), cache.allInputs());
  }
  respell(compiled.generated(), unmark);
  return compiled;
}

/// Bundling may add to the warnings.
std::vector<JarPart> nativeParts(const Context& context, const Kept& kept, Legacy& legacy,
                                 std::vector<std::string>& warnings) {
  const Native& native = kept.native;
  const std::filesystem::path resource = native.resource;
  Legacy::Built built{kept.stamp, resource.parent_path(), native.types, native.linked.native, {}, {}};
  for (const auto& [path, digest] : native.headers) built.headers[context.toolchain.folders.unmarked(path)] = digest;
  std::vector<JarPart> parts = context.config.bundles
                                   ? bundle(context, resource, native.linked.portable, built.bundled, warnings)
                                   : std::vector{packFiles(context, {{resource, native.linked.library}})};
  FileTree notes;
  for (const auto& [name, text] : native.linked.notes) notes[resource.parent_path() / name] = text;
  if (!context.config.bundles && !notes.empty()) parts.push_back(packFiles(context, notes));
  legacy.add(context, std::move(built));
  return parts;
}

void addJavaLibraries(const config::Config& config, Output& output) {
  for (const std::filesystem::path& jar : config::javaLibraries(config)) {
    const std::string name = "lib/" + jar.filename().string();
    if (name == jarName(output.package) || output.inheritedJars.contains(name) || output.files.contains(name))
      throw InputError(displayPath(jar) + " would replace another jar in lib/. Give it another name.");
    output.files[name] = readFile(jar);
  }
}

Output assemble(Builds& builds, Compiled compiled, std::vector<std::string>& warnings) {
  Legacy legacy(builds.front().config, std::move(compiled.generated().classes));
  std::vector<JarPart> parts;
  std::vector<std::vector<std::string>> ofBundles(builds.size());
  for (std::size_t i = 0; i < builds.size(); ++i) {
    const auto pack = [&] { return nativeParts(builds[i].context, compiled.targets[i], legacy, ofBundles[i]); };
    llvm::append_range(parts, target::withLabel(builds[i].label, pack));
  }
  addWarnings(builds, ofBundles, warnings);
  const Context& context = builds.front().context;
  Generated& generated = compiled.generated();
  if (compiled.classes) parts.push_back(*compiled.classes);
  parts.push_back(packFiles(context, legacy.filesForJar()));
  const std::string& package = context.config.package;
  Output output{.package = package, .settings = context.config.file, .jar = context.cache.scratchPath("binding.jar")};
  writeJar(output.jar, parts, package);
  output.inheritedJars = inheritedJars(context);
  FileTree& files = output.files;
  files[foldersName(package)] = legacy.printFolders();
  files["lib/sunda-runtime.jar"] = readFile(context.installation.runtimeJar());
  addJavaLibraries(context.config, output);
  const std::string& report = files[std::string(reportName)] = printReport(generated.report);
  files[std::string(reportPageName)] = printReportPage(context.installation, package, report);
  for (api::SourceFile& source : generated.java) files["src/" + source.path] = std::move(source.text);
  return output;
}

}  // namespace

Summary build(const config::Config& config, std::vector<target::Target> targets, const Installation& installation,
              const Progress& progress, const EarlyWarning& warn) {
  requireTemporarySpace();
  // The first has its way where two want one name for different things.
  std::ranges::sort(targets, {}, [](const target::Target& each) { return std::pair(each.system, each.architecture); });
  Builds builds;
  for (const target::Target& target : targets) {
    const std::string label = target::labelOf(target.name, targets.size());
    config::Config own = config::settingsFor(config, target.name);
    target::withLabel(label, [&] { own = withJavacppInput(std::move(own), target.name, installation); });
    target::withLabel(label, [&] { own = withAncestors(std::move(own), target.name); });
    target::withLabel(label, [&] { builds.emplace_back(std::move(own), target, label, installation, progress); });
  }
  bool wasCached = false;
  Summary summary;
  Output output;
  try {
    Compiled compiled = cachedOrCompiled(builds, warn);
    wasCached = compiled.wasCached;
    summary = compiled.generated().summary;
    if (const auto& input = builds.front().config.javacpp) llvm::append_range(summary.warnings, input->warnings);
    output = assemble(builds, std::move(compiled), summary.warnings);
  } catch (const std::runtime_error& failure) {
    blameFullDisk(failure.what(), Cache::defaultFolder());
    throw;
  }
  summary.wasUpToDate = !publish(output, config.output, summary.warnings) && wasCached;
  return summary;
}

}  // namespace sunda::driver
