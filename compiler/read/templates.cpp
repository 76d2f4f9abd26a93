#include "read/templates.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "read/proposals/advice.hpp"
#include "read/proposals/classes.hpp"
#include "read/semantics.hpp"
#include "read/types.hpp"
#include "support/error.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// As with `template <class U = T, enable_if_t<...> = 0>`.
bool needsNoArguments(const clang::FunctionTemplateDecl& pattern) {
  const clang::TemplateParameterList& parameters = *pattern.getMostRecentDecl()->getTemplateParameters();
  // An empty pack would compile, but binding `emplace(Args...)` as only `emplace()` would mislead.
  return parameters.getMinRequiredArguments() == 0 && !parameters.getParam(0)->isParameterPack();
}

bool canCross(const api::Function& function) {
  const auto isSupported = [](const api::Type& type) {
    return !(type.isIndirect() ? type.target() : type).is(api::Type::Kind::Unsupported);
  };
  return isSupported(function.result) &&
         llvm::all_of(function.parameters, [&](const auto& each) { return each.hasDefault || isSupported(each.type); });
}

/// What `template int twice<int>(int);` asks for, with or without `extern`. It is no declaration in any scope.
std::vector<const clang::FunctionDecl*> explicitInstancesOf(const clang::FunctionTemplateDecl& pattern) {
  std::vector<const clang::FunctionDecl*> instances;
  for (const clang::FunctionDecl* instance : pattern.specializations()) {
    const clang::TemplateSpecializationKind kind = instance->getTemplateSpecializationKind();
    if (kind == clang::TSK_ExplicitInstantiationDeclaration || kind == clang::TSK_ExplicitInstantiationDefinition) {
      instances.push_back(instance);
    }
  }
  return instances;
}

/// Everything that a qualified name, or the part of it up to a class, refers to.
void lookUp(const clang::DeclContext& scope, llvm::StringRef name, std::vector<const clang::NamedDecl*>& found) {
  clang::ASTContext& context = scope.getParentASTContext();
  const auto [first, rest] = name.split("::");
  clang::DeclarationName key = &context.Idents.get(first);
  for (int kind = clang::OO_None + 1; kind < clang::NUM_OVERLOADED_OPERATORS; ++kind) {
    const auto each = context.DeclarationNames.getCXXOperatorName(static_cast<clang::OverloadedOperatorKind>(kind));
    if (first.starts_with("operator") && each.getAsString() == first) key = each;
  }
  for (const clang::NamedDecl* named : scope.lookup(key)) {
    if (rest.empty()) {
      found.push_back(named);
    } else if (const auto* space = dyn_cast<clang::NamespaceDecl>(named)) {
      lookUp(*space, rest, found);
    }
  }
}

}  // namespace

Templates::Templates(Catalog& catalog, const Request& request) : catalog_(catalog), request_(request) {
  for (const Instantiation& instantiation : request.instantiations) {
    if (instantiation.isWanted) {
      const std::size_t before = wanted_.size();
      wantEach(instantiation, *catalog.context().getTranslationUnitDecl());
      if (wanted_.size() > before) continue;
      throw InputError(fmt::format("{}: '{}' matches no class. Give the name with its namespaces.", instantiation.place,
                                   instantiation.arguments));
    }
    std::string error;
    const auto arguments = catalog.unit().parseTemplateArguments(instantiation.arguments, error);
    if (!arguments && instantiation.isOptional) continue;
    if (!arguments) {
      throw InputError(
          fmt::format("{}: `{}` is not a list of template arguments for {}: {}. Write it as between < "
                      "and > in C++, with every name fully qualified.",
                      instantiation.place, instantiation.arguments, instantiation.name, error));
    }
    want(instantiation, *arguments);
  }
  for (Wanted& wanted : wanted_) wantedByName_[wanted.instantiation.name].push_back(&wanted);
}

void Templates::want(const Instantiation& instantiation, const clang::TemplateArgumentListInfo& arguments) {
  Wanted& wanted = wanted_.emplace_back(instantiation, arguments);
  for (const clang::TemplateArgumentLoc& each : arguments.arguments())
    wanted.written.list.push_back(each.getArgument());
  std::erase(wanted.instantiation.name, '\\');  // It keeps a `*` from being a wildcard.
  if (wanted.instantiation.name.starts_with("::")) wanted.instantiation.name.erase(0, 2);
}

void Templates::wantEach(const Instantiation& instantiation, const clang::DeclContext& scope) {
  clang::ASTContext& context = catalog_.context();
  for (const clang::Decl* declaration : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration) && !isStandard(*declaration)) {
      wantEach(instantiation, *llvm::cast<clang::DeclContext>(declaration));
    }
    const auto* record = dyn_cast<clang::CXXRecordDecl>(declaration);
    if (record == nullptr || llvm::isa<clang::ClassTemplateSpecializationDecl>(record) ||
        !record->isThisDeclarationADefinition() ||
        !instantiation.isWanted(catalog_.display().name(*record).value_or(""))) {
      continue;
    }
    const clang::QualType type = context.getCanonicalTagType(record);
    clang::TemplateArgumentListInfo arguments;
    arguments.addArgument(
        {clang::TemplateArgument(type), context.getTrivialTypeSourceInfo(type, catalog_.unit().end())});
    want(instantiation, arguments);
  }
}

