#include "read/proposals/callables.hpp"

#include <fmt/format.h>

// A template does not declare how it calls a callable, so it is instantiated with a probe that takes any call:
//
//     template <class F> int count(F keep) { ... if (keep(item.weight)) ... }
//
// makes Clang instantiate the probe's `operator()<double&>`, and its result's `operator bool`. So F becomes
// `std::function<bool(double)>`. This also sees through a concept, an algorithm or a `std::function` member.
namespace sunda::read {
namespace {

using llvm::dyn_cast;

constexpr const char* probeDeclarations = R"(
#include <functional>
template <int> struct SundaProbeResult { template <class R> operator R() const; };
template <int N> struct SundaProbe {
  template <class... A> SundaProbeResult<N> operator()(A&&...) const;
  explicit operator bool() const;
};
)";

/// The instances of a probe's one member template that are called. Failing any, those that a constraint names.
std::vector<const clang::FunctionDecl*> usesOf(clang::QualType probe) {
  std::vector<const clang::FunctionDecl*> called;
  std::vector<const clang::FunctionDecl*> named;
  for (const clang::Decl* member : probe->getAsCXXRecordDecl()->getDefinitionOrSelf()->decls()) {
    const auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(member);
    if (pattern == nullptr) continue;
    for (const clang::FunctionDecl* instance : pattern->specializations()) {
      if (instance->isReferenced()) (instance->isUsed() ? called : named).push_back(instance);
    }
  }
  return called.empty() ? named : called;
}

bool isPassed(const clang::FunctionTemplateDecl& pattern, unsigned place) {
  return llvm::any_of(pattern.getTemplatedDecl()->parameters(), [&](const clang::ParmVarDecl* parameter) {
    const auto* type = parameter->getType().getNonReferenceType()->getAs<clang::TemplateTypeParmType>();
    return type != nullptr && type->getIndex() == place;
  });
}

bool mentions(clang::QualType type, clang::QualType part) {
  const clang::CXXRecordDecl* record = type.getNonReferenceType()->getAsCXXRecordDecl();
  if (clang::declaresSameEntity(record, part->getAsCXXRecordDecl())) return true;
  const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(record);
  return instance != nullptr && llvm::any_of(flatten(instance->getTemplateArgs().asArray()), [&](const auto& each) {
           return each.getKind() == clang::TemplateArgument::Type && mentions(each.getAsType(), part);
         });
}

}  // namespace

bool Callables::prepare() {
  if (!isPrepared_) {
    std::string ignored;
    const clang::QualType any =
        unit_.append(probeDeclarations) ? unit_.parseType("::std::function<void()>", ignored) : clang::QualType();
    isPrepared_ = !any.isNull();
    if (*isPrepared_) {
      function_ = llvm::cast<clang::ClassTemplateSpecializationDecl>(any->getAsTagDecl())->getSpecializedTemplate();
    }
  }
  return *isPrepared_;
}

Callables::Probe Callables::newProbe() {
  std::string ignored;
  ++probes_;
  return {.callable = unit_.parseType(fmt::format("::SundaProbe<{}>", probes_), ignored),
          .result = unit_.parseType(fmt::format("::SundaProbeResult<{}>", probes_), ignored)};
}

std::vector<unsigned> Callables::placesIn(const clang::FunctionTemplateDecl& pattern, const Arguments& arguments) {
  std::vector<unsigned> places = openTypes(pattern, arguments);
  std::erase_if(places, [&](unsigned place) { return !isPassed(pattern, place); });
  const Arguments numbers = filledWith(pattern, arguments, unit_.context().IntTy);
  if (places.empty() || trials_.make(pattern, numbers) != nullptr || !prepare()) return {};

  const auto keepCalled = [&](llvm::ArrayRef<unsigned> tried, std::vector<unsigned>& called) {
    Arguments probing = numbers;
    for (const unsigned place : tried) probing[place] = newProbe().callable;
    trials_.make(pattern, probing);
    llvm::copy_if(tried, std::back_inserter(called),
                  [&](unsigned place) { return !usesOf(probing[place].getAsType()).empty(); });
  };
  std::vector<unsigned> called;
  keepCalled(places, called);
  // A probe may not do for the other parameters, as for a number that the callable is given.
  if (called.empty() && places.size() > 1) {
    for (const unsigned place : places) keepCalled(place, called);
  }
  return called;
}

