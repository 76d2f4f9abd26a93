#include "driver/link/linker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <utility>

#include "driver/headers.hpp"
#include "driver/inherit/cpp_library.hpp"
#include "driver/link/type_infos.hpp"
#include "driver/platform/platform.hpp"
#include "driver/sources.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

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

bool wantsSymbols(const std::string& flag) {
  return (flag.starts_with("-g") && flag != "-g0") || flag.starts_with("-fsanitize=");
}

}  // namespace

Linker::Linker(const Context& context, const Libraries& libraries)
    : context_(context), libraries_(libraries), glue_(runAhead([&context] { return compileGlue(context); })) {
  for (const fs::path& source : compileSources(context)) shared_.addSource(addSource(source));
}

Object Linker::addSource(const fs::path& source) {
  Object object = addObject(readFile(source));
  for (const Object::Symbol& symbol : object.symbols) {
    if (symbol.piece) definedBySources_.insert(symbol.name);
    if (symbol.piece && !symbol.isWeak) replacedBySources_.insert(symbol.name);
  }
  return object;
}

void Linker::awaitGlue() {
  if (!glue_.valid()) return;
  for (const fs::path& source : glue_.get()) addSource(source);
}

bool Linker::defines(std::string_view symbol) const {
  return graph_.defines(symbol) || libraries_.find(symbol) != nullptr;
}

void Linker::addThunks(std::string object, const std::vector<Initializer>& initializers) {
  awaitGlue();
  shared_.addThunks(addObject(std::move(object)));
  for (const Initializer& initializer : initializers) {
    const std::string& variable = initializer.variable;
    // Whoever else defines the variable also initialises it.
    if (definedBySources_.contains(variable) || libraries_.isInherited(variable) ||
        !initializerSymbols_.insert(initializer.symbol).second)
      continue;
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
  awaitGlue();
  for (std::string& member : shared_.takeMembersToRewrite(substitutes_)) addObject(std::move(member));
  Sharings sharings = chooseSharings();
  const std::vector<std::string> initializers = runnableInitializers(sharings);
  shared_.choose(sharings, warnings);
  LibraryNeeds needs = platform_.findNeeds(libraries_, graph_, replacedBySources_, warnings);

  std::vector<std::string> undefined = graph_.undefinedSymbols();
  for (const auto& [symbol, sharing] : sharings) {
    if (sharing == Sharing::Imported) undefined.push_back(symbol);
    if (sharing == Sharing::Unique) needs.exports.insert(symbol);
  }
  const std::string standIns =
      printTypeInfoStandIns(undefined, typeInfos, [&](std::string_view symbol) { return defines(symbol); });
  const fs::path tableObject =
      compileTable(table + standIns + needs.standIns + shared_.printAccessors() + printInitializerCalls(initializers));
  LinkJob job = commonJob(sharings, storeObject(context_.cache, readFile(tableObject)), std::move(needs.exports));
  Linked linked = runJob(std::move(job), undefined);
  shared_.describe(linked);
  checkCppLibrary(context_.config, undefined, linked.native, warnings);
  return linked;
}

Linker::Linked Linker::runJob(LinkJob job, const std::vector<std::string>& undefined) const {
  job.offers = shared_.exports(/*withMembers=*/true);
  try {
    return platform_.link(context_, libraries_, job, undefined);
  } catch (const InputError&) {
    // Code that the binding does not use may be unfit for a shared library, or be more than a DLL can export. A later
    // binding then links those members itself, and warns of that.
    const std::vector<std::string> all = std::exchange(job.offers, shared_.exports(/*withMembers=*/false));
    if (all == job.offers) throw;
  }
  return platform_.link(context_, libraries_, std::move(job), undefined);
}

LinkJob Linker::commonJob(const Sharings& sharings, const StoredObject& table, std::set<std::string> exports) const {
  LinkJob job{.flags = {"-Wl,--gc-sections,--icf=safe"}, .substitutes = substitutes_};
  if (std::ranges::none_of(context_.toolchain.link, wantsSymbols)) job.flags.emplace_back("-s");
  for (std::string object : objects_) {
    platform_.shareData(object, sharings);
    job.objects.push_back(storeObject(context_.cache, object));
  }
  job.objects.push_back(table);

  exports.insert("sunda_table");
  job.exports.assign(exports.begin(), exports.end());
  for (const LinkInputs::File& file : libraries_.inputs().files) job.libraryFiles.push_back(file.path);
  for (const Libraries::File& file : libraries_.files()) {
    if (file.isIndirect) job.libraryFiles.push_back(file.path);
  }
  return job;
}

Object Linker::addObject(std::string bytes) {
  Object object = platform_.readObject(bytes).value_or(Object());
  std::map<std::string, std::string> spellings;
  for (Object::Symbol& symbol : object.symbols) {
    const Libraries::Provider* provider = libraries_.find(symbol.name);
    if (symbol.isSharableData && provider != nullptr && provider->file->shared) {
      sharedData_.insert(symbol.name);
      graph_.addFallback(symbol.name);
    }
    const bool isMissing = !symbol.piece && provider == nullptr && !graph_.defines(symbol.name);
    if (const std::string other = isMissing ? libraries_.findOtherSpelling(symbol.name) : ""; !other.empty()) {
      spellings[std::exchange(symbol.name, other)] = other;
    }
  }
  objects_.push_back(spellings.empty() ? std::move(bytes) : renameSymbols(bytes, spellings));
  graph_.addObject(object);
  return object;
}

Sharings Linker::chooseSharings() {
  const std::map<std::string, std::string> unlinkable = graph_.findMissing({sharedData_.begin(), sharedData_.end()});
  Sharings sharings;
  for (const std::string& symbol : sharedData_) {
    // One compiler may work out a variable's value, where the other leaves it to an initialiser with a guard.
    const std::string guard = guardOf(symbol);
    const bool isAlike = graph_.defines(guard) == (libraries_.find(guard) != nullptr);
    sharings[symbol] = isAlike && !libraries_.isInherited(symbol) && !unlinkable.contains(symbol)
                           ? platform_.chooseSharing(symbol, *libraries_.find(symbol))
                           : Sharing::Imported;
  }
  return sharings;
}

std::vector<std::string> Linker::runnableInitializers(const Sharings& sharings) {
  std::ranges::stable_sort(initializers_, {}, &Initializer::priority);
  const auto unlinkable = findUnlinkable({initializerSymbols_.begin(), initializerSymbols_.end()});
  std::vector<std::string> runnable;
  std::vector<const Initializer*> missing;
  for (const Initializer& initializer : initializers_) {
    const auto sharing = sharings.find(initializer.variable);
    if (sharing != sharings.end() && sharing->second == Sharing::Imported) continue;
    const auto reason = unlinkable.find(initializer.symbol);
    if (reason == unlinkable.end()) {
      runnable.push_back(initializer.symbol);
    } else if (!initializer.isOfInstance && !isSkippedOutsideRoots(context_.config, initializer.name)) {
      missing.push_back(&initializer);
    }
  }
  // The library may count on what they do, such as to register a type.
  if (!missing.empty()) {
    std::vector<std::string> names;
    for (const Initializer* initializer : missing) names.push_back(initializer->name);
    throw InputError(
        fmt::format("the initialiser of {} {} To build without it, add a rule with match = {} and skip = true.",
                    names.front(), unlinkable.at(missing.front()->symbol), names));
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

}  // namespace sunda::driver
