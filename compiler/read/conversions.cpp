// Finds the conversions between classes that no plain constructor shows:
//
//     template <class T> Samples::Samples(const std::vector<T>&);     from each vector that is reached
//     template <class U> Spot<T>::operator Spot<U>() const;           to each other Spot
//     Draft::operator Letter() const;
//
// A template's shape proposes pairs of classes, and Clang's overload resolution says which of them convert.

#include "read/conversions.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>
#include <fmt/format.h>

#include "read/functions.hpp"
#include "read/proposals/advice.hpp"
#include "read/semantics.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// Each conversion costs a thunk, and each trial may instantiate templates. The pairs grow as a square.
constexpr std::size_t kMostFromTemplates = 1000;
/// A class seldom needs one if its base has it, or if only other instances' members reach it. Those come last, and only
/// up to this many in all.
constexpr std::size_t kMostWithLate = 300;
constexpr std::size_t kMostTrials = 20'000;
/// A template that takes more classes than this takes anything, and so says nothing of what is meant.
constexpr std::size_t kMostForBareParameter = 32;

const clang::Decl* templateOf(const clang::CXXRecordDecl& record) {
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
  return instance != nullptr ? instance->getSpecializedTemplate()->getCanonicalDecl() : nullptr;
}

/// `std::vector` for `const std::vector<T>&`.
const clang::Decl* templateIn(clang::QualType pattern) {
  const auto* named = pattern.getNonReferenceType().getCanonicalType()->getAs<clang::TemplateSpecializationType>();
  const clang::TemplateDecl* found = named != nullptr ? named->getTemplateName().getAsTemplateDecl() : nullptr;
  return found != nullptr ? found->getCanonicalDecl() : nullptr;
}

bool isUsable(const clang::FunctionDecl& function) { return isPublic(function) && !function.isDeleted(); }

bool isExplicit(const clang::FunctionDecl& function) {
  return clang::ExplicitSpecifier::getFromDecl(&function).isExplicit();
}

bool isRemote(const Reached& reached) { return reached.lineage.chain > 0; }

bool convertsByBase(const api::Record& source, const api::Record& target) {
  return std::ranges::any_of(source.bases, [&](const api::Base& base) {
    const auto takesBase = [&](const api::Function& each) {
      return each.kind == api::Function::Kind::Constructor && each.parameters.size() == 1 &&
             each.parameters.front().type.value().record == base.record;
    };
    return std::ranges::count(target.conversions, base.record, &api::Conversion::source) > 0 ||
           std::ranges::any_of(target.functions, takesBase) || convertsByBase(*base.record, target);
  });
}

bool mayChangeSource(const clang::FunctionDecl& function) {
  if (const auto* conversion = dyn_cast<clang::CXXConversionDecl>(&function)) return !conversion->isConst();
  const clang::QualType type = function.getParamDecl(0)->getType();
  return type->isLValueReferenceType() && !type.getNonReferenceType().isConstQualified();
}

class ConversionReader {
 public:
  explicit ConversionReader(Catalog& catalog) : catalog_(catalog) {
    for (const Reached& reached : catalog.reached()) {
      if (!reached.record->isComplete) continue;
      all_.push_back(&reached);
      byRecord_[reached.record] = &reached;
      if (const clang::Decl* pattern = templateOf(*reached.declaration)) instances_[pattern].push_back(&reached);
      for (const api::Function& function : reached.record->functions) noteParameters(function);
    }
    for (const api::Function& function : catalog.api().functions) noteParameters(function);
  }

  void read() {
    readAll();
    isLateTurn_ = true;
    readAll();
  }

 private:
  using Classes = std::vector<const Reached*>;