void Templates::reachRequested() {
  for (Wanted& wanted : wanted_) {
    const llvm::StringRef name = wanted.instantiation.name;
    std::vector<const clang::NamedDecl*> found;
    lookUp(*catalog_.context().getTranslationUnitDecl(), name, found);
    // Clang finds the last overload first.
    llvm::stable_sort(found, [&](const clang::NamedDecl* left, const clang::NamedDecl* right) {
      return left->getLocation().getRawEncoding() < right->getLocation().getRawEncoding();
    });
    for (const clang::NamedDecl* named : found) {
      const auto* pattern = dyn_cast<clang::TemplateDecl>(named->getUnderlyingDecl());
      if (llvm::isa_and_nonnull<clang::FunctionTemplateDecl>(pattern)) {
        readFunctions(*named, nullptr, catalog_.api().functions);
      } else if (pattern != nullptr) {
        readOther(*pattern, named);
      }
    }
    // A member is found when its class is read.
    std::string ignored;
    const auto [scope, member] = name.rsplit("::");
    if (!found.empty() || member.empty()) continue;
    const clang::QualType type = catalog_.unit().parseType("::" + scope.str(), ignored);
    const api::Record* owner = type.isNull() || !type->isRecordType() ? nullptr : readType(catalog_, type).record;
    // The class may have been named through an alias.
    if (owner != nullptr && owner->qualifiedName != scope) {
      wantedByName_[owner->qualifiedName + "::" + member.str()].push_back(&wanted);
    }
  }
}

std::vector<Templates::Wanted*> Templates::wantedAs(const api::Declaration& declaration) {
  std::vector<std::string> names{declaration.qualifiedName};
  if (const api::Record* parent = declaration.parent) {
    // `api::Box::get` stands for the member of every instance.
    if (!parent->templateName.empty()) names.push_back(parent->templateName + "::" + declaration.name);
  }
  std::vector<Wanted*> all;
  for (const std::string& name : names) llvm::append_range(all, wantedByName_.lookup(name));
  for (Wanted* wanted : all) wanted->isFound = true;
  return all;
}

bool Templates::isFirstTime(const clang::Decl& declaration, const clang::NamedDecl& via) {
  // A member counts once for each class that imports it with `using`. A free function counts once in all.
  return seen_.insert({declaration.getCanonicalDecl(), via.isCXXClassMember() ? via.getDeclContext() : nullptr}).second;
}

void Templates::readFunctions(const clang::NamedDecl& via, const api::Record* befriender,
                              std::vector<api::Function>& into) {
  const clang::NamedDecl& target = *via.getUnderlyingDecl();
  Callable callable{.function = target.getAsFunction(), .via = &via, .befriender = befriender};
  if (callable.function->isDeleted() || llvm::isa<clang::CXXDeductionGuideDecl>(callable.function)) return;
  if (const auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(&target)) {
    readFunctionTemplate(*pattern, callable, into);
    return;
  }
  // An explicit specialisation is an instance that the header itself asks for.
  WrittenArguments written;
  if (const clang::TemplateArgumentList* arguments = callable.function->getTemplateSpecializationArgs()) {
    written.list = flatten(arguments->asArray());
    if (const auto* spelled = callable.function->getTemplateSpecializationArgsAsWritten()) {
      for (const auto& [slot, each] : llvm::zip(written.list, spelled->arguments())) slot = each.getArgument();
    }
    callable.arguments = &written;
  }
  readOnce(callable, into);
}

void Templates::readOnce(const Callable& callable, std::vector<api::Function>& into) {
  if (!isFirstTime(*callable.function, *callable.via)) return;
  std::optional<api::Function> function = readFunction(catalog_, callable);
  if (!function) return;
  // A rule has asked for the one that has arguments, and a virtual one is compiled with its class.
  const Reached* owner = catalog_.current();
  const bool isOptional = !request_.hasNameTable && callable.arguments == nullptr && !function->isVirtual;
  if (isOptional && owner != nullptr && canCross(*function) && isOversized(catalog_, owner->lineage)) {
    if (std::optional<std::string> excess = excessOfBody(catalog_.unit(), *callable.function, spareCallees_)) {
      return catalog_.skip(*function, "function", *std::move(excess), function->signature);
    }
  }
  into.push_back(*std::move(function));
}

