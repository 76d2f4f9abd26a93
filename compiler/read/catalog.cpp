#include "read/catalog.hpp"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "read/comments.hpp"
#include "read/proposals/advice.hpp"
#include "read/semantics.hpp"
#include "read/shape.hpp"
#include "read/traits.hpp"
#include "read/types.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// The nearest enclosing class that has a name.
const clang::CXXRecordDecl* enclosingClass(const clang::Decl& declaration, Speller& source) {
  for (const clang::DeclContext* scope = declaration.getDeclContext(); !scope->isFileContext();
       scope = scope->getParent()) {
    const auto* record = dyn_cast<clang::CXXRecordDecl>(scope);
    if (record != nullptr && source.name(*record)) return record;
  }
  return nullptr;
}

std::size_t countSignificant(const clang::ClassTemplateSpecializationDecl& instance, const WrittenArguments& written) {
  const std::size_t essential = essentialArguments(instance).size();
  std::size_t count = written.list.size();
  // A trailing default that another template only forwards was not written by the user, so it does not count.
  while (count > essential && written.list[count - 1].getKind() == clang::TemplateArgument::Type &&
         written.list[count - 1].getAsType()->getAs<clang::SubstTemplateTypeParmType>() != nullptr) {
    --count;
  }
  return std::max(count, essential);
}

/// As an explicit specialisation or instantiation writes them.
WrittenArguments declaredArguments(const clang::ClassTemplateSpecializationDecl& instance) {
  WrittenArguments written;
  if (const clang::ASTTemplateArgumentListInfo* list = instance.getTemplateArgsAsWritten()) {
    for (const clang::TemplateArgumentLoc& each : list->arguments()) written.list.push_back(each.getArgument());
  }
  return written;
}

std::vector<std::string> namespacesOf(const clang::Decl& declaration) {
  std::vector<std::string> names;
  for (const clang::DeclContext* scope = declaration.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    const auto* space = dyn_cast<clang::NamespaceDecl>(scope);
    if (space != nullptr && !space->isInline() && !space->isAnonymousNamespace()) {
      names.insert(names.begin(), space->getName().str());
    }
  }
  return names;
}

}  // namespace

Catalog::Catalog(TranslationUnit& unit, const Roots& roots, api::Api& api, bool hasBudgets)
    : unit_(unit),
      roots_(roots),
      api_(api),
      source_(unit.context(), Speller::Style::Source),
      display_(unit.context(), Speller::Style::Display),
      limits_(*this, hasBudgets) {}

api::Record* Catalog::find(const clang::Decl& declaration) const {
  const Reached* reached = records_.lookup(declaration.getCanonicalDecl());
  return reached != nullptr ? reached->record : nullptr;
}

std::optional<Lineage> Catalog::admit(const clang::CXXRecordDecl& declaration, std::string& problem) {
  Lineage lineage;
  if (const clang::CXXRecordDecl* outer = enclosingClass(source_.namer(declaration), source_);
      outer != nullptr && outer->getCanonicalDecl() != declaration.getCanonicalDecl()) {
    const llvm::SaveAndRestore exempt(exempt_,
                                      exempt_ == declaration.getCanonicalDecl() ? outer->getCanonicalDecl() : exempt_);
    if (record(*outer, problem) == nullptr) return std::nullopt;
    lineage = records_.lookup(outer->getCanonicalDecl())->lineage;
  }
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration);
  if (instance == nullptr || instance->isExplicitSpecialization() || isStandard(declaration)) return lineage;
  if (current_ == nullptr || current_->lineage.origin == nullptr) return Lineage{.origin = instance};
  if (exempt_ == declaration.getCanonicalDecl()) return current_->lineage;

  lineage = {.origin = current_->lineage.origin, .chain = current_->lineage.chain + 1};
  std::optional<std::string> excess = limits_.admit(*instance, *current_->declaration, lineage);
  if (!excess) return lineage;
  problem =
      "`" + display_.name(declaration).value_or("") + "` " + *excess + "; to bind it, " +
      ruleFor(*this, display_.name(*instance->getSpecializedTemplate()).value_or(""), essentialArguments(*instance));
  return std::nullopt;
}

api::Record* Catalog::record(const clang::CXXRecordDecl& declaration, std::string& problem,
                             const WrittenArguments& written) {
  if (Reached* known = records_.lookup(declaration.getCanonicalDecl())) {
    if (!known->isSpelled && !written.list.empty()) spellArguments(*known, written);
    return known->record;
  }
  const std::optional<Lineage> lineage = admit(declaration, problem);
  if (!lineage) return nullptr;
  if (api::Record* known = find(declaration)) return known;  // The enclosing class's arguments reached it.

  const Failure failure = complete(unit_, declaration);
  const clang::CXXRecordDecl* definition = failure ? nullptr : declaration.getDefinition();
  if (std::optional<std::string> excess = definition != nullptr ? excessOfBases(*definition) : std::nullopt) {
    problem = std::move(*excess);
    return nullptr;
  }
  api::Record& record = api_.records.emplace_back();
  Reached& reached = reached_.emplace_back(definition != nullptr ? definition : &declaration, &record, *lineage);
  records_[declaration.getCanonicalDecl()] = &reached;
  unread_.emplace(lineage->chain, &reached);

  const clang::QualType type = context().getCanonicalTagType(&declaration);
  record.type = {.kind = api::Type::Kind::Record, .record = &record, .cpp = source_.type(type).value_or("")};
  record.isStandard = isStandard(declaration);
  if (lineage->origin != nullptr) {
    record.familyName = display_.name(*lineage->origin->getSpecializedTemplate()).value_or("");
  }
  record.isUnion = declaration.isUnion();
  if (definition != nullptr) readTraits(unit_, *definition, record);
  static_cast<api::Declaration&>(record) = describeTag(*reached.declaration);
  record.type.written = record.qualifiedName;
  if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration)) {
    record.templateName = display_.name(*instance->getSpecializedTemplate()).value_or("");
    spellArguments(reached, written.list.empty() ? declaredArguments(*instance) : written);
  }
  if (failure) {
    skip(record, "class",
         "this instance does not compile (" + *failure + "), so it is bound without members, for use by address only");
  }
  return &record;
}

