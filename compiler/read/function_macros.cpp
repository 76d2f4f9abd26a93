// Finds types for a function-like macro, by parsing its expansion twice. For
//
//     #define loom_init(l, threads) loom_init_((l), (threads), LOOM_VERSION)
//
// the first parse has parameters of no type yet, and shows that they go to `loom_init_`. The second has that function's
// types, and gives the result's. Thunks then call:
//
//     [](__typeof__(::loom*) const sunda0, __typeof__(int) const sunda1) -> __typeof__(int) {
//       return loom_init(sunda0, sunda1); }
//
// The parameters are constants, so that a macro which assigns to its argument does not compile.

#include "read/function_macros.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

#include "api/holders.hpp"
#include "read/bodies.hpp"
#include "read/comments.hpp"
#include "read/errno_use.hpp"
#include "read/functions.hpp"
#include "read/macro_uses.hpp"
#include "read/types.hpp"

namespace sunda::read {
namespace {

namespace tok = clang::tok;
using llvm::dyn_cast;

/// Members that more classes than this have, such as `size`, say too little about which is meant.
constexpr std::size_t maxClassChoices = 8;

/// Whether its tokens, and those of the macros in it, could be an expression that needs only its arguments' values.
bool mayBeExpression(const clang::MacroInfo& macro, const clang::Preprocessor& preprocessor,
                     llvm::SmallPtrSetImpl<const clang::MacroInfo*>& seen) {
  const llvm::ArrayRef<clang::Token> tokens = macro.tokens();
  if (!seen.insert(&macro).second) return true;
  const bool isOutermost = seen.size() == 1;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const clang::Token& token = tokens[i];
    if (token.isOneOf(tok::semi, tok::l_brace, tok::hash, tok::kw___attribute, tok::kw_if, tok::kw_for, tok::kw_while,
                      tok::kw_return, tok::kw_static_assert)) {
      return false;
    }
    // `, ##__VA_ARGS__` only drops a comma. An inner macro may paste a constant together, as `UINT64_C(1)` does.
    if (token.is(tok::hashhash) && isOutermost && (i == 0 || tokens[i - 1].isNot(tok::comma))) return false;
    const clang::IdentifierInfo* name = token.getIdentifierInfo();
    const bool isParameter = name != nullptr && macro.getParameterNum(name) >= 0;
    const clang::MacroInfo* inner = name != nullptr && !isParameter ? preprocessor.getMacroInfo(name) : nullptr;
    if (inner == nullptr) continue;
    // An allocator or a logger may be told where it was called from.
    if (inner->isBuiltinMacro() ? !name->isStr("__FILE__") && !name->isStr("__LINE__")
                                : !mayBeExpression(*inner, preprocessor, seen)) {
      return false;
    }
  }
  return true;
}

/// Whether the call means something only in its caller's own code, as `alloca` and `setjmp` do.
bool isForCompiler(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = soleCallee(call);
  if (callee == nullptr || callee->getIdentifier() == nullptr) return false;
  const llvm::StringRef name = callee->getName();
  if (callee->hasAttr<clang::ReturnsTwiceAttr>() || name == "alloca") return true;
  return name.starts_with("__builtin_") && (callee->getReturnType()->isVoidType() ||
                                            !callee->getASTContext().BuiltinInfo.isConst(callee->getBuiltinID()));
}

/// Renumbers the parameters that an extent speaks of. Returns false if the macro does not have them all.
bool renumber(api::Extent& extent, const std::map<std::size_t, std::size_t>& positions) {
  const auto renumberAmount = [&](api::Amount& amount) {
    api::Amount result;
    for (const auto& [factors, coefficient] : amount) {
      std::vector<api::Factor> renumbered;
      for (const api::Factor& factor : factors) {
        if (!positions.contains(factor.position)) return false;
        renumbered.push_back({positions.at(factor.position), factor.reading});
      }
      llvm::sort(renumbered);
      result[renumbered] = coefficient;
    }
    amount = std::move(result);
    return true;
  };
  return renumberAmount(extent.amount) && llvm::all_of(extent.conditions, renumberAmount);
}

bool hasMember(const clang::CXXRecordDecl& record, clang::DeclarationName name) {
  const auto lacksIt = [&](const clang::CXXRecordDecl* each) {
    return llvm::none_of(each->lookup(name), [](const clang::NamedDecl* member) { return isPublic(*member); });
  };
  return !lacksIt(&record) || !record.forallBases(lacksIt);
}

/// The bound classes that have every member which the macro takes of a parameter.
std::vector<clang::QualType> classesFor(const MacroUse& use, const Catalog& catalog) {
  std::vector<clang::QualType> classes;
  for (const Reached& reached : catalog.reached()) {
    const auto isThere = [&](clang::DeclarationName name) { return hasMember(*reached.declaration, name); };
    if (reached.record->isComplete && !reached.record->isStandard && llvm::all_of(use.members, isThere)) {
      classes.push_back(catalog.context().getCanonicalTagType(reached.declaration));
    }
  }
  // The overload for a base takes the classes below it.
  const std::vector<clang::QualType> all = classes;
  std::erase_if(classes, [&](clang::QualType each) {
    const clang::CXXRecordDecl& record = *each->getAsCXXRecordDecl();
    return llvm::all_of(use.members, [&](clang::DeclarationName name) { return record.lookup(name).empty(); }) &&
           llvm::any_of(all, [&](clang::QualType base) { return record.isDerivedFrom(base->getAsCXXRecordDecl()); });
  });
  return classes;
}

class MacroReader {
 public:
  MacroReader(Catalog& catalog, const clang::MacroInfo& macro, api::Declaration declaration)
      : catalog_(catalog), context_(catalog.context()), macro_(macro), declaration_(std::move(declaration)) {}

