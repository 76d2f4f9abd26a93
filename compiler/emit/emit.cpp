#include "emit/emit.hpp"

#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>

#include "binding/text.hpp"
#include "emit/java_file.hpp"

namespace sunda::emit {
namespace {

std::vector<api::ReportEntry> reportOf(const binding::Binding& binding) {
  std::vector<api::ReportEntry> report;
  for (const binding::Subject& subject : binding.subjects) {
    api::ReportEntry& entry = report.emplace_back(subject.entry);
    entry.isBound = !subject.java.empty();
    entry.java = binding::join(subject.java, "; ");
    if (!entry.isBound) continue;
    entry.reason = subject.twin.empty()
                       ? ""
                       : "Java calls its twin, '" + subject.twin + "'. To reach both, `rename` one in sunda.toml.";
  }
  return report;
}

std::string libraryResource(const binding::Binding& binding) {
  std::string folder = binding.internalPackage();
  std::ranges::replace(folder, '.', '/');
  const bool isArm = llvm::Triple(LLVM_HOST_TRIPLE).isAArch64();
  return folder + (isArm ? "/linux-arm64" : "/linux-x86_64") + "/libsunda_" + binding.libraryName + ".so";
}

}  // namespace

api::Products print(const binding::Binding& binding) {
  std::set<std::string> packageClasses;
  for (const binding::Class& type : binding.classes) {
    if (type.outer == nullptr && type.package == binding.package) packageClasses.insert(type.name);
  }
  api::Products products{
      .libraryResource = libraryResource(binding), .report = reportOf(binding), .warnings = binding.warnings};
  Table table(binding);
  for (const binding::Class& type : binding.classes) {
    if (type.outer == nullptr) products.java.push_back(printJavaFile(type, binding, packageClasses, table));
  }
  products.java.insert(products.java.end(), binding.handWrittenFiles.begin(), binding.handWrittenFiles.end());
  Table::Source source = table.print();
  products.table = std::move(source.text);
  products.java.push_back(printNatives(binding, source.fingerprint));
  return products;
}

}  // namespace sunda::emit