void Templates::readFunctionTemplate(const clang::FunctionTemplateDecl& pattern, Callable callable,
                                     std::vector<api::Function>& into) {
  const api::Declaration declaration = describeFunction(catalog_, callable);
  bool hasInstance = false;
  for (Wanted* wanted : wantedAs(declaration)) {
    callable.function = instantiateFunction(catalog_.unit(), pattern, wanted->arguments);
    if (callable.function == nullptr) continue;
    callable.arguments = &wanted->written;
    readOnce(callable, into);
    wanted->isMade = hasInstance = true;
  }
  if (!isFirstTime(pattern, *callable.via)) return;
  for (const clang::FunctionDecl* instance : explicitInstancesOf(pattern)) {
    const WrittenArguments written{.list = flatten(instance->getTemplateSpecializationArgs()->asArray())};
    Callable named = callable;
    named.function = instance;
    named.arguments = &written;
    readOnce(named, into);
    hasInstance = true;
  }

  OpenTemplate open{&pattern, callable, declaration, catalog_.current(), &into};
  if (needsNoArguments(pattern)) {
    callable.function = instantiateFunction(catalog_.unit(), *pattern.getMostRecentDecl(), {});
    callable.arguments = nullptr;
    if (callable.function != nullptr) return readOnce(callable, into);
    if (!hasInstance) reportUntried(catalog_, open, " that is disabled for its default arguments");
  } else if (!hasInstance && mayPropose(declaration)) {
    open_.push_back(std::move(open));
  } else if (!hasInstance) {
    reportUntried(catalog_, open, " that no rule lists");
  }
}

bool Templates::mayPropose(const api::Declaration& declaration) const {
  const bool isOfInherited = declaration.parent != nullptr && !declaration.isRoot && request_.isInheritedClass &&
                             request_.isInheritedClass(declaration.parent->qualifiedName);
  return !request_.hasNameTable && !isOfInherited && !request_.skips(declaration);
}

bool Templates::hasInstance(const clang::ClassTemplateDecl& pattern) const {
  return llvm::any_of(pattern.specializations(), [&](const auto* each) { return catalog_.find(*each) != nullptr; });
}

void Templates::proposeClasses() {
  if (request_.hasNameTable) return;
  std::vector<const clang::ClassTemplateDecl*> patterns = classTemplates_;
  std::erase_if(patterns, [&](const clang::ClassTemplateDecl* pattern) {
    return hasInstance(*pattern) || !mayPropose(catalog_.describe(*pattern));
  });
  read::proposeClasses(catalog_, patterns);
}

void Templates::proposeFunctions() {
  read::proposeFunctions(catalog_, std::exchange(open_, {}),
                         [&](const Callable& callable) { return isFirstTime(*callable.function, *callable.via); });
}

void Templates::readOther(const clang::TemplateDecl& pattern, const clang::NamedDecl* via) {
  const api::Declaration declaration = catalog_.describe(via != nullptr ? *via : pattern);
  const bool isNew = isFirstTime(pattern, pattern);
  if (llvm::isa<clang::VarTemplateDecl>(pattern) && isNew) {
    catalog_.skip(declaration, "template", "it is a variable template; declare a constant for each instance to bind",
                  signatureOf(pattern));
  }
  if (!llvm::isa<clang::ClassTemplateDecl, clang::TypeAliasTemplateDecl>(pattern)) return;

  for (Wanted* wanted : wantedAs(declaration)) {
    const clang::QualType type = instantiateType(catalog_.unit(), pattern, wanted->arguments, wanted->error);
    if (type.isNull()) continue;
    wanted->isMade = true;
    if (readType(catalog_, type).is(api::Type::Kind::Record)) catalog_.find(*type->getAsTagDecl())->isRoot = true;
  }
  if (const auto* record = dyn_cast<clang::ClassTemplateDecl>(&pattern); record != nullptr && isNew) {
    classTemplates_.push_back(record);
  }
}

void Templates::finish() {
  for (const Wanted& wanted : wanted_) {
    const auto& [name, arguments, place, isWanted, isOptional] = wanted.instantiation;
    if (isOptional) continue;
    if (!wanted.isFound) {
      throw InputError(
          fmt::format("{}: the headers declare no public class or function template {}. Give its fully qualified name, "
                      "without its own arguments.",
                      place, name));
    }
    if (!wanted.isMade && !isWanted) {
      throw InputError(
          fmt::format("{}: {} does not accept <{}>{}. Give an argument for each template parameter that "
                      "has no default, and ones that meet its constraints.",
                      place, name, arguments, wanted.error.empty() ? "" : ": " + wanted.error));
    }
  }
  for (const OpenTemplate& open : open_) reportUntried(catalog_, open, " of a class that only other instances reach");
  for (const clang::ClassTemplateDecl* pattern : classTemplates_) {
    if (!hasInstance(*pattern)) reportClass(catalog_, *pattern, /*triesExamples=*/!request_.hasNameTable);
  }
}

}  // namespace sunda::read