  /// `shape` has the parameters. Without one, the macro passes whatever it is given to a function.
  void read(const clang::MacroInfo* shape) {
    if (shape == nullptr) {
      names_ = {"arguments"};
    } else {
      for (const clang::IdentifierInfo* parameter : shape->params()) names_.push_back(parameter->getName().str());
    }
    const std::vector<std::string> untyped(names_.size(), "auto");
    const Expansion expansion = expand(untyped);
    if (expansion.value == nullptr) return;
    uses_ = usesIn(*expansion.value, expansion.parameters);
    if (!doesSomething(*expansion.value)) return;
    outermost_ = dyn_cast<clang::CallExpr>(expansion.value->IgnoreParens());
    if ((shape == nullptr || shape->isVariadic()) && !openVariadic()) {
      return skip("its variable arguments do not go straight to one function");
    }
    for (const auto& [name, use] : llvm::zip(names_, uses_)) {
      if (use.count == 0 || use.needsCallersType) return skip("nothing shows the type of its parameter `" + name + "`");
    }

    std::vector<std::vector<MacroUse>> choices{uses_};
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      if (!uses_[i].type.isNull() || uses_[i].members.empty()) continue;
      const std::vector<clang::QualType> classes = classesFor(uses_[i], catalog_);
      if (classes.empty() || choices.size() * classes.size() > maxClassChoices) {
        return skip(fmt::format("{} the members that it takes of `{}`",
                                classes.empty() ? "no bound class has" : "too many classes have", names_[i]));
      }
      for (const std::vector<MacroUse>& earlier : std::exchange(choices, {})) {
        for (const clang::QualType type : classes) choices.emplace_back(earlier)[i].type = leadingTo(type, uses_[i]);
      }
    }
    const std::vector<MacroUse> shown = uses_;
    bool isBound = false;
    for (std::vector<MacroUse>& choice : choices) {
      uses_ = std::move(choice);
      makeConstWherePossible(shown);
      isBound |= addFunctions();
    }
    if (!isBound) skip("it does not compile with the types that it shows, or with integers");
  }

 private:
  [[nodiscard]] clang::QualType leadingTo(clang::QualType type, const MacroUse& use) const {
    return use.hasArrow ? context_.getPointerType(type) : context_.getLValueReferenceType(type);
  }