void Catalog::spellArguments(Reached& reached, const WrittenArguments& written) {
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(reached.declaration);
  if (instance == nullptr) return;
  reached.isSpelled = !written.list.empty();
  api::Record& record = *reached.record;
  record.templateArguments = readArguments(*this, *instance->getSpecializedTemplate(),
                                           flatten(instance->getTemplateArgs().asArray()), written);
  record.significantArguments = std::min(countSignificant(*instance, written), record.templateArguments.size());
}

api::Record* Catalog::base(clang::QualType type) {
  const llvm::SaveAndRestore<const clang::Decl*> exempt(exempt_, type->getAsCXXRecordDecl()->getCanonicalDecl());
  return readType(*this, type).is(api::Type::Kind::Record) ? find(*type->getAsCXXRecordDecl()) : nullptr;
}

api::Enum& Catalog::enumeration(const clang::EnumDecl& declaration) {
  if (api::Enum* known = enums_.lookup(declaration.getCanonicalDecl())) return *known;
  api::Enum& result = api_.enums.emplace_back();
  enums_[declaration.getCanonicalDecl()] = &result;

  const Failure failure = complete(unit_, declaration);
  const clang::EnumDecl& definition = *declaration.getDefinitionOrSelf();
  result.isScoped = definition.isScoped();
  result.underlying =
      readType(*this, definition.getIntegerType().isNull() ? context().IntTy : definition.getIntegerType());
  static_cast<api::Declaration&>(result) = describeTag(definition);
  if (failure) {
    skip(result, "enum", "its enumerators do not compile for these template arguments (" + *failure + ")");
    return result;
  }
  for (const clang::EnumConstantDecl* enumerator : definition.enumerators()) {
    result.enumerators.push_back({.name = enumerator->getName().str(),
                                  .value = bitsOf(enumerator->getInitVal()),
                                  .comment = commentOn(*enumerator),
                                  .isDeprecated = enumerator->isDeprecated()});
  }
  return result;
}

const Reached* Catalog::next() {
  current_ = unread_.empty() ? nullptr : unread_.extract(unread_.begin()).mapped();
  return current_;
}

const api::Record* Catalog::parentOf(const clang::Decl& declaration) {
  const clang::CXXRecordDecl* outer = enclosingClass(declaration, source_);
  if (outer == nullptr) return nullptr;
  const llvm::SaveAndRestore<const clang::Decl*> exempt(exempt_, outer->getCanonicalDecl());
  std::string ignored;
  return record(*outer, ignored);
}

api::Declaration Catalog::describeTag(const clang::TagDecl& tag) {
  const clang::NamedDecl& namer = source_.namer(tag);
  api::Declaration result = describe(namer, &tag);
  if (result.comment.empty() && !isStandard(tag)) result.comment = commentOn(namer);

  // A class comes before its nested types, even if a typedef names it after them or a later line instantiates it.
  const auto* record = dyn_cast<clang::CXXRecordDecl>(&tag);
  const clang::TagDecl* pattern = record != nullptr ? record->getTemplateInstantiationPattern() : nullptr;
  if (tag.getIdentifier() == nullptr) places_[result.order] = tag.getLocation();
  if (pattern != nullptr && &namer == &tag) places_[result.order] = pattern->getLocation();
  return result;
}

api::Declaration Catalog::describe(const clang::NamedDecl& named, const clang::Decl* target) {
  if (target == nullptr) target = &named;
  api::Declaration result{.name = named.getNameAsString(),
                          .qualifiedName = display_.name(named).value_or(""),
                          .namespaces = namespacesOf(named),
                          .parent = parentOf(named),
                          .isDeprecated = target->getMostRecentDecl()->isDeprecated()};
  if (!isStandard(*target)) result.comment = commentOn(*target);
  place(result, named.getLocation());
  mention(named);
  return result;
}

void Catalog::mention(const clang::NamedDecl& named) {
  const clang::IdentifierInfo* name = named.getIdentifier();
  if (name != nullptr && name->hasMacroDefinition()) maskedNames_.insert(name->getName().str());
}

void Catalog::place(api::Declaration& declaration, clang::SourceLocation location) {
  declaration.order = places_.size();
  places_.push_back(location);
  if (location.isInvalid()) return;
  const clang::SourceManager& sources = unit_.sources();
  const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
  const auto [path, isNew] = paths_.try_emplace(file);
  if (const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file); entry && isNew) {
    path->second = pathOf(*entry);
  }
  declaration.location = {.file = path->second, .line = sources.getLineNumber(file, offset)};
  declaration.isRoot = roots_.contains(location);
}

void Catalog::skip(const api::Declaration& declaration, std::string kind, std::string reason, std::string signature) {
  skipOrders_.push_back(declaration.order);
  api_.skips.push_back({.qualifiedName = declaration.qualifiedName,
                        .location = declaration.location,
                        .reason = std::move(reason),
                        .kind = std::move(kind),
                        .signature = std::move(signature),
                        .parent = declaration.parent,
                        .isRoot = declaration.isRoot});
}

void Catalog::skip(const clang::NamedDecl& named, std::string kind, std::string reason) {
  skip(describe(named), std::move(kind), std::move(reason));
}

}  // namespace sunda::read
