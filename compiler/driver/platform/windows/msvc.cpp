#include "driver/platform/windows/msvc.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "driver/headers.hpp"
#include "driver/platform/windows/coff.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

using File = Libraries::File;

/// How Microsoft's symbol for a declaration starts: `?ink@Pen@`, or `??0Pen@` for a constructor.
std::string startOfSymbol(const api::Declaration& declaration, bool isConstructor) {
  const std::string space = declaration.namespaces.empty() ? "" : declaration.namespaces.back();
  const std::string scope = declaration.parent != nullptr ? declaration.parent->name : space;
  return isConstructor ? fmt::format("??0{}@", scope) : fmt::format("?{}@{}@", declaration.name, scope);
}

/// MinGW returns any small class that can be copied as bytes in a register, and Microsoft only what C could declare.
bool isReturnedDifferently(const api::Type& type) {
  if (!type.is(api::Type::Kind::Record) || !llvm::is_contained({1U, 2U, 4U, 8U}, type.size)) return false;
  const auto isOwnConstructor = [](const api::Function& function) {
    return function.kind == api::Function::Kind::Constructor && !function.isImplicit;
  };
  // Private fields are not read, so they show as none at all.
  return !type.record->bases.empty() || type.record->fields.empty() ||
         llvm::any_of(type.record->functions, isOwnConstructor);
}

/// Finds a type that the two compilers lay out or call differently.
class TypeSearch {
 public:
  const api::Type* find(const api::Type& type, bool isByValue) {
    if (type.is(api::Primitive::LongDouble) || type.is(api::Type::Kind::MemberPointer)) return &type;
    if (type.is(api::Type::Kind::Function) && isReturnedDifferently(type.target())) return &type.target();
    for (const api::Type& part : type.parts) {
      if (const api::Type* found = find(part, !type.isIndirect())) return found;
    }
    if (!type.is(api::Type::Kind::Record) || !type.record->isComplete) return nullptr;
    const api::Record& record = *type.record;
    const bool isPlain = record.isTriviallyCopyable && !record.isPolymorphic;
    if (record.isPolymorphic || (!isPlain && (isByValue || record.isStandard))) return &type;
    if (!seen_.insert(&record).second) return nullptr;
    for (const api::Field& field : record.fields) {
      if (const api::Type* found = find(field.type, /*isByValue=*/true)) return found;
    }
    return nullptr;
  }

 private:
  std::set<const api::Record*> seen_;
};

class Inspection {
 public:
  Inspection(const Context& context, const Libraries& libraries) : context_(context), libraries_(libraries) {
    for (const auto& [symbol, provider] : libraries.providers()) {
      if (!symbol.starts_with("?") || provider.file->isSystem) continue;
      symbols_.emplace(symbol, provider.file);
      microsofts_.insert(provider.file);
    }
    for (const File& file : libraries.files()) {
      if (!file.isSystem) addFile(file);
    }
  }

  [[nodiscard]] bool hasNothingToFind() const { return microsofts_.empty(); }

  void inspect(const api::Function& function) {
    if (!function.isRoot || function.hasBody || isSkipped(context_.config, function.qualifiedName)) return;
    inspectName(function, function.kind == api::Function::Kind::Constructor);
    const Libraries::Provider* provider = function.parent == nullptr ? libraries_.find(function.name) : nullptr;
    if (provider == nullptr || !microsofts_.contains(provider->file)) return;
    const api::Type* type =
        isReturnedDifferently(function.result) ? &function.result : types_.find(function.result, /*isByValue=*/true);
    for (const api::Parameter& parameter : function.parameters) {
      if (type == nullptr) type = types_.find(parameter.type, /*isByValue=*/true);
    }
    if (type != nullptr)
      refuse(*provider->file, function, fmt::format("uses '{}', which differs there", type->written));
  }

  void inspectName(const api::Declaration& declaration, bool isConstructor) const {
    const std::string start = startOfSymbol(declaration, isConstructor);
    const auto symbol = symbols_.lower_bound(start);
    if (symbol != symbols_.end() && symbol->first.starts_with(start)) refuse(*symbol->second, declaration, "is C++");
  }

 private:
  void addFile(const File& file) {
    const Contents contents(file.content);
    if (llvm::any_of(contents.objects(), coff::needsMicrosoftLibraries)) {
      throw InputError(fmt::format(
          "{} is a static library that MSVC built, which Sunda cannot link. Link its DLL, if that has a C interface, "
          "or compile its sources with --source.",
          displayPath(file.path)));
    }
    // MinGW's import libraries end with .a.
    if (file.path.extension() == ".lib" || llvm::any_of(contents.objects(), coff::isLinkedByMicrosoft))
      microsofts_.insert(&file);
  }

  [[noreturn]] static void refuse(const File& library, const api::Declaration& declaration, const std::string& why) {
    throw InputError(fmt::format(
        "{} was built by MSVC, and '{}' {}. Sunda builds for Windows with MinGW, which can call only the C of such a "
        "library. Compile its sources with --source, build it with MinGW, or bind only its C functions, with a rule "
        "that skips the rest.",
        displayPath(library.path), declaration.qualifiedName, why));
  }

  const Context& context_;
  const Libraries& libraries_;
  std::map<std::string, const File*> symbols_;
  std::set<const File*> microsofts_;
  TypeSearch types_;
};

}  // namespace

void refuseMicrosoftCpp(const Context& context, const Libraries& libraries, const api::Api& api) {
  Inspection inspection(context, libraries);
  if (inspection.hasNothingToFind()) return;
  for (const api::Function& function : api.functions) inspection.inspect(function);
  for (const api::Record& record : api.records) {
    if (isSkipped(context.config, record.qualifiedName)) continue;
    for (const api::Function& function : record.functions) inspection.inspect(function);
  }
  for (const api::Variable& variable : api.variables) {
    if (variable.isRoot && !isSkipped(context.config, variable.qualifiedName))
      inspection.inspectName(variable, /*isConstructor=*/false);
  }
}

}  // namespace sunda::driver