  /// So that the macro takes a constant too, unless it writes to the object or returns a part of it.
  void makeConstWherePossible(const std::vector<MacroUse>& shown) {
    for (auto [use, original] : llvm::zip(uses_, shown)) {
      if (!original.type.isNull() || use.members.empty()) continue;
      const clang::QualType writable = use.type;
      use.type = leadingTo(writable->getPointeeType().withConst(), use);
      const clang::Expr* value = expandTyped(context_.IntTy, /*takesText=*/false).value;
      const clang::QualType result = value != nullptr ? resultOf(*value) : clang::QualType();
      if (result.isNull() || result->isPointerType() || result->isReferenceType()) use.type = writable;
    }
  }

  /// Returns whether the macro compiles with the types in `uses_`.
  bool addFunctions() {
    const clang::Expr* value = addFunction(context_.IntTy);
    if (value == nullptr) return false;
    if (llvm::any_of(llvm::seq(uses_.size()), [&](std::size_t i) { return mayBeText(i); }))
      addFunction(context_.IntTy, /*takesText=*/true);
    if (llvm::none_of(uses_, [](const MacroUse& use) { return use.type.isNull(); })) return true;
    addFunction(context_.LongLongTy);
    const bool usesFractions = llvm::any_of(nodesOf(*value), [](const clang::Stmt* node) {
      const auto* cast = dyn_cast<clang::ImplicitCastExpr>(node);
      return cast != nullptr && cast->getCastKind() == clang::CK_IntegralToFloating;
    });
    // A maximum, a clamp or an absolute value gives back one of its arguments, whatever their type.
    const bool chooses = llvm::isa<clang::ConditionalOperator>(value->IgnoreParenImpCasts()) &&
                         llvm::none_of(nodesOf(*value), llvm::IsaPred<clang::CallExpr>);
    const clang::Expr* chosen = chooses ? expandTyped(context_.DoubleTy, /*takesText=*/false).value : nullptr;
    if (usesFractions || (chosen != nullptr && chosen->getType()->isFloatingType())) addFunction(context_.DoubleTy);
    return true;
  }

  struct Expansion {
    const clang::Expr* value = nullptr;  ///< Null if it is no expression.
    llvm::ArrayRef<clang::ParmVarDecl*> parameters;
  };

  void skip(const std::string& cause) {
    catalog_.skip(declaration_, "macro",
                  "it is a function-like macro, and " + cause + "; wrap it in an inline function");
  }

  static std::string parameterList(const std::vector<std::string>& types) {
    std::vector<std::string> parameters;
    parameters.reserve(types.size());
    for (const std::string& type : types) parameters.push_back(fmt::format("{} sunda{}", type, parameters.size()));
    return llvm::join(parameters, ", ");
  }