  void readAll() {
    for (const Reached* reached : all_) {
      if (reached->record->isStandard) continue;
      // Overload resolution may declare implicit members, which would lengthen the list.
      const std::vector<const clang::Decl*> members(reached->declaration->decls_begin(),
                                                    reached->declaration->decls_end());
      for (const clang::Decl* member : members) {
        const clang::FunctionDecl* function = member->getAsFunction();
        if (function == nullptr || member->isInvalidDecl() || !isUsable(*function)) continue;
        if (llvm::isa<clang::CXXConversionDecl>(function)) {
          readOperator(*function, *reached);
        } else if (llvm::isa<clang::CXXConstructorDecl>(function) && llvm::isa<clang::FunctionTemplateDecl>(member)) {
          readConstructor(*function, *reached);
        }
        if (!loss_.empty()) report(*member);
      }
    }
  }

  /// A class's own members take it anyway, so they are no sign that a conversion to it has a use.
  void noteParameters(const api::Function& function) {
    for (const api::Parameter& parameter : function.parameters) {
      const api::Record* record = parameter.type.value().record;
      if (record != function.parent) parameters_.insert(record);
    }
  }

  [[nodiscard]] bool hasUse(const Reached& source, const Reached& target) const {
    return parameters_.contains(target.record) ||
           (!target.record->templateName.empty() && source.record->templateName == target.record->templateName);
  }

  void readOperator(const clang::FunctionDecl& function, const Reached& source) {
    if (function.getDescribedFunctionTemplate() != nullptr) {
      for (const Reached* target : instances_.lookup(templateIn(function.getReturnType()))) {
        if (hasUse(source, *target)) addFromTemplate(source, *target, isExplicit(function));
      }
      return;
    }
    const clang::CXXRecordDecl* result = function.getReturnType().getNonReferenceType()->getAsCXXRecordDecl();
    const Reached* target = result != nullptr ? byRecord_.lookup(catalog_.find(*result)) : nullptr;
    const auto* method = llvm::cast<clang::CXXMethodDecl>(&function);
    if (target != nullptr && method->getRefQualifier() != clang::RQ_RValue && isOpen(source, *target))
      add(source, *target, function);
  }

  void readConstructor(const clang::FunctionDecl& function, const Reached& target) {
    if (function.getNumParams() == 0 || function.getMinRequiredArguments() > 1) return;
    const clang::QualType type = function.getParamDecl(0)->getType();
    if (!type.getNonReferenceType().getCanonicalType()->isTemplateTypeParmType()) {
      for (const Reached* source : instances_.lookup(templateIn(type))) {
        if (hasUse(*source, target)) addFromTemplate(*source, target, isExplicit(function));
      }
    } else if (!isExplicit(function) && parameters_.contains(target.record)) {
      readBareParameter(target);
    }
  }

  /// For `template <Drawable T> Figure(const T&)`, which may take any of the headers' own classes.
  void readBareParameter(const Reached& target) {
    if (isLateTurn_ != isRemote(target) || !triedWithAll_.insert(&target).second) return;
    std::vector<std::pair<const Reached*, const clang::FunctionDecl*>> found;
    for (const Reached* source : all_) {
      if (!source->record->isRoot || source->record->isStandard || !isOpen(*source, target)) continue;
      if (const clang::FunctionDecl* chosen = resolve(*source, target, /*isDirect=*/false))
        found.emplace_back(source, chosen);
      if (found.size() <= kMostForBareParameter) continue;
      loss_ = fmt::format("it takes over {} classes", kMostForBareParameter);
      return;
    }
    for (const auto& [source, chosen] : found) add(*source, target, *chosen);
    fromTemplates_ += found.size();
  }

  void addFromTemplate(const Reached& source, const Reached& target, bool isDirect) {
    const bool canWait = isRemote(source) || isRemote(target) || convertsByBase(*source.record, *target.record);
    if (isLateTurn_ != canWait || !isOpen(source, target)) return;
    if (const clang::FunctionDecl* chosen = resolve(source, target, isDirect)) {
      add(source, target, *chosen);
      ++fromTemplates_;
    }
  }

  /// Whether the pair still lacks a conversion, and could have one. A class needs none to its base.
  [[nodiscard]] static bool isOpen(const Reached& source, const Reached& target) {
    return &source != &target && !target.record->isStandard && !target.record->isAbstract &&
           !source.declaration->isDerivedFrom(target.declaration) &&
           std::ranges::count(target.record->conversions, source.record, &api::Conversion::source) == 0;
  }

