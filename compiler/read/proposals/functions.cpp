#include "read/proposals/functions.hpp"

#include <clang/Sema/Sema.h>
#include <fmt/format.h>
#include <llvm/ADT/SmallBitVector.h>

#include <array>
#include <map>
#include <span>

#include "read/format_strings.hpp"
#include "read/oversized.hpp"
#include "read/proposals/advice.hpp"
#include "read/proposals/candidates.hpp"
#include "read/proposals/handed_on.hpp"
#include "read/proposals/packs.hpp"

// C++ does not say which instances of a template are wanted, so Sunda proposes some:
//
//     template <class T> T Cell::as() const;     as_boolean(), as_byte(), as_int() ... as_double()
//
// The string is missing since `as<std::string>` does not compile. Each instance costs a thunk, and a class that only
// it needs costs one for each method. One that is a whole parser costs as much as a thousand thunks. So small instances
// that need no new class go first, and all stop at a budget.
namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// What is left to spend, in methods to bind and in bodies to instantiate.
struct Budget {
  unsigned methods = 0;
  unsigned trials = 0;
};

constexpr Budget ownBudget{.methods = 600, .trials = 1500};
/// For a binding with over `manyFunctions`, whose build is long already.
constexpr Budget reducedBudget{.methods = 300, .trials = 750};
constexpr std::size_t manyFunctions = 5000;
/// For comparisons between two kinds of thing, which come in dozens and would leave nothing for the rest.
constexpr Budget comparisonBudget{.methods = 120, .trials = 300};
/// For the members of classes from outside the bound headers.
constexpr Budget foreignBudget{.methods = 100, .trials = 150};
/// For the mixes of arguments that a pack takes.
constexpr Budget packBudget{.methods = 800, .trials = 1000};
constexpr Budget reducedPackBudget{.methods = 100, .trials = 150};
/// An instance is heavy if it brings more statements and expressions than this. Those share a budget of their own.
constexpr unsigned heavyCode = 10'000;
constexpr unsigned heavyCodeBudget = 80'000;
constexpr unsigned maxInstancesEach = 32;
constexpr unsigned maxClassesTried = 12;
constexpr unsigned maxExamplesTried = 300;
/// About as many as a standard container has.
constexpr unsigned methodsOfStandardClass = 25;

/// The classes that an instance's signature would add to the binding.
class NewClasses {
 public:
  NewClasses(Catalog& catalog, const clang::FunctionDecl& instance) : catalog_(catalog) {
    for (const clang::ParmVarDecl* parameter : instance.parameters()) {
      if (uncheckedFormatOf(catalog.unit(), *parameter).isNull()) add(parameter->getType());
    }
    // Java could have got an argument of a library's class only if that class were bound.
    isUseless_ |= llvm::any_of(classes_, [](const clang::CXXRecordDecl* each) { return !isStandard(*each); });
    add(instance.getReturnType());
  }

  [[nodiscard]] bool isUseless() const { return isUseless_; }
  [[nodiscard]] const auto& classes() const { return classes_; }

  [[nodiscard]] unsigned methods() const {
    unsigned count = 0;
    for (const clang::CXXRecordDecl* each : classes_) {
      count += isStandard(*each) ? methodsOfStandardClass : 1 + weightOf(*each, catalog_).methods;
    }
    return count;
  }