/// Numbers and text reach a lambda as values. An object is lent to it, to change if the template allows that.
clang::QualType Callables::asParameter(clang::QualType argument) const {
  const clang::ASTContext& context = unit_.context();
  const clang::QualType value = argument.getNonReferenceType().getCanonicalType();
  if (!value->isRecordType()) return context.getSignatureParameterType(value);
  const bool isText = !common_.string().isNull() && context.hasSameUnqualifiedType(value, common_.string());
  return context.getLValueReferenceType(isText || argument->isRValueReferenceType() ? value.withConst() : value);
}

std::optional<std::vector<clang::QualType>> Callables::parametersSeenBy(const Probe& probe) const {
  std::optional<std::vector<clang::QualType>> agreed;
  for (const clang::FunctionDecl* call : usesOf(probe.callable)) {
    std::vector<clang::QualType> types;
    for (const clang::ParmVarDecl* parameter : call->parameters()) types.push_back(asParameter(parameter->getType()));
    if (!agreed) agreed = types;
    if (agreed->size() != types.size()) return std::nullopt;
    for (auto [known, type] : llvm::zip(*agreed, types)) {
      const clang::QualType value = type.getNonReferenceType();
      if (!unit_.context().hasSameUnqualifiedType(known.getNonReferenceType(), value)) return std::nullopt;
      if (value.isConstQualified()) known = type;
    }
  }
  return agreed;
}

/// Best first.
std::vector<clang::QualType> Callables::resultsToTry(const Probe& probe, const clang::FunctionDecl* instance,
                                                     llvm::ArrayRef<clang::QualType> parameters) const {
  const clang::ASTContext& context = unit_.context();
  std::vector<clang::QualType> results;
  for (const clang::FunctionDecl* conversion : usesOf(probe.result)) {
    results.push_back(conversion->getReturnType().getCanonicalType().getUnqualifiedType());
  }
  // The widest, where the result is both tested and counted.
  llvm::stable_sort(results, [](clang::QualType one, clang::QualType other) {
    return !one->isBooleanType() && other->isBooleanType();
  });
  const clang::QualType own = instance != nullptr ? instance->getReturnType() : context.VoidTy;
  // One that only hands the result on, as `map` does, takes any. The likeliest is the type that went in.
  if (mentions(own, probe.result) && !parameters.empty()) {
    results.push_back(parameters.front().getNonReferenceType().getUnqualifiedType());
  }
  results.emplace_back(context.VoidTy);
  if (own->isArithmeticType() && !own->isBooleanType()) results.push_back(own);
  results.insert(results.end(), {context.DoubleTy, context.IntTy, context.BoolTy});
  if (!common_.string().isNull()) results.push_back(common_.string());
  return results;
}

clang::QualType Callables::functionOf(clang::QualType result, llvm::ArrayRef<clang::QualType> parameters) {
  std::string ignored;
  const clang::QualType signature = unit_.context().getFunctionType(result, parameters, {});
  return instantiateType(unit_, *function_, asWritten(unit_, {signature}), ignored);
}

std::optional<Arguments> Callables::fill(const clang::FunctionTemplateDecl& pattern, Arguments arguments,
                                         llvm::ArrayRef<unsigned> places) {
  std::vector<Probe> probes;
  for (const unsigned place : places) arguments[place] = probes.emplace_back(newProbe()).callable;
  const clang::FunctionDecl* instance = trials_.declare(pattern, arguments);
  if (instance != nullptr) trials_.define(*instance);

  std::vector<std::vector<clang::QualType>> choices;
  for (const Probe& probe : probes) {
    const std::optional<std::vector<clang::QualType>> parameters = parametersSeenBy(probe);
    if (!parameters) return std::nullopt;
    std::vector<clang::QualType>& functions = choices.emplace_back();
    for (const clang::QualType result : resultsToTry(probe, instance, *parameters)) {
      if (const clang::QualType function = functionOf(result, *parameters); !function.isNull()) {
        functions.push_back(function);
      }
    }
  }
  for (std::size_t turn = 0; llvm::all_of(choices, [&](const auto& each) { return turn < each.size(); }); ++turn) {
    for (const auto& [place, functions] : llvm::zip(places, choices)) arguments[place] = functions[turn];
    if (trials_.make(pattern, arguments) != nullptr) return arguments;
  }
  return std::nullopt;
}

}  // namespace sunda::read
