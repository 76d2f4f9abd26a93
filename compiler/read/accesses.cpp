#include "read/accesses.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <set>

#include "read/amounts.hpp"
#include "read/known_calls.hpp"
#include "read/speller.hpp"

// Proves how far a function reaches through its pointers, so that Java can refuse a call that would overrun.
//
//   int sum(const int* values, int count) {
//     if (values == nullptr) return 0;
//     int total = 0;
//     for (int i = 0; i < count; ++i) total += values[i];
//     return total;
//   }
//
// The body is walked in the order that it runs, with the conditions under which each place is certain to be reached.
// After the `if`, that is "values is not null". The loop is walked as its last turn, where `i` is `count - 1`.
// So `values` needs `count` elements, or may be null. Whatever is not understood is left out: a missing proof lets a
// bad call through to the other checks, but a wrong one would refuse a good call.
namespace sunda::read {
namespace {

using api::Amount;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;

constexpr unsigned maxCallDepth = 3;

/// How control may leave a statement, other than at its end. Worst last.
enum class Exit : std::uint8_t { None, Throw, Continue, Break, Return };

/// Which turn of the loops around it is being walked. The first shows how far back they go, and the last how far on.
enum class Turn : std::uint8_t { Any, First, Last };

bool mayBePositive(const Amount& amount) {
  return std::ranges::any_of(amount, [](const auto& term) {
    return term.second > 0 || std::ranges::count(term.first, api::Factor::Reading::Signed, &api::Factor::reading) > 0;
  });
}

bool neverReturns(const Stmt& statement) {
  const auto* call = dyn_cast<clang::CallExpr>(&statement);
  return isa<clang::CXXThrowExpr>(statement) ||
         (call != nullptr && call->getDirectCallee() != nullptr && call->getDirectCallee()->isNoReturn());
}

Exit exitOf(const Stmt* statement) {
  if (statement == nullptr || isa<clang::LambdaExpr>(statement)) return Exit::None;
  if (isa<clang::ReturnStmt, clang::GotoStmt, clang::IndirectGotoStmt, clang::CoreturnStmt>(statement)) {
    return Exit::Return;
  }
  if (isa<clang::BreakStmt>(statement)) return Exit::Break;
  if (isa<clang::ContinueStmt>(statement)) return Exit::Continue;
  Exit exit = neverReturns(*statement) ? Exit::Throw : Exit::None;
  for (const Stmt* child : statement->children()) exit = std::max(exit, exitOf(child));
  if (exit != Exit::Break && exit != Exit::Continue) return exit;
  if (isa<clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt, clang::DoStmt>(statement)) return Exit::None;
  return isa<clang::SwitchStmt>(statement) ? Exit::Continue : exit;
}

const clang::VarDecl* variableIn(const Expr* expression) {
  const auto* name = expression == nullptr ? nullptr : dyn_cast<clang::DeclRefExpr>(expression->IgnoreParenImpCasts());
  return name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
}

bool isIncrementOf(const Expr* step, const clang::VarDecl& counter) {
  if (const auto* unary = dyn_cast_if_present<clang::UnaryOperator>(step)) {
    return unary->isIncrementOp() && variableIn(unary->getSubExpr()) == &counter;
  }
  const auto* binary = dyn_cast_if_present<clang::BinaryOperator>(step);
  if (binary == nullptr || binary->getOpcode() != clang::BO_AddAssign) return false;
  const auto* by = dyn_cast<clang::IntegerLiteral>(binary->getRHS()->IgnoreParenImpCasts());
  return variableIn(binary->getLHS()) == &counter && by != nullptr && by->getValue() == 1;
}

/// The variable that a loop starts by setting, and its value.
std::pair<const clang::VarDecl*, const Expr*> counterOf(const clang::ForStmt& loop) {
  if (const auto* declaration = dyn_cast_if_present<clang::DeclStmt>(loop.getInit())) {
    const auto* variable = dyn_cast<clang::VarDecl>(*declaration->decl_begin());
    if (variable != nullptr && variable->hasInit()) return {variable, variable->getInit()};
  }
  const auto* assignment = dyn_cast_if_present<clang::BinaryOperator>(loop.getInit());
  if (assignment == nullptr || assignment->getOpcode() != clang::BO_Assign) return {};
  return {variableIn(assignment->getLHS()), assignment->getRHS()};
}

/// Where a pointer leads.
struct Place {
  std::size_t position = 0;  ///< Of the parameter that it comes from.
  Amount offset;             ///< In bytes.
  std::int64_t stride = 1;   ///< The bytes of one element.
  /// It was cast to a class, whose objects the function may well use only the start of.
  bool isOverlay = false;