 private:
  void add(clang::QualType type) {
    type = type.getNonReferenceType();
    while (type->isPointerType() || type->isArrayType()) type = {type->getPointeeOrArrayElementType(), 0};
    if (const auto* function = type->getAs<clang::FunctionProtoType>()) {
      add(function->getReturnType());
      for (const clang::QualType parameter : function->getParamTypes()) add(parameter);
    }
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr || catalog_.find(*record) != nullptr) return;
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
    isUseless_ |=
        !catalog_.source().name(*record) || !(isStandard(*record) || catalog_.roots().contains(record->getLocation()));
    if (isUseless_ || !crossesAsValue(*record)) classes_.insert(record->getCanonicalDecl());
    if (isUseless_ || instance == nullptr) return;
    for (const clang::TemplateArgument& argument : essentialArguments(*instance)) {
      if (argument.getKind() == clang::TemplateArgument::Type) add(argument.getAsType());
    }
  }

  static bool crossesAsValue(const clang::CXXRecordDecl& record) {
    const llvm::StringRef name = record.getName();
    return isStandard(record) &&
           (name.starts_with("basic_string") || name == "function" || name == "shared_ptr" || name == "unique_ptr");
  }

  Catalog& catalog_;
  llvm::SmallPtrSet<const clang::CXXRecordDecl*, 4> classes_;
  bool isUseless_ = false;
};

/// The arguments that a call cannot deduce.
std::vector<std::size_t> explicitPlaces(const clang::FunctionTemplateDecl& pattern, std::size_t count) {
  llvm::SmallBitVector deduced;
  clang::Sema::MarkDeducedTemplateParameters(pattern.getASTContext(), &pattern, deduced);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < count; ++i) {
    if (!deduced[std::min<std::size_t>(i, deduced.size() - 1)]) places.push_back(i);
  }
  return places;
}

/// Why nothing is tried for a template, to go on from "it is a function template". Empty if something is.
std::string obstacleTo(const OpenTemplate& open, const Catalog& catalog) {
  const clang::FunctionDecl& function = *open.pattern->getTemplatedDecl();
  if (isInternal(open.declaration)) return " in a namespace for the library's own use";
  if (open.owner != nullptr && open.owner->lineage.chain > 0) return " of a class that only other instances reach";
  const bool isConstructor = llvm::isa<clang::CXXConstructorDecl>(function);
  if (!isConstructor && open.owner != nullptr && isOversized(catalog, open.owner->lineage)) {
    return " of a large class from outside the bound headers";
  }
  if (llvm::isa<clang::CXXConversionDecl>(function)) return " for a conversion to any type";
  if (function.hasCXXExplicitFunctionObjectParameter()) return " that deduces its own object";
  const bool isNameless = isConstructor || function.isOverloadedOperator() || open.callable.befriender != nullptr;
  if (isNameless && !explicitPlaces(*open.pattern, countRequired(*open.pattern)).empty()) {
    return " whose arguments a call cannot deduce";
  }
  return "";
}

/// Without an operand of a library's own type, C++ would never look for a free operator.
bool isFoundByOperands(const clang::FunctionDecl& instance, const Callable& callable) {
  if (instance.isCXXClassMember() || (!instance.isOverloadedOperator() && callable.befriender == nullptr)) return true;
  return llvm::any_of(instance.parameters(), [](const clang::ParmVarDecl* parameter) {
    const clang::TagDecl* tag = parameter->getType().getNonReferenceType()->getAsTagDecl();
    return tag != nullptr && !isStandard(*tag);
  });
}

/// False for `Box<T> == Box<U>`, whose instances may be a class's own equality.
bool isMixedComparison(const clang::FunctionTemplateDecl& pattern) {
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  const auto kindOf = [&](unsigned i) -> const void* {
    const clang::Type* type = function.getParamDecl(i)->getType().getNonReferenceType().getCanonicalType().getTypePtr();
    const auto* instance = dyn_cast<clang::TemplateSpecializationType>(type);
    if (instance != nullptr) return instance->getTemplateName().getAsTemplateDecl();
    return type;
  };
  return function.isOverloadedOperator() && function.getNumParams() == 2 &&
         clang::CXXOperatorCallExpr::isComparisonOp(function.getOverloadedOperator()) && kindOf(0) != kindOf(1);
}