  [[nodiscard]] std::string invocation(std::size_t count, const char* rest = "") const {
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < count; ++i) arguments.push_back(fmt::format("sunda{}", i));
    return fmt::format("{}({}{})", declaration_.name, llvm::join(arguments, ", "), rest);
  }

  /// `decltype` has the expression parsed with nothing instantiated or run.
  Expansion expand(const std::vector<std::string>& types, const char* rest = "") {
    const std::string text =
        fmt::format("[]({}) -> decltype(({}), void()) {{}}", parameterList(types), invocation(types.size(), rest));
    std::string ignored;
    const clang::Expr* parsed = catalog_.unit().parseExpression(text, ignored);
    const auto* lambda = parsed != nullptr ? dyn_cast<clang::LambdaExpr>(parsed->IgnoreImplicit()) : nullptr;
    if (lambda == nullptr) return {};
    const clang::CXXMethodDecl& call = *lambda->getCallOperator();
    const auto* result = call.getDeclaredReturnType()->getAs<clang::DecltypeType>();
    if (result == nullptr || result->getUnderlyingExpr()->containsErrors()) return {};
    // The left of the comma, whichever kind of node that is.
    const clang::Expr* comma = result->getUnderlyingExpr()->IgnoreImplicit();
    if (const auto* overloaded = dyn_cast<clang::CXXOperatorCallExpr>(comma))
      return {overloaded->getArg(0), call.parameters()};
    const auto* builtin = dyn_cast<clang::BinaryOperator>(comma);
    return {builtin != nullptr ? builtin->getLHS() : nullptr, call.parameters()};
  }

  /// False for what only marks up code: `#define OF(args) args`, `#define TRACE(x) ((void)0)`, a branch hint.
  [[nodiscard]] bool doesSomething(const clang::Expr& value) const {
    bool hasCall = false;
    bool hasHint = false;
    for (const clang::Stmt* node : nodesOf(value)) {
      const auto* call = dyn_cast<clang::CallExpr>(node);
      if (call == nullptr) continue;
      if (!isHint(*call) && isForCompiler(*call)) return false;
      (isHint(*call) ? hasHint : hasCall) = true;
    }
    if (hasHint) return hasCall;
    const clang::Expr* bare = value.IgnoreParenImpCasts();
    const auto* name = dyn_cast<clang::DeclRefExpr>(bare);
    if (name != nullptr && llvm::isa<clang::ParmVarDecl>(name->getDecl())) return false;
    if (const auto* list = dyn_cast<clang::BinaryOperator>(bare); list != nullptr && list->isCommaOp()) return hasCall;
    return hasCall || (!value.getType()->isVoidType() &&
                       (uses_.empty() || llvm::any_of(uses_, [](const MacroUse& use) { return use.count > 0; })));
  }

  /// Puts the rest of the function's parameters in place of a `...` that is its last argument.
  bool openVariadic() {
    const clang::FunctionDecl* callee = outermost_ != nullptr ? soleCallee(*outermost_) : nullptr;
    if (callee == nullptr || outermost_->getNumArgs() == 0 || uses_.back().count != 1) return false;
    const unsigned first = outermost_->getNumArgs() - 1;
    const auto* last = dyn_cast<clang::DeclRefExpr>(outermost_->getArg(first)->IgnoreImpCasts());
    const auto* parameter = last != nullptr ? dyn_cast<clang::ParmVarDecl>(last->getDecl()) : nullptr;
    if (parameter == nullptr || parameter->getFunctionScopeIndex() + 1 != uses_.size() ||
        first > callee->getNumParams())
      return false;
    uses_.pop_back();
    names_.pop_back();
    for (const clang::ParmVarDecl* each : callee->parameters().drop_front(first)) {
      names_.push_back(each->getName().str());
      uses_.push_back({each->getType(), callee, outermost_, each->getFunctionScopeIndex(), 1});
    }
    isVariadic_ = callee->isVariadic();
    // The thunk cannot see what the macro adds, so none of that may take a floating-point register.
    return !isVariadic_ || (!uses_.empty() && llvm::none_of(callee->parameters(), [](const clang::ParmVarDecl* each) {
      return each->getType()->isFloatingType() || each->getType()->isRecordType();
    }));
  }

  /// The function that the whole macro is one call of, with each parameter as one argument.
  [[nodiscard]] const clang::FunctionDecl* forwardee() const {
    const auto isForwarded = [&](const MacroUse& use) { return use.count == 1 && use.call == outermost_; };
    return outermost_ != nullptr && llvm::all_of(uses_, isForwarded) ? soleCallee(*outermost_) : nullptr;
  }

  [[nodiscard]] clang::QualType resultOf(const clang::Expr& value) const {
    const auto* call = dyn_cast<clang::CallExpr>(value.IgnoreParens()->IgnoreImplicit());
    clang::QualType type = call != nullptr ? call->getCallReturnType(context_) : value.getType();
    // The type of one of the lambda's parameters, which documentation should not show in that form.
    if (const auto* wrapped = dyn_cast<clang::TypeOfType>(type.getTypePtr())) type = wrapped->getUnmodifiedType();
    if (type->isArrayType()) return context_.getArrayDecayedType(type);
    // A write to a member that is an object must not go to a copy.
    const auto isCopied = [](const MacroUse& use) { return !use.type.isNull() && use.type->isRecordType(); };
    if (type->isRecordType() && value.isLValue() && llvm::none_of(uses_, isCopied)) {
      return context_.getLValueReferenceType(type);
    }
    return type->isFunctionType() ? context_.getPointerType(type) : type.getUnqualifiedType();
  }

  api::Function signatureOf(const clang::FunctionDecl& callee) {
    return readSignature(catalog_, {.function = &callee, .via = &callee});
  }

  /// What is known of the parameter that it goes to holds for the macro's too.
  api::Parameter parameterAt(std::size_t index, clang::QualType type) {
    const MacroUse& use = uses_[index];
    if (use.callee == nullptr) {
      return {.name = names_[index], .type = readType(catalog_, type), .demands = {.position = index}};
    }
    std::map<std::size_t, std::size_t> positions;
    for (const auto& [i, other] : llvm::enumerate(uses_)) {
      if (other.call == use.call) positions[other.position] = i;
    }
    api::Parameter result = signatureOf(*use.callee).parameters.at(use.position);
    result.name = names_[index];
    result.hasDefault = false;
    if (result.holder && positions.contains(*result.holder)) {
      result.holder = positions.at(*result.holder);
    } else if (result.storage != api::Parameter::Storage::Unseen && !result.isHeldGlobally &&
               (result.holder != api::kResultAsHolder || use.call != outermost_)) {
      // The macro chooses the object that stores it, perhaps another each time.
      result.storage = api::Parameter::Storage::Adding;
      result.holder.reset();
      result.isHeldGlobally = true;
    }
    api::Demands& demands = result.demands;
    demands.position = index;
    std::vector<api::Extent> extents;
    for (api::Extent extent : demands.extents) {
      if (renumber(extent, positions)) extents.push_back(std::move(extent));
    }
    if (forwardee() == nullptr) {
      // The call may be on one path only, and the parameter may have other uses.
      result.isProvenTransient = result.isOnlyStored = result.isDeclared = false;
      demands = {.position = index, .format = demands.format, .isScanFormat = demands.isScanFormat};
      return result;
    }
    demands.isFullySeen &= extents.size() == demands.extents.size();
    demands.extents = std::move(extents);
    return result;
  }

  void takeFacts(const clang::FunctionDecl& callee, api::Function& function) {
    const api::Function target = signatureOf(callee);
    if (target.parameters.size() == function.parameters.size()) function.forwardsTo = target.qualifiedName;
    if (function.comment.empty() && !function.forwardsTo.empty()) function.comment = target.comment;
    function.hasBody = target.hasBody;
    function.deletesAny = target.deletesAny;
    function.origin = target.origin;
    function.isOriginDeclared = target.isOriginDeclared;
  }

  /// Only its name can tell that `(void*)(hostname)` is meant for a string.
  [[nodiscard]] bool mayBeText(std::size_t index) const {
    const auto isInName = [&](const char* word) { return llvm::StringRef(names_[index]).contains_insensitive(word); };
    return uses_[index].isAnyPointer && llvm::any_of(std::array{"name", "path", "text", "host", "port"}, isInName);
  }

  [[nodiscard]] clang::QualType typeAt(std::size_t index, clang::QualType number, bool takesText) const {
    const MacroUse& use = uses_[index];
    if (takesText && mayBeText(index)) return context_.getPointerType(context_.CharTy.withConst());
    if (use.isAnyPointer) return context_.VoidPtrTy;
    return use.type.isNull() ? number : use.type.getUnqualifiedType();
  }

  struct TypedExpansion {
    const clang::Expr* value = nullptr;  ///< Null if it does not compile.
    std::vector<clang::QualType> types = {};
    std::vector<std::string> spellings = {};
  };

  /// `number` is the type of the parameters that show none.
  TypedExpansion expandTyped(clang::QualType number, bool takesText) {
    std::vector<clang::QualType> types;
    std::vector<std::string> spellings;
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      types.push_back(typeAt(i, number, takesText));
      const Speller::Text spelling = catalog_.source().type(types.back());
      if (!spelling) return {};
      spellings.push_back(fmt::format("__typeof__({}){}", *spelling, types.back()->isReferenceType() ? "" : " const"));
    }
    const clang::Expr* value = expand(spellings, isVariadic_ ? ", 0" : "").value;
    if (value == nullptr || value->isTypeDependent() || value->getType()->isPlaceholderType()) return {};
    return {value, std::move(types), std::move(spellings)};
  }

  /// Returns the expansion, or null if it does not compile.
  const clang::Expr* addFunction(clang::QualType number, bool takesText = false) {
    const auto [value, types, spellings] = expandTyped(number, takesText);
    if (value == nullptr) return nullptr;
    const clang::QualType result = resultOf(*value);
    const Speller::Text resultSpelling = catalog_.source().type(result);
    if (!resultSpelling) return nullptr;

    api::Function function;
    static_cast<api::Declaration&>(function) = declaration_;
    function.isMacro = true;
    function.isVariadic = isVariadic_;
    function.result = readType(catalog_, result);
    std::vector<std::string> written;
    for (const auto& [index, type] : llvm::enumerate(types)) {
      const api::Parameter& parameter = function.parameters.emplace_back(parameterAt(index, type));
      written.push_back(parameter.type.written + " " + parameter.name);
    }
    if (isVariadic_) written.emplace_back("...");
    function.signature = fmt::format("{} {}({})", function.result.written, function.name, llvm::join(written, ", "));
    function.cpp = fmt::format("[]({}{}) -> __typeof__({}) {{ return {}; }}", parameterList(spellings),
                               isVariadic_ ? ", auto... sundaMore" : "", *resultSpelling,
                               invocation(types.size(), isVariadic_ ? ", sundaMore..." : ""));
    for (const clang::Stmt* node : nodesOf(*value)) {
      const auto* call = dyn_cast<clang::CallExpr>(node);
      if (call != nullptr && call->getDirectCallee() != nullptr)
        function.errnoUse = std::max(function.errnoUse, errnoUseOf(*call->getDirectCallee()));
    }
    if (const clang::FunctionDecl* callee = forwardee()) takeFacts(*callee, function);
    catalog_.place(function, macro_.getDefinitionLoc());
    catalog_.api().functions.push_back(std::move(function));
    return value;
  }

  Catalog& catalog_;
  clang::ASTContext& context_;
  const clang::MacroInfo& macro_;
  api::Declaration declaration_;
  std::vector<std::string> names_;
  std::vector<MacroUse> uses_;
  const clang::CallExpr* outermost_ = nullptr;  ///< If the whole expansion is a call.
  bool isVariadic_ = false;                     ///< It passes its `...` on to C's.
};

