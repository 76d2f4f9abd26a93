#include "read/source_bodies.hpp"

#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>

#include <map>
#include <mutex>
#include <set>

#include "read/amounts.hpp"
#include "read/demands.hpp"
#include "read/roots.hpp"
#include "read/translation_unit.hpp"
#include "support/threads.hpp"

// Each source file is a translation unit of its own, so its definitions are matched to the headers' by their symbols.
namespace sunda::read {
namespace {

/// A using-declaration can bring one function into several classes.
using BySymbol = std::map<std::string, std::vector<api::Function*>>;

BySymbol withoutBodies(api::Api& api) {
  BySymbol functions;
  const auto addAll = [&](std::vector<api::Function>& list) {
    for (api::Function& function : list) {
      if (!function.symbol.empty()) functions[function.symbol].push_back(&function);
    }
  };
  addAll(api.functions);
  for (api::Record& record : api.records) addAll(record.functions);
  return functions;
}

/// Takes each function off the list as it finds the body.
void readBodies(const clang::DeclContext& scope, BySymbol& wanted) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      readBodies(*llvm::cast<clang::DeclContext>(declaration), wanted);
    const auto* definition = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    // The linker may choose another body for an inline or a weak one.
    if (definition == nullptr || !definition->doesThisDeclarationHaveABody() || definition->isInlined() ||
        definition->isWeak()) {
      continue;
    }
    const BySymbol::node_type found = wanted.extract(symbolOf(*definition));
    if (found.empty()) continue;
    for (api::Function* function : found.mapped()) {
      if (function->parameters.size() == parametersOf(*definition).size()) readDemandsOfBody(*definition, *function);
    }
  }
}

}  // namespace

void readSourceBodies(const Request& request, api::Api& api) {
  BySymbol wanted = request.sources.empty() ? BySymbol() : withoutBodies(api);
  if (wanted.empty()) return;
  std::mutex mutex;
  std::set<std::string> files;
  runInParallel(request.sources.size(), [&](std::size_t i) {
    runOnLargeStack([&] {
      const std::filesystem::path& source = request.sources[i];
      const TranslationUnit unit(request.command, "#include \"" + source.string() + "\"\n",
                                 source.extension() == ".c" ? Language::C : Language::Cpp);
      const std::scoped_lock lock(mutex);
      for (std::string& file : unit.filesSought()) files.insert(std::move(file));
      // Compiling it tells of any errors.
      if (unit.errors().empty()) readBodies(*unit.context().getTranslationUnitDecl(), wanted);
    });
  });
  for (const std::string& file : api.files) files.erase(file);
  api.files.insert(api.files.end(), files.begin(), files.end());
}

}  // namespace sunda::read