/// The order in which templates draw on the budget. Those that each bound instance multiplies come last.
std::tuple<bool, bool, bool, bool> turnOf(const OpenTemplate& open) {
  const clang::FunctionDecl& function = *open.pattern->getTemplatedDecl();
  const bool takesInstance = llvm::any_of(function.parameters(), [](const clang::ParmVarDecl* each) {
    return llvm::isa<clang::TemplateSpecializationType>(each->getType().getNonReferenceType().getCanonicalType());
  });
  const bool isInInstance = open.owner != nullptr && open.owner->lineage.origin != nullptr;
  return {isInInstance, takesInstance, open.owner == nullptr, !llvm::isa<clang::CXXConstructorDecl>(function)};
}

bool isLarge(const api::Api& api) {
  std::size_t functions = api.functions.size();
  for (const api::Record& record : api.records) functions += record.functions.size();
  return functions > manyFunctions;
}

class Proposer {
 public:
  Proposer(Catalog& catalog, const IsNew& isNew)
      : catalog_(catalog),
        isNew_(isNew),
        trials_(catalog.unit()),
        candidates_(catalog, trials_),
        packs_(catalog.unit(), trials_, candidates_.common()) {}

  void run(const std::vector<OpenTemplate>& templates) {
    std::vector<Attempt> attempts;
    for (const OpenTemplate& open : templates) {
      attempts.push_back(
          {.open = &open, .obstacle = obstacleTo(open, catalog_), .inUse = argumentsInUse(*open.pattern)});
    }
    std::ranges::stable_sort(attempts, {}, [](const Attempt& each) { return turnOf(*each.open); });
    const auto firstInInstance =
        llvm::find_if(attempts, [](const Attempt& each) { return get<0>(turnOf(*each.open)); });
    for (Attempt& attempt : attempts) {
      if (&attempt == std::to_address(firstInInstance)) tryOwnNumbers({firstInInstance, attempts.end()});
      if (attempt.obstacle.empty()) spend(attempt, [&] { tryCandidates(attempt); });
    }
    for (Attempt& attempt : attempts) {
      for (const Arguments& list : attempt.costly) spend(attempt, [&] { tryList(attempt, list, Allowed::Classes); });
    }
    tryHeavy(attempts);
    tryPacks(attempts);
    lastExample_ = trials_.count() + maxExamplesTried;
    for (const Attempt& attempt : attempts) report(attempt);
  }

 private:
  /// What an instance may bring, or else wait for a later turn.
  enum class Allowed : std::uint8_t { Little, Classes, HeavyCode };

  /// What has come of one template so far.
  struct Attempt {
    const OpenTemplate* open = nullptr;
    std::string obstacle;
    std::vector<Arguments> inUse;
    std::vector<Arguments> costly;   ///< They compile, and need new classes.
    std::vector<Arguments> heavy;    ///< They compile, to much code.
    std::optional<Arguments> spare;  ///< They compile, and were not taken.
    Failure failure;
    unsigned instances = 0;
    std::optional<unsigned> packLength;  ///< Of the longest mixes that were tried, if it is in their turn.
    bool isPastBudget = false;
    bool isReported = false;
  };

  Budget& budgetOf(const Attempt& attempt) {
    if (attempt.packLength) return forPacks_;
    if (!attempt.open->declaration.isRoot) return foreign_;
    return isMixedComparison(*attempt.open->pattern) ? forComparisons_ : own_;
  }

  void spend(Attempt& attempt, llvm::function_ref<void()> action) {
    Budget& budget = budgetOf(attempt);
    if (budget.methods == 0 || budget.trials == 0) {
      attempt.isPastBudget = true;
      return;
    }
    const unsigned before = trials_.count();
    action();
    budget.trials -= std::min(budget.trials, trials_.count() - before);
  }