bool mayBeApi(const clang::IdentifierInfo& name, const clang::MacroInfo& macro, const Catalog& catalog) {
  llvm::SmallPtrSet<const clang::MacroInfo*, 8> seen;
  return !macro.tokens_empty() && !name.getName().starts_with("__") &&
         mayBeExpression(macro, catalog.unit().preprocessor(), seen);
}

api::Declaration describe(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro) {
  api::Declaration result{.name = name.getName().str(), .qualifiedName = name.getName().str()};
  catalog.place(result, macro.getDefinitionLoc());
  result.comment = commentOnMacro(catalog.context(), {macro.getDefinitionLoc(), macro.getDefinitionEndLoc()});
  return result;
}

}  // namespace

void readFunctionMacro(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                       bool isWanted) {
  // With a function's name, it is a faster way to call that one.
  if (!catalog.context().getTranslationUnitDecl()->lookup(&name).empty() || !mayBeApi(name, macro, catalog)) return;
  api::Declaration declaration = describe(catalog, name, macro);
  if (!isWanted) {
    catalog.skip(declaration, "macro",
                 "it is a function-like macro, and a binding with a name table has only those that it lists; add a row "
                 "for it");
    return;
  }
  MacroReader(catalog, macro, std::move(declaration)).read(&macro);
}

void readForwardingMacro(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                         const clang::MacroInfo* inner) {
  if (!mayBeApi(name, inner != nullptr ? *inner : macro, catalog)) return;
  MacroReader(catalog, macro, describe(catalog, name, macro)).read(inner);
}

}  // namespace sunda::read