  [[nodiscard]] Place after(const Amount& elements) const {
    return {position, offset + (elements * constant(stride)), stride, isOverlay};
  }
};

class Walker {
 public:
  Walker(const clang::FunctionDecl& definition, api::Function& function)
      : context_(definition.getASTContext()), function_(function), amounts_(definition, function) {
    for (const auto [position, parameter] : llvm::enumerate(parametersOf(definition))) {
      const api::Type& type = function.parameters[position].type;
      if (!type.is(api::Type::Kind::Pointer) || !amounts_.isStable(*parameter)) continue;
      places_[parameter] = {position, {}, std::max<std::int64_t>(1, static_cast<std::int64_t>(type.target().size))};
      demandsAt(position).isFullySeen = true;
    }
  }

  void walk(const clang::FunctionDecl& definition) {
    callers_.push_back(&definition);
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) visit(initializer->getInit());
    }
    visit(definition.getBody());
    callers_.pop_back();
  }

 private:
  api::Demands& demandsAt(std::size_t position) { return function_.parameters[position].demands; }

  std::optional<Place> placeOf(const Expr& expression) const {
    const Expr& bare = *expression.IgnoreParens();
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&bare)) {
      const auto found = places_.find(dyn_cast<clang::VarDecl>(name->getDecl()));
      return found == places_.end() ? std::nullopt : std::optional(found->second);
    }
    if (const auto* cast = dyn_cast<clang::CastExpr>(&bare)) return placeAfter(*cast);
    const auto* sum = dyn_cast<clang::BinaryOperator>(&bare);
    if (sum == nullptr || !sum->isAdditiveOp()) return std::nullopt;
    const std::optional<Place> start = placeOf(*sum->getLHS());
    const std::optional<Amount> steps = start ? amounts_.of(*sum->getRHS()) : std::nullopt;
    if (!steps) return std::nullopt;
    return start->after(sum->getOpcode() == clang::BO_Add ? *steps : constant(0) - *steps);
  }

  std::optional<Place> placeAfter(const clang::CastExpr& cast) const {
    std::optional<Place> place = placeOf(*cast.getSubExpr());
    if (!place || cast.getCastKind() == clang::CK_LValueToRValue || cast.getCastKind() == clang::CK_NoOp) return place;
    if (!llvm::is_contained({clang::CK_BitCast, clang::CK_DerivedToBase, clang::CK_UncheckedDerivedToBase},
                            cast.getCastKind()) ||
        !cast.getType()->isPointerType() || cast.getType()->isDependentType()) {
      return std::nullopt;
    }
    const clang::QualType element = cast.getType()->getPointeeType();
    place->isOverlay = !element->isScalarType() && !element->isVectorType();
    place->stride = place->isOverlay ? 1 : context_.getTypeSizeInChars(element).getQuantity();
    return place;
  }

  [[nodiscard]] api::Extent extentOf(const Amount& bytes, std::size_t position) const {
    const api::Type& target = function_.parameters[position].type.target();
    return extentOfBytes(bytes, target.is(api::Type::Kind::Array) ? 0 : target.size);
  }

  /// Notes that the pointer is followed at `start`, if that may be before where it points.
  void reachBack(const Place& start) {
    api::Extent extent = extentOf(constant(0) - start.offset, start.position);
    const auto rulesItOut = [&](const Amount& condition) {
      return constantIn(condition + extent.amount).value_or(2) <= 1;
    };
    if (turn_ == Turn::Last || !mayBePositive(extent.amount) || llvm::any_of(conditions_, rulesItOut)) return;
    extent.conditions = conditions_;
    add(std::move(extent), demandsAt(start.position).extentsBefore);
  }

  /// Notes that the pointer reaches up to `end`. With `isUsed` it is followed, and not only worked out.
  void reach(const Place& end, bool isUsed) {
    if (turn_ == Turn::First) return;
    api::Demands& demands = demandsAt(end.position);
    const api::Type& target = function_.parameters[end.position].type.target();
    api::Extent extent = extentOf(end.offset, end.position);
    extent.mayBeNull = !isUsed || mayBeTested_.contains(end.position);
    const Amount presence{{{api::Factor{end.position, api::Factor::Reading::Presence}}, 1}};
    for (const Amount& condition : conditions_) {
      // An amount of zero demands nothing anyway.
      const bool isImplied = constantIn(condition - extent.amount).value_or(-1) >= 0;
      extent.mayBeNull |= condition == presence;
      if (!isImplied && condition != presence && !llvm::is_contained(extent.conditions, condition)) {
        extent.conditions.push_back(condition);
      }
    }
    if (const auto fixed = constantIn(extent.amount)) {
      if (*fixed <= 0) return;
      const bool refusesNull = !extent.mayBeNull && extent.conditions.empty();
      if (refusesNull && !demands.notNull) demands.notNull = api::Evidence::Proof;
      // Java has no wrapper of less than one object.
      if (*fixed == 1 && (extent.mayBeNull || refusesNull) && target.is(api::Type::Kind::Record)) return;
    }
    add(std::move(extent), demands.extents);
  }

  /// Of two extents that differ by a constant, the larger says it all.
  static void add(api::Extent extent, std::vector<api::Extent>& extents) {
    constexpr std::size_t mostExtents = 4;
    for (api::Extent& other : extents) {
      const std::optional<std::int64_t> excess = constantIn(extent.amount - other.amount);
      if (!excess || other.unit != extent.unit || other.conditions != extent.conditions) continue;
      if (*excess > 0 || (*excess == 0 && !extent.mayBeNull)) other = std::move(extent);
      return;
    }
    if (extents.size() < mostExtents) extents.push_back(std::move(extent));
  }

  void use(const Place& element) {
    Place end = element;
    end.offset = end.offset + constant(element.isOverlay ? 1 : element.stride);
    reach(end, /*isUsed=*/true);
    reachBack(element);
  }

  /// The pointer goes where it is not followed, perhaps to be compared with null.
  void lose(const Place& place) {
    mayBeTested_.insert(place.position);
    demandsAt(place.position).isFullySeen = false;
  }

  void skip(const Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(statement)) {
      if (const std::optional<Place> place = placeOf(*name)) lose(*place);
    }
    for (const Stmt* child : statement->children()) skip(child);
  }

  void assume(const std::optional<Conditions>& conditions) {
    isCertain_ &= conditions.has_value();
    for (const Amount& condition : conditions.value_or(Conditions())) {
      const std::optional<std::int64_t> known = constantIn(condition);
      if (!known) conditions_.push_back(condition);
      isCertain_ &= known.value_or(1) > 0;
    }
  }

  /// Runs `action` under more conditions, and then forgets all that it assumed.
  void under(const std::optional<Conditions>& conditions, llvm::function_ref<void()> action) {
    const bool wasCertain = isCertain_;
    const std::size_t count = conditions_.size();
    assume(conditions);
    action();
    conditions_.resize(count);
    isCertain_ = wasCertain;
  }

  void visit(const Stmt* statement) {
    if (statement == nullptr || isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr>(statement)) return;
    if (!isCertain_) {
      skip(statement);
    } else if (!visitControlFlow(*statement) && !visitPointerUse(*statement)) {
      for (const Stmt* child : statement->children()) visit(child);
    }
    if (neverReturns(*statement) ||
        isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt, clang::IndirectGotoStmt>(
            statement)) {
      isCertain_ = false;
    }
  }

  /// These return whether the statement is of their kind.
  bool visitControlFlow(const Stmt& statement) {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&statement);
    if (const auto* branch = dyn_cast<clang::IfStmt>(&statement); branch != nullptr && !branch->isConsteval()) {
      visit(branch->getInit());
      visit(branch->getConditionVariableDeclStmt());
      choose(*branch->getCond(), branch->getThen(), branch->getElse());
    } else if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&statement)) {
      choose(*choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
    } else if (binary != nullptr && binary->isLogicalOp()) {
      const bool isAnd = binary->getOpcode() == clang::BO_LAnd;
      choose(*binary->getLHS(), isAnd ? binary->getRHS() : nullptr, isAnd ? nullptr : binary->getRHS());
    } else if (const auto* loop = dyn_cast<clang::ForStmt>(&statement)) {
      visitLoop(*loop);
      isCertain_ &= exitOf(loop) <= Exit::Throw;
    } else if (isa<clang::IfStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt, clang::SwitchStmt,
                   clang::CXXTryStmt, clang::LambdaExpr, clang::BinaryConditionalOperator, clang::CXXTypeidExpr,
                   clang::CoroutineBodyStmt, clang::ChooseExpr, clang::GenericSelectionExpr>(statement)) {
      skip(&statement);
      isCertain_ &= exitOf(&statement) <= Exit::Throw;
    } else {
      return false;
    }
    return true;
  }

  void choose(const Expr& condition, const Stmt* ifTrue, const Stmt* ifFalse) {
    visit(&condition);
    under(amounts_.when(condition, true), [&] { visit(ifTrue); });
    under(amounts_.when(condition, false), [&] { visit(ifFalse); });
    for (const bool truth : {true, false}) {
      const Exit exit = exitOf(truth ? ifTrue : ifFalse);
      const std::optional<Conditions> otherwise = amounts_.when(condition, !truth);
      // Past a `throw`, the call either fails or gets here. So to refuse it takes nothing from a good program.
      if (exit > Exit::Throw || (exit == Exit::Throw && otherwise)) assume(otherwise);
    }
  }

  /// Walks the turns that certainly run: the first, and the last if that is known.
  void visitLoop(const clang::ForStmt& loop) {
    visit(loop.getInit());
    const auto [counter, first] = counterOf(loop);
    llvm::DenseSet<const clang::VarDecl*> changed;
    findChanged(loop.getBody(), changed);
    findChanged(loop.getCond(), changed);
    const bool isCounted = counter != nullptr && counter->hasLocalStorage() && counter->getType()->isIntegerType() &&
                           !changed.contains(counter) && loop.getCond() != nullptr &&
                           loop.getConditionVariable() == nullptr;
    if (!isCounted) {
      skip(&loop);
      return;
    }
    amounts_.set(*counter, amounts_.of(*first));
    visit(loop.getCond());
    const std::optional<Conditions> starts = amounts_.when(*loop.getCond(), true);
    const std::optional<Amount> last = lastValueOf(loop, *counter);
    const auto walkTurn = [&](Turn turn) {
      const llvm::SaveAndRestore<Turn> outer(turn_, turn);
      under(starts, [&] { visit(loop.getBody()); });
    };
    if (!last || turn_ != Turn::Last) walkTurn(last ? Turn::First : turn_);
    if (last && turn_ != Turn::First) {
      amounts_.set(*counter, last);
      walkTurn(Turn::Last);
    }
    amounts_.set(*counter, std::nullopt);
    skip(last ? static_cast<const Stmt*>(loop.getInc()) : &loop);
  }

  std::optional<Amount> lastValueOf(const clang::ForStmt& loop, const clang::VarDecl& counter) const {
    const auto* test = dyn_cast<clang::BinaryOperator>(loop.getCond()->IgnoreParens());
    if (test == nullptr || variableIn(test->getLHS()) != &counter || !isIncrementOf(loop.getInc(), counter) ||
        exitOf(loop.getBody()) > Exit::Continue ||
        !llvm::is_contained({clang::BO_LT, clang::BO_LE, clang::BO_NE}, test->getOpcode())) {
      return std::nullopt;
    }
    const std::optional<Amount> end = amounts_.of(*test->getRHS());
    return end && test->getOpcode() != clang::BO_LE ? *end - constant(1) : end;
  }

  bool visitPointerUse(const Stmt& statement) {
    if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
      for (const clang::Decl* each : declarations->decls()) {
        if (const auto* variable = dyn_cast<clang::VarDecl>(each)) declare(*variable);
      }
      return true;
    }
    const auto* expression = dyn_cast<Expr>(&statement);
    if (expression == nullptr) return false;
    if (const std::optional<Place> place = placeOf(*expression)) {
      reach(*place, /*isUsed=*/false);  // C++ does not allow a pointer beyond the end of its array.
      lose(*place);
      return true;
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(expression)) {
      if (unary->getOpcode() != clang::UO_AddrOf)
        return unary->getOpcode() == clang::UO_Deref && follow(*unary->getSubExpr());
      skip(unary);
      return true;
    }
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(expression)) {
      const std::optional<Amount> index = amounts_.of(*element->getRHS());
      return index && follow(*element->getLHS(), *index);
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(expression)) {
      const auto* method = dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
      const bool needsObject = isa<clang::FieldDecl>(member->getMemberDecl()) || (method && !method->isStatic());
      return member->isArrow() && needsObject && follow(*member->getBase());
    }
    if (const auto* call = dyn_cast<clang::CallExpr>(expression); call && call->getDirectCallee() != nullptr) {
      const bool hasReceiverFirst =
          isa<clang::CXXOperatorCallExpr>(call) && isa<clang::CXXMethodDecl>(call->getDirectCallee());
      const llvm::ArrayRef<const Expr*> arguments(call->getArgs(), call->getNumArgs());
      visit(hasReceiverFirst ? arguments.front() : call->getCallee());
      visitCall(*call->getDirectCallee(), arguments.drop_front(hasReceiverFirst ? 1 : 0));
      return true;
    }
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(expression)) {
      visitCall(*construction->getConstructor(), {construction->getArgs(), construction->getNumArgs()});
      return true;
    }
    return false;
  }

  bool follow(const Expr& pointer, const Amount& index = {}) {
    const std::optional<Place> place = placeOf(pointer);
    if (place) use(place->after(index));
    return place.has_value();
  }

  void declare(const clang::VarDecl& variable) {
    amounts_.declare(variable);
    places_.erase(&variable);
    if (!variable.hasInit()) return;
    const std::optional<Place> place = amounts_.isStable(variable) ? placeOf(*variable.getInit()) : std::nullopt;
    if (place && variable.getType()->isPointerType() && !variable.getType()->isDependentType()) {
      reach(*place, /*isUsed=*/false);
      places_[&variable] = *place;
    } else if (variable.hasLocalStorage()) {
      visit(variable.getInit());
    } else {
      skip(variable.getInit());
    }
  }

  void visitCall(const clang::FunctionDecl& callee, llvm::ArrayRef<const Expr*> arguments) {
    std::vector<std::optional<Place>> places;
    for (const Expr* argument : arguments) {
      places.push_back(placeOf(*argument));
      if (!places.back()) visit(argument);
    }
    if (llvm::none_of(places, [](const auto& each) { return each.has_value(); })) return;
    if (isCertain_ && walkInto(callee, arguments, places)) return;
    for (unsigned i = 0; isCertain_ && i < places.size(); ++i) {
      if (places[i]) useInCall(callee, i, arguments, *places[i]);
    }
    for (const std::optional<Place>& place : places) {
      if (place) lose(*place);
    }
  }

  void useInCall(const clang::FunctionDecl& callee, unsigned index, llvm::ArrayRef<const Expr*> arguments,
                 const Place& place) {
    const KnownUse known = knownUseOf(callee, index);
    const std::optional<Place> start = known.endsRange ? placeOf(*arguments[index - 1]) : std::nullopt;
    if (start && start->position == place.position) {
      useRange(*start, place);
      return;
    }
    reach(place, /*isUsed=*/false);
    if (known.isText) {
      use(place);
      std::optional<api::Evidence>& terminated = demandsAt(place.position).terminated;
      if (conditions_.empty() && !terminated) terminated = api::Evidence::Proof;
    }
    if (known.counts.empty()) return;
    std::optional<Amount> count = constant(1);
    for (const unsigned factor : known.counts) {
      const std::optional<Amount> each = amounts_.of(*arguments[factor]);
      count = count && each ? std::optional(*count * *each) : std::nullopt;
    }
    if (count) useRange(place, place.after(*count));
  }

  /// An empty range is not used. From the start of the array, its length says so by itself.
  void useRange(const Place& start, const Place& end) {
    const Conditions isFilled = start.offset.empty() ? Conditions() : Conditions{end.offset - start.offset};
    under(isFilled, [&] {
      if (!isCertain_) return;
      reach(end, /*isUsed=*/true);
      reachBack(start);
    });
  }

  /// Returns false if the callee's body is out of sight.
  bool walkInto(const clang::FunctionDecl& callee, llvm::ArrayRef<const Expr*> arguments,
                const std::vector<std::optional<Place>>& places) {
    const clang::FunctionDecl* definition =
        isStandard(callee) || callee.getBuiltinID() != 0 ? nullptr : certainBodyOf(callee);
    if (definition == nullptr || callers_.size() > maxCallDepth || llvm::is_contained(callers_, definition) ||
        definition->isTemplated() || parametersOf(*definition).size() != arguments.size()) {
      return false;
    }
    amounts_.enter(*definition);
    std::vector<std::optional<Amount>> values;
    for (const Expr* argument : arguments) values.push_back(amounts_.of(*argument));
    for (const auto [parameter, value, place] : llvm::zip(parametersOf(*definition), values, places)) {
      const bool isStable = amounts_.isStable(*parameter);
      amounts_.set(*parameter, isStable ? value : std::nullopt);
      places_.erase(parameter);
      if (place && isStable) places_[parameter] = *place;
      if (place && !isStable) lose(*place);
    }
    under(Conditions(), [&] { walk(*definition); });
    return true;
  }

  clang::ASTContext& context_;
  api::Function& function_;
  Amounts amounts_;
  llvm::DenseMap<const clang::VarDecl*, Place> places_;
  std::vector<const clang::FunctionDecl*> callers_;
  std::set<std::size_t> mayBeTested_;
  /// The place that is being walked is reached whenever these hold, unless `isCertain_` is false.
  Conditions conditions_;
  bool isCertain_ = true;
  Turn turn_ = Turn::Any;
};

}  // namespace

void readAccesses(const clang::FunctionDecl& definition, api::Function& function) {
  Walker(definition, function).walk(definition);
}

}  // namespace sunda::read
