#include "emit/emit.hpp"

#include <algorithm>

#include "binding/words.hpp"
#include "emit/java_file.hpp"
#include "emit/table.hpp"

namespace sunda::emit {
namespace {

api::ReportEntry entryOf(const binding::Subject& subject) {
  api::ReportEntry entry = subject.entry;
  entry.isBound = !subject.java.empty();
  entry.java = binding::join(
      binding::mapped(subject.java, [](const auto& each) { return describe(each); }), "; ");
  if (entry.isBound && !subject.hasSpareName) entry.reason.clear();
  if (entry.isBound && !subject.servedBy.empty()) {
    entry.reason = "Java calls the equivalent overload '" + subject.servedBy +
                   "'. To reach both, `rename` one in sunda.toml.";
  }
  return entry;
}

std::vector<api::ReportEntry> reportOf(const binding::Binding& binding) {
  std::vector<api::ReportEntry> report = binding::mapped(binding.subjects, entryOf);
  for (const binding::Class& type : binding.classes) {
    for (const binding::Method& method : type.methods) {
      if (!method.subject) continue;
      std::vector<api::Clause>& clauses =
          report[static_cast<std::size_t>(*method.subject)].contract;
      for (const api::Clause& clause : method.doc.contract) {
        if (std::ranges::find(clauses, clause) == clauses.end()) clauses.push_back(clause);
      }
    }
  }
  return report;
}

/// Classes load only a library with their own fingerprint. It covers the generated Java, and so
/// also what that has taken from a platform: constants, C signatures and which bases need
/// adjusting.
std::uint64_t fingerprintOf(const std::vector<JavaFile>& java,
                            std::span<const TargetTable> tables) {
  std::string digests;
  for (const TargetTable& each : tables) digests += std::to_string(each.table.hash);
  for (const JavaFile& file : java) digests += binding::digestOf(file.source.text);
  return binding::hashOf(digests);
}

}  // namespace

api::Products print(const binding::Binding& binding, const binding::SlotLayout& layout,
                    std::span<const TargetTable> tables) {
  const std::string library = "sunda_" + java::simpleName(binding.global);
  api::Products products{.report = reportOf(binding), .warnings = binding.warnings};
  const Package package(binding);
  std::vector<JavaFile> files;
  for (const binding::Class& type : binding.classes) {
    if (!type.name().isNested() && !type.isExternal)
      files.push_back(printJavaFile(type, package, layout));
  }
  const std::uint64_t fingerprint = fingerprintOf(files, tables);
  std::vector<std::string> platforms;
  for (const auto& [target, table] : tables) {
    const std::string folder =
        folderOf(binding.internalPackage()) + platforms.emplace_back(target.name);
    products.libraries.push_back(
        {printTable(table, fingerprint), folder + "/" + target.sharedLibraryFile(library)});
  }
  products.java = withSurroundings(std::move(files), binding.handWrittenFiles);
  const auto isInPackage = [&](const binding::Class& type) {
    return type.name().package == binding.package;
  };
  if (std::ranges::none_of(binding.classes, isInPackage))
    products.java.push_back(printPlaceholder(binding.package));
  products.java.push_back(printNatives(binding, library, fingerprint, platforms));
  return products;
}

}  // namespace sunda::emit
