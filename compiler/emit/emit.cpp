#include "emit/emit.hpp"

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
  if (entry.isBound) entry.reason.clear();
  if (entry.isBound && !subject.servedBy.empty()) {
    entry.reason = "Java calls the equivalent overload '" + subject.servedBy +
                   "'. To reach both, `rename` one in sunda.toml.";
  }
  return entry;
}

}  // namespace

api::Products print(const binding::Binding& binding, const binding::SlotLayout& layout,
                    const binding::Table& table, const target::Target& target) {
  const std::string library = target.sharedLibraryFile("sunda_" + java::simpleName(binding.global));
  api::Products products{
      .table = printTable(table),
      .libraryResource = folderOf(binding.internalPackage()) + target.name + "/" + library,
      .report = binding::mapped(binding.subjects, entryOf),
      .warnings = binding.warnings};
  const Package package(binding);
  for (const binding::Class& type : binding.classes) {
    if (!type.name().isNested()) products.java.push_back(printJavaFile(type, package, layout));
  }
  binding::append(products.java, binding.handWrittenFiles);
  products.java.push_back(printNatives(binding, library, table.fingerprint));
  return products;
}

}  // namespace sunda::emit