  /// Every template gets one before any gets two. A string or bytes is how such code usually takes its input.
  void tryHeavy(std::vector<Attempt>& attempts) {
    const clang::ASTContext& context = catalog_.context();
    const std::array<clang::QualType, 4> best{candidates_.common().string(), context.DoubleTy, context.UnsignedCharTy,
                                              context.IntTy};
    for (Attempt& attempt : attempts) {
      std::ranges::stable_sort(attempt.heavy, {}, [&](const Arguments& list) {
        const bool isType = !list.empty() && list.front().getKind() == clang::TemplateArgument::Type;
        return isType ? llvm::find(best, list.front().getAsType()) : best.end();
      });
    }
    for (std::size_t turn = 0; turn < maxInstancesEach; ++turn) {
      std::multimap<unsigned, Attempt*> lightestFirst;
      for (Attempt& attempt : attempts) {
        if (turn >= attempt.heavy.size()) continue;
        const clang::FunctionDecl* instance = trials_.declare(*attempt.open->pattern, attempt.heavy[turn]);
        if (instance != nullptr) lightestFirst.emplace(trials_.unpaidCode(*instance), &attempt);
      }
      for (const auto& [code, attempt] : lightestFirst) tryList(*attempt, attempt->heavy[turn], Allowed::HeavyCode);
    }
  }

  /// Every template gets its short mixes before any gets longer ones.
  void tryPacks(std::vector<Attempt>& attempts) {
    std::vector<Attempt*> takers;
    for (Attempt& attempt : attempts) {
      if (attempt.obstacle.empty() && attempt.open->declaration.isRoot && Packs::endsWithPack(*attempt.open->pattern) &&
          definitionOf(*attempt.open->pattern) != nullptr) {
        takers.push_back(&attempt);
      }
    }
    std::ranges::stable_partition(takers,
                                  [&](const Attempt* each) { return packs_.isFormatted(*each->open->pattern); });
    for (unsigned length = 0; length <= Packs::maxLength; ++length) {
      for (Attempt* attempt : takers) {
        if (length > 0 && attempt->packLength != length - 1) continue;
        const std::vector<Arguments> lists = packs_.mixes(*attempt->open->pattern, length);
        attempt->isPastBudget = lists.size() > std::min(forPacks_.methods, forPacks_.trials) || code_ == 0;
        if (attempt->isPastBudget) continue;
        attempt->packLength = length;
        const unsigned before = trials_.count();
        for (const Arguments& list : lists) tryList(*attempt, list, Allowed::Little);
        forPacks_.trials -= std::min(forPacks_.trials, trials_.count() - before);
      }
    }
  }

  void tryCandidates(Attempt& attempt) {
    const clang::FunctionTemplateDecl& pattern = *attempt.open->pattern;
    // Without a body, it has only the instances that a library was built with.
    const bool hasBody = definitionOf(pattern) != nullptr;
    if (hasBody) {
      for (const Arguments& list : candidates_.likely(pattern)) tryList(attempt, list, Allowed::Little);
    }
    const bool takesCommonTypes = attempt.instances > 0 || !attempt.costly.empty() || !attempt.heavy.empty();
    for (const Arguments& list : attempt.inUse) tryList(attempt, list, Allowed::Little);
    if (!hasBody) attempt.obstacle = " that the headers do not define";
    if (!hasBody || takesCommonTypes || !attempt.open->declaration.isRoot) return;

    std::vector<Arguments> classes = candidates_.classes(pattern);
    std::erase_if(classes, [&](const Arguments& list) { return trials_.declare(pattern, list) == nullptr; });
    if (classes.size() > maxClassesTried) return;
    for (const Arguments& list : classes) tryList(attempt, list, Allowed::Little);
  }

  /// `Vec<float>::dot(Vec<S>)` is wanted for `float` above all, so every such member gets that before any gets more.
  void tryOwnNumbers(std::span<Attempt> attempts) {
    for (Attempt& attempt : attempts) {
      const OpenTemplate& open = *attempt.open;
      if (!attempt.obstacle.empty() || !open.declaration.isRoot || definitionOf(*open.pattern) == nullptr) continue;
      const Arguments list = candidates_.withOwnNumber(*open.pattern, *open.owner->declaration);
      if (!list.empty()) spend(attempt, [&] { tryList(attempt, list, Allowed::Little); });
    }
  }

