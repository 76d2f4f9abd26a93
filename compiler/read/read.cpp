#include "read/read.hpp"

#include "read/addresses.hpp"
#include "read/aliases.hpp"
#include "read/catalog.hpp"
#include "read/conversions.hpp"
#include "read/destructors.hpp"
#include "read/errno_use.hpp"
#include "read/headers.hpp"
#include "read/initializers.hpp"
#include "read/javacpp.hpp"
#include "read/layouts.hpp"
#include "read/members.hpp"
#include "read/natives.hpp"
#include "read/order.hpp"
#include "read/prelude.hpp"
#include "read/range_views.hpp"
#include "read/source_bodies.hpp"
#include "read/templates.hpp"
#include "read/traits.hpp"
#include "read/type_infos.hpp"
#include "read/types.hpp"
#include "read/variables.hpp"
#include "read/views.hpp"
#include "read/virtuals.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// Reads what the root headers declare outside classes.
class RootReader {
 public:
  RootReader(Catalog& catalog, Templates& templates) : catalog_(catalog), templates_(templates) {}

  void read(const clang::DeclContext& scope) {
    // Instantiating may add to the list.
    const std::vector<const clang::Decl*> declarations(scope.decls_begin(), scope.decls_end());
    for (const clang::Decl* declaration : declarations) {
      if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
        if (!isStandard(*declaration)) read(*llvm::cast<clang::DeclContext>(declaration));
        continue;
      }
      const auto* named = dyn_cast<clang::NamedDecl>(declaration);
      if (named == nullptr || named->isImplicit() || !catalog_.roots().contains(named->getLocation())) continue;
      if (const auto* introducer = dyn_cast<clang::UsingDecl>(named)) {
        for (const clang::UsingShadowDecl* shadow : shadowsOf(*introducer)) readNamed(*shadow);
      } else if (!named->isCXXClassMember()) {  // A member that is defined here is read with its class.
        readNamed(*named);
      }
    }
  }

 private:
  void readNamed(const clang::NamedDecl& via) {
    const clang::NamedDecl& target = *via.getUnderlyingDecl();
    if (isStandard(target) || isa<clang::VarTemplateSpecializationDecl>(target)) return;
    if (target.getAsFunction() != nullptr) {
      templates_.readFunctions(via, nullptr, catalog_.api().functions);
    } else if (isa<clang::VarDecl>(target)) {
      if (target.getIdentifier() != nullptr && variables_.insert(target.getCanonicalDecl()).second) {
        readVariable(catalog_, via, catalog_.api().variables);
      }
    } else if (const auto* pattern = dyn_cast<clang::TemplateDecl>(&via)) {
      templates_.readOther(*pattern);
    } else if (const auto* type = dyn_cast<clang::TypeDecl>(&target)) {
      readType(*type, /*isImported=*/&via != &target);
    }
  }

  void readType(const clang::TypeDecl& type, bool isImported) {
    // A forward declaration of a class that another header defines is no request to bind it.
    const auto* tag = dyn_cast<clang::TagDecl>(&type);
    if (!isImported && tag != nullptr && tag->getDefinition() != nullptr && tag != tag->getDefinition()) return;
    readTypeDeclaration(catalog_, type);
  }

  Catalog& catalog_;
  Templates& templates_;
  llvm::DenseSet<const clang::Decl*> variables_;
};

void readNamedTypes(Catalog& catalog, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    std::string source = text;
    std::erase(source, '\\');
    std::string ignored;
    const clang::QualType type = catalog.unit().parseType(source, ignored);
    if (!type.isNull()) catalog.api().namedTypes.emplace(text, readType(catalog, type));
  }
}

}  // namespace

api::Api readApi(const Request& request) {
  const ParsedHeaders headers = parseHeaders(request);
  TranslationUnit& unit = *headers.unit;
  Roots roots(unit, request.headers.size(), request.extraHeaders.size(), request.folders, request.isInheritedHeader);
  api::Api api;
  if (request.javacpp && request.javacpp->isBoundHeader) roots.keepOnly(unit, request.javacpp->isBoundHeader);
  // A C header may be included among macros, or in `extern "C"`.
  if (headers.includes.starts_with("#include")) api.prelude = readPrelude(unit, roots);
  api.layouts = readLayouts(unit.context(), roots, request.isSkipped);
  if (request.isSkipped)
    api.skippedInitializers = skippedInitializers(*unit.context().getTranslationUnitDecl(), request.isSkipped);

  Catalog catalog(unit, roots, api, /*hasBudgets=*/!request.hasNameTable);
  if (request.javacpp) catalog.javacpp = &*request.javacpp;
  Aliases aliases(catalog, /*keepsTagNames=*/request.hasNameTable);
  Templates templates(catalog, request);
  Virtuals virtuals(catalog);
  readNamedTypes(catalog, request.types);
  RootReader(catalog, templates).read(*unit.context().getTranslationUnitDecl());
  templates.reachRequested();
  readMacros(catalog, request.isWantedMacro);
  if (request.javacpp) readNamedMacros(catalog);
  if (request.natives != nullptr) readNatives(catalog, *request.natives);

  // Each class's members may reach more classes.
  const auto readClasses = [&] {
    while (const Reached* reached = catalog.next()) {
      api::Record& record = *reached->record;
      aliases.read(*reached);
      readViewElement(catalog, *reached);
      if (record.isStandard || !record.isComplete) continue;
      readBases(catalog, *reached);
      if (request.skips(record)) continue;
      readMembers(catalog, templates, *reached);
      virtuals.read(*reached->declaration, record);
    }
  };
  readClasses();
  templates.proposeClasses();
  readClasses();
  templates.proposeFunctions();
  readClasses();

  templates.finish();
  virtuals.finish();
  readHoldings(catalog);
  readAddressMembers(catalog);
  readDestructors(catalog);
  readOwnedMemory(catalog);
  if (!request.hasNameTable) readLentClasses(api);
  readConversions(catalog);
  api.includes = headers.includes + api.includes + unmaskNames(catalog);
  putInOrder(catalog, request.natives);
  api.typeInfos = readTypeInfos(unit.context(), request.isDefined);
  settleErrnoUses(api);
  api.files = unit.filesSought();
  readSourceBodies(request, api);
  if (request.natives != nullptr) addNativeRecords(api, *request.natives);
  return api;
}

}  // namespace sunda::read
