#include "read/range_views.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "read/semantics.hpp"
#include "read/types.hpp"

// The type of a view mostly has a lambda in it, so no code can spell it:
//
//   auto Orchard::ripe() const { return weights_ | std::views::filter([](int w) { return w >= 100; }); }
//
// But it is the type of a call. So thunks are given an alias, after which the Java class is named too:
//
//   namespace sunda_views { using OrchardRipeView = __remove_cvref(decltype(std::declval<const ::Orchard&>().ripe()));
//   }
namespace sunda::read {
namespace {

using Kind = api::Function::Kind;

constexpr llvm::StringLiteral kNamespace = "sunda_views";

/// `row_ids` becomes `RowIds`, and `operator()` becomes `Operator`.
std::string namePart(llvm::StringRef name) {
  std::string part;
  bool startsWord = true;
  for (const char c : name) {
    if (llvm::isAlnum(c)) part += startsWord ? llvm::toUpper(c) : c;
    startsWord = !llvm::isAlnum(c);
  }
  return part;
}

std::string unusedName(const api::Api& api, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; std::ranges::count(api.records, name, &api::Record::name) > 0; ++number)
    name = wanted + std::to_string(number);
  return name;
}

/// The view that the type is or refers to, if it has no name yet. Otherwise null.
const clang::CXXRecordDecl* namelessView(Catalog& catalog, clang::QualType type) {
  const clang::CXXRecordDecl* record = type.getNonReferenceType()->getAsCXXRecordDecl();
  if (record == nullptr || !isStandard(*record) || catalog.source().name(*record)) return nullptr;
  return !complete(catalog.unit(), *record) && isRangeView(*record) ? record : nullptr;
}

clang::NamespaceDecl* namespaceOfAliases(clang::ASTContext& context) {
  clang::TranslationUnitDecl* global = context.getTranslationUnitDecl();
  clang::IdentifierInfo* name = &context.Idents.get(kNamespace);
  if (auto* known = global->lookup(name).find_first<clang::NamespaceDecl>()) return known;
  auto* scope =
      clang::NamespaceDecl::Create(context, global, /*Inline=*/false, {}, {}, name, nullptr, /*Nested=*/false);
  global->addDecl(scope);
  return scope;
}

/// Does nothing unless the expression is of the view's type.
void nameAfter(Catalog& catalog, const clang::CXXRecordDecl& view, const std::string& expression,
               const std::string& wanted) {
  clang::ASTContext& context = catalog.context();
  const clang::QualType type = context.getCanonicalTagType(&view);
  const std::string spelling = fmt::format("__remove_cvref(decltype({}))", expression);
  std::string problem;
  const clang::QualType parsed = catalog.unit().parseType(spelling, problem);
  if (parsed.isNull() || !context.hasSameType(parsed, type)) return;

  const std::string name = unusedName(catalog.api(), wanted);
  clang::NamespaceDecl* scope = namespaceOfAliases(context);
  auto* alias = clang::TypeAliasDecl::Create(context, scope, view.getLocation(), view.getLocation(),
                                             &context.Idents.get(name), context.getTrivialTypeSourceInfo(type));
  scope->addDecl(alias);
  catalog.source().noteAlias(*alias);
  api::Record* record = catalog.record(view, problem);
  if (record != nullptr) record->aliases.push_back(*record);
  catalog.api().includes += fmt::format("namespace {} {{ using {} = {}; }}\n", kNamespace.str(), name, spelling);
}

/// Nothing if one of its parameters has a type with no name.
Speller::Text callOf(Speller& source, const clang::FunctionDecl& function, const api::Function& read) {
  std::vector<std::string> arguments;
  for (unsigned i = 0; i < function.getNumNonObjectParams(); ++i) {
    const Speller::Text type = source.type(function.getNonObjectParameter(i)->getType());
    if (!type) return std::nullopt;
    arguments.push_back(fmt::format("std::declval<{}>()", *type));
  }
  std::string callee = read.name;
  if (const clang::TemplateArgumentList* list = function.getTemplateSpecializationArgs())
    callee += " " + source.arguments(flatten(list->asArray())).value_or("");
  if (read.kind == Kind::Method) {
    callee = fmt::format("std::declval<{}{}&>().{}", read.isConst ? "const " : "", read.parent->type.cpp, callee);
  } else if (read.kind != Kind::Friend) {
    callee = source.prefix(*function.getDeclContext(), function.getDeclName()).value_or("") + callee;
  }
  return fmt::format("{}({})", callee, llvm::join(arguments, ", "));
}

}  // namespace

bool isRangeView(const clang::CXXRecordDecl& record) {
  const clang::CXXRecordDecl* definition = isStandard(record) ? record.getDefinition() : nullptr;
  return definition != nullptr && llvm::any_of(definition->bases(), [](const clang::CXXBaseSpecifier& base) {
           const clang::CXXRecordDecl* parent = base.getType()->getAsCXXRecordDecl();
           return parent != nullptr && parent->getName() == "view_interface";
         });
}

void nameViewResult(Catalog& catalog, const clang::FunctionDecl& function, const api::Function& result) {
  const clang::CXXRecordDecl* view = namelessView(catalog, function.getReturnType());
  const Speller::Text call = view != nullptr ? callOf(catalog.source(), function, result) : std::nullopt;
  if (!call) return;
  const std::string owner = result.parent != nullptr ? namePart(result.parent->name) : "";
  nameAfter(catalog, *view, *call, owner + namePart(result.name) + "View");
}

void readViewElement(Catalog& catalog, const Reached& reached) {
  api::Record& record = *reached.record;
  if (!record.isComplete || !isRangeView(*reached.declaration)) return;
  const std::string first = fmt::format("*std::declval<{}&>().begin()", record.type.cpp);
  std::string problem;
  const clang::QualType element = catalog.unit().parseType("decltype(" + first + ")", problem);
  if (element.isNull()) return;
  if (const clang::CXXRecordDecl* inner = namelessView(catalog, element))
    nameAfter(catalog, *inner, first, namePart(record.name) + "Element");
  api::Function star;
  star.name = "operator*";
  star.parent = &record;
  star.order = record.order;
  star.kind = Kind::Method;
  star.access = api::Access::Protected;
  star.result = readType(catalog, element);
  record.functions.push_back(std::move(star));
}

}  // namespace sunda::read