  static const clang::FunctionDecl* definitionOf(const clang::FunctionTemplateDecl& pattern) {
    const clang::FunctionTemplateDecl* each = &pattern;
    while (!each->getTemplatedDecl()->isDefined() && each->getInstantiatedFromMemberTemplate() != nullptr) {
      each = each->getInstantiatedFromMemberTemplate();
    }
    return each->getTemplatedDecl()->getDefinition();
  }

  bool isSensible(const clang::FunctionDecl& instance, const Arguments& list) {
    const auto isMisused = [&](const clang::TemplateArgument& argument) {
      if (argument.getKind() != clang::TemplateArgument::Type) return false;
      const clang::QualType string = candidates_.common().string();
      return argument.getAsType().getNonReferenceType().getLocalUnqualifiedType() == string &&
             reinterprets(instance, string);
    };
    return catalog_.source().arguments(list) && llvm::none_of(list, isMisused);
  }

  void tryList(Attempt& attempt, const Arguments& list, Allowed allowed) {
    const OpenTemplate& open = *attempt.open;
    Budget& budget = budgetOf(attempt);
    if (attempt.isReported || (attempt.isPastBudget && attempt.spare)) return;
    const clang::FunctionDecl* instance = trials_.declare(*open.pattern, list);
    if (instance == nullptr || !isFoundByOperands(*instance, open.callable)) return;
    if (NewClasses(catalog_, *instance).isUseless()) return;
    if (Failure failure = trials_.define(*instance)) {
      if (!attempt.failure) attempt.failure = std::move(failure);
      return;
    }
    const NewClasses added(catalog_, *instance);  // With a result that was left to deduce.
    if (added.isUseless() || !isSensible(*instance, list)) return;
    if (!added.classes().empty() && allowed == Allowed::Little) {
      attempt.costly.push_back(list);
      return;
    }
    const unsigned cost = 1 + added.methods();
    const unsigned code = trials_.unpaidCode(*instance);
    const bool isHeavy = code > heavyCode;
    if (isHeavy && allowed != Allowed::HeavyCode && !attempt.packLength) {
      attempt.heavy.push_back(list);
      return;
    }
    const bool isPastOwnLimits = attempt.instances == maxInstancesEach || (isHeavy && code > code_);
    if (cost > budget.methods || (isPastOwnLimits && !attempt.packLength)) {
      attempt.isPastBudget = true;
      attempt.spare = list;
      return;
    }
    for (const clang::CXXRecordDecl* each : added.classes()) catalog_.noteProposed(*each);
    if (!read(attempt, *instance, list)) return;
    budget.methods -= cost;
    if (isHeavy) code_ -= std::min(code_, code);
    trials_.payFor(*instance);
  }

  /// Returns whether it added a function.
  bool read(Attempt& attempt, const clang::FunctionDecl& instance, const Arguments& list) {
    const OpenTemplate& open = *attempt.open;
    const WrittenArguments written{.list = list};
    Callable callable = open.callable;
    callable.function = &instance;
    callable.arguments = &written;
    if (!isNew_(callable)) {
      attempt.instances = std::max(attempt.instances, 1U);
      return false;
    }
    catalog_.resume(open.owner);
    std::optional<api::Function> function = readFunction(catalog_, callable);
    attempt.isReported = !function;
    if (!function) return false;
    restoreTypedefs(*function);
    function->proposal = explicitPlaces(*open.pattern, function->templateArguments.size());
    // The headers need not have included what stands for their callables.
    const auto isCallable = [](const api::Type& each) {
      return each.is(api::Type::Kind::Record) && each.record->templateName == "std::function";
    };
    if (llvm::any_of(function->templateArguments, isCallable)) catalog_.api().includes = "#include <functional>\n";
    open.into->push_back(*std::move(function));
    ++attempt.instances;
    return true;
  }