  /// The template's instance that `Target target = source;` calls, or `Target target(source);`. Otherwise null.
  const clang::FunctionDecl* resolve(const Reached& source, const Reached& target, bool isDirect) {
    if (fromTemplates_ >= (isLateTurn_ ? kMostWithLate : kMostFromTemplates) || ++trials_ > kMostTrials) {
      loss_ = isLateTurn_
                  ? "those that a base has too, or for classes that only other instances reach, are past the budget"
                  : "they are past the budget";
      return nullptr;
    }
    TranslationUnit& unit = catalog_.unit();
    clang::ASTContext& context = unit.context();
    const clang::SourceLocation at = unit.end();
    const clang::FunctionDecl* chosen = nullptr;
    const Failure failure = unit.trap([&] {
      const clang::EnterExpressionEvaluationContext unevaluated(unit.sema(),
                                                                clang::Sema::ExpressionEvaluationContext::Unevaluated);
      clang::OpaqueValueExpr value(at, context.getCanonicalTagType(source.declaration), clang::VK_LValue);
      clang::Expr* argument = &value;
      const auto entity =
          clang::InitializedEntity::InitializeTemporary(context.getCanonicalTagType(target.declaration));
      const auto kind = isDirect ? clang::InitializationKind::CreateDirect(at, at, at)
                                 : clang::InitializationKind::CreateCopy(at, at);
      const clang::InitializationSequence sequence(unit.sema(), entity, kind, argument);
      if (sequence.Failed()) return;
      for (const clang::InitializationSequence::Step& step : sequence.steps()) {
        if (step.Kind == clang::InitializationSequence::SK_UserConversion ||
            step.Kind == clang::InitializationSequence::SK_ConstructorInitialization) {
          chosen = step.Function.Function;  // NOLINT(cppcoreguidelines-pro-type-union-access)
          return;
        }
      }
    });
    if (failure || chosen == nullptr || !isUsable(*chosen)) return nullptr;
    // An explicit operator is reached through the target's own copy or move constructor.
    const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(chosen);
    const bool copies = isDirect && constructor != nullptr && constructor->isCopyOrMoveConstructor();
    return copies || chosen->getPrimaryTemplate() != nullptr ? chosen : nullptr;
  }

  void add(const Reached& source, const Reached& target, const clang::FunctionDecl& function) {
    api::Declaration place;
    catalog_.place(place, function.getLocation());
    const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
    const bool copies = constructor != nullptr && constructor->isCopyOrMoveConstructor();
    target.record->conversions.push_back({.source = source.record,
                                          .isExplicit = copies || isExplicit(function),
                                          .mayChangeSource = mayChangeSource(function),
                                          .location = place.location});
  }

  void report(const clang::Decl& member) {
    const auto& pattern = llvm::cast<clang::FunctionTemplateDecl>(member);
    const std::string cause = std::exchange(loss_, "");
    // Each instance of a class template has the member, and one entry serves for all.
    if (!reported_.insert(pattern.getLocation()).second) return;
    catalog_.skip(describeFunction(catalog_, {.function = pattern.getTemplatedDecl(), .via = &pattern}), "overload",
                  "Java lacks conversions by this template, since " + cause +
                      "; write an inline function for each one that you need, and bind that",
                  signatureOf(pattern));
  }

  Catalog& catalog_;
  Classes all_;
  llvm::DenseMap<const api::Record*, const Reached*> byRecord_;
  llvm::DenseMap<const clang::Decl*, Classes> instances_;  ///< By their template.
  llvm::DenseSet<const api::Record*> parameters_;          ///< The classes that some function takes.
  llvm::DenseSet<const Reached*> triedWithAll_;
  llvm::DenseSet<clang::SourceLocation> reported_;
  bool isLateTurn_ = false;
  std::size_t fromTemplates_ = 0;
  std::size_t trials_ = 0;
  std::string loss_;  ///< Why the template that is being read lacks conversions, if it does.
};

}  // namespace

void readConversions(Catalog& catalog) { ConversionReader(catalog).read(); }

}  // namespace sunda::read