  std::optional<Arguments> exampleFor(const Attempt& attempt) {
    const OpenTemplate& open = *attempt.open;
    if (attempt.spare) return attempt.spare;
    if (attempt.instances > 0 && attempt.packLength) {
      Arguments longer(*attempt.packLength + 1, clang::TemplateArgument(catalog_.context().IntTy));
      if (trials_.count() < lastExample_ && trials_.make(*open.pattern, longer) != nullptr) return longer;
    }
    if (attempt.instances > 0 || !open.declaration.isRoot || isInternal(open.declaration) ||
        trials_.count() >= lastExample_ || definitionOf(*open.pattern) == nullptr) {
      return std::nullopt;
    }
    for (const Arguments& list : candidates_.examples(*open.pattern)) {
      const clang::FunctionDecl* instance = trials_.make(*open.pattern, list);
      if (instance != nullptr && !NewClasses(catalog_, *instance).isUseless()) return list;
    }
    return std::nullopt;
  }

  void report(const Attempt& attempt) {
    if (attempt.isReported || (attempt.instances > 0 && !attempt.isPastBudget && !attempt.packLength)) return;
    const OpenTemplate& open = *attempt.open;
    const bool hasRule = !llvm::isa<clang::CXXConversionDecl>(open.pattern->getTemplatedDecl());
    const std::optional<Arguments> example = hasRule ? exampleFor(attempt) : std::nullopt;
    std::string cause = attempt.obstacle;
    if (attempt.instances > 0 && attempt.packLength) {
      cause = fmt::format(" that is bound only for the usual types, and at most {} of them", *attempt.packLength);
    } else if (attempt.isPastBudget) {
      cause = attempt.instances > 0 ? " whose other instances are past the budget" : " that is past the budget";
      cause += " for templates with no rule";
    } else if (attempt.packLength && !attempt.costly.empty()) {
      cause = " that needs another class for each mix of arguments";
    } else if (cause.empty() && attempt.failure && !example) {
      cause = " that compiles for none of the arguments that were tried (" + *attempt.failure + ")";
    } else if (cause.empty()) {
      cause = " for which the headers suggest no arguments";
    }
    if (!example) return reportUntried(catalog_, open, cause);
    catalog_.skip(open.declaration, "template",
                  "it is a function template" + cause + "; to bind an instance, " +
                      ruleFor(catalog_, open.declaration.qualifiedName, *example),
                  signatureOf(*open.pattern));
  }

  Catalog& catalog_;
  const IsNew& isNew_;
  Trials trials_;
  Candidates candidates_;
  Packs packs_;
  Budget forComparisons_ = comparisonBudget;
  Budget own_ = isLarge(catalog_.api()) ? reducedBudget : ownBudget;
  Budget foreign_ = foreignBudget;
  Budget forPacks_ = isLarge(catalog_.api()) ? reducedPackBudget : packBudget;
  unsigned code_ = heavyCodeBudget;
  unsigned lastExample_ = 0;
};

}  // namespace

void proposeFunctions(Catalog& catalog, const std::vector<OpenTemplate>& templates, const IsNew& isNew) {
  if (!templates.empty()) Proposer(catalog, isNew).run(templates);
}

void reportUntried(Catalog& catalog, const OpenTemplate& open, const std::string& cause) {
  // A conversion's name is its type, so no rule can name both the template and an instance.
  const bool isConversion = llvm::isa<clang::CXXConversionDecl>(open.pattern->getTemplatedDecl());
  catalog.skip(open.declaration, "template",
               "it is a function template" + cause + "; to bind an instance, " +
                   (isConversion ? "write an inline function that returns the converted object"
                                 : ruleFor(open.declaration.qualifiedName, *open.pattern)),
               signatureOf(*open.pattern));
}

bool isInternal(const api::Declaration& declaration) {
  return llvm::any_of(declaration.namespaces, [](llvm::StringRef name) {
    return name.starts_with("_") || name.ends_with_insensitive("detail") || name.ends_with_insensitive("details") ||
           name.ends_with_insensitive("internal") || name.equals_insensitive("impl");
  });
}

}  // namespace sunda::read
