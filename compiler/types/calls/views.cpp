// The steps that keep views from outliving what they point into, and const objects from changing.
// For `Item& Cart::at(int i)`, in a class that has a vector of items:
//
//     Constness.requireWritable(this, "this");
//     long r$ = LIB$.call(7, Args.address(this, "this"), i);
//     Item result$ = Views.watch(Results.view(new Item(...), r$, 0, this), this, Cart.class, LIB$,
//     8);

#include "types/calls/views.hpp"

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/keep_alive.hpp"
#include "types/common/shapes.hpp"

namespace sunda::types {
namespace {

using java::Expr;
using java::Step;
using Kind = api::Type::Kind;
using Kinship = ViewPlan::Kinship;

constexpr java::RuntimeClass kViews{"Views"};
/// (view, source, its class, library, its shape): checks the view against the member that it is in.
constexpr Step kWatch{kViews, "watch"};
/// The same with the slot of its positions last, for an iterator or span.
constexpr Step kFollow{kViews, "follow"};
/// (iterator, another of its class, library, positions): it is in the same container.
constexpr Step kFollowLike{kViews, "followLike"};
/// As `watch`, for the Iterator of a vector.
constexpr Step kLocateCursor{java::step::kElements, "locate"};
constexpr Step kRequireElement{kViews, "requireElement"};
/// (view, receiver): the receiver, if it is the same object and of the view's class.
constexpr Step kOrReceiver{kViews, "orReceiver"};
/// (result, source): where the result is in a tree whose nodes a rule can end. By Kinship.
constexpr std::array kPlacements{Step{kViews, "under"}, Step{kViews, "beside"},
                                 Step{kViews, "elsewhere"}};
constexpr Step kMoveUnder{kViews, "moveUnder"};
constexpr Step kEndAllUnder{kViews, "endAllUnder"};
constexpr Step kEndWithAllUnder{kViews, "endWithAllUnder"};

/// (view of <ranges>, source, its class, library, its shape): checks all the pointers in it.
constexpr Step kRangeOver{java::step::kRanges, "over"};
/// (iterator, range, its class, library, the slot of the thunk that compares it with the end)
constexpr Step kNoteEnd{java::RuntimeClass{"Ends"}, "note"};
constexpr Step kRefuseEnd{java::RuntimeClass{"Ends"}, "refuse"};
constexpr Step kNoteLendable{java::RuntimeClass{"Lendable"}, "note"};

constexpr java::RuntimeClass kConstness{"Constness"};
constexpr Step kConstant{kConstness, "constant"};
constexpr Step kDeclared{kConstness, "declared"};
constexpr Step kPartOf{kConstness, "partOf"};
constexpr Step kIsConstant{kConstness, "isConstant"};
constexpr Step kRequireWritable{kConstness, "requireWritable"};

/// An object that the result may point into.
struct Source {
  Expr wrapper;
  const api::Record* record;
};

std::vector<Source> sourcesOf(const Call& call, const Overload& overload) {
  std::vector<Source> sources;
  if (call.hasReceiver() && call.owner.record != nullptr)
    sources.push_back({java::kThis, call.owner.record});
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const api::Record* record = recordBehind(call.callable.parameters[i].type);
    // A function that keeps no address of an object may still return one of its elements.
    if (call.arguments[i].lends == Argument::Lends::Object && call.context.hasClass(record) &&
        overload.arguments[i].type == call.context.classOf(*record)) {
      sources.push_back({java::variable(call.names[i]), record});
    }
  }
  return sources;
}

/// Whether C++ may write through the argument. C is lax about `char*`, so text is let through.
bool isWritten(const Call& call, const Overload& overload, std::size_t i) {
  const api::Type& type = call.callable.parameters[i].type;
  if (!type.isIndirect() || type.target().isConst || !overload.arguments[i].isObject) return false;
  const api::Type& target = type.target();
  if (target.is(Kind::Primitive)) return !target.is(api::Primitive::Char);
  return target.is(Kind::Record) && call.context.hasClass(target.record) &&
         canBeConstant(*target.record, call.context);
}

bool derivesFrom(const api::Record& record, const api::Record* base) {
  return std::ranges::any_of(record.bases, [&](const api::Base& each) {
    return each.record == base || derivesFrom(*each.record, base);
  });
}

/// The getters of a standard optional or variant have their own check of what is directly inside.
bool isCheckedByFamily(const Call& call) {
  const api::Record* holder = call.owner.record;
  return holder != nullptr && holder->isStandard && call.callable.result.isReference() &&
         call.context.hasClass(recordBehind(call.callable.result));
}

/// Of the standard classes, the reader gives an `operator*` to the views of <ranges> alone.
bool isRangeView(const api::Type& type) {
  return type.is(Kind::Record) && type.record->isStandard &&
         std::ranges::count(type.record->functions, "operator*", &api::Function::name) > 0;
}

Expr withEnd(const Call& call, const Expr& iterator) {
  const std::string& range = call.owner.record->type.cpp;
  const std::string& type = call.callable.result.record->type.cpp;
  const cpp::Code test = cpp::code("static_cast<bool>({} != {}.end())",
                                   cpp::ref(type, cpp::word(0)), cpp::ref(range, cpp::word(1)));
  const binding::Slot slot("end of " + range + " for " + type,
                           {binding::OptionalThunk{{groupOf(call.owner.type), 2, test}}});
  return kNoteEnd(iterator, java::kThis, java::classLiteral(call.owner.type), java::kLibrary, slot);
}

/// Whether a callback may get this argument's object, during the call or later.
bool isLent(const Call& call, const Overload& overload, std::size_t i) {
  const api::Parameter& parameter = call.callable.parameters[i];
  const api::Record* record = recordBehind(parameter.type);
  if (record == nullptr || !overload.arguments[i].isObject || call.arguments[i].makesTemporary)
    return false;
  if (record->templateName == "std::shared_ptr")
    return isLendable(record->templateArguments.front().record, call.context);
  return isLendable(record, call.context) && !parameter.isProvenTransient &&
         (parameter.type.is(Kind::Pointer) ||
          (parameter.type.isReference() && call.callable.views.lendsReferences));
}

Expr watched(const Call& call, const Overload& overload, Expr value) {
  const api::Type& type = call.callable.result;
  const Dependence dependence = call.result.dependence;
  if (call.callable.views.isInPlace || isCheckedByFamily(call) || call.isConstructor())
    return value;
  for (const Source& source : sourcesOf(call, overload)) {
    if (dependence == Dependence::Borrower && source.record == type.record &&
        !source.record->ownedMemory.shape().positions.empty()) {
      value = kFollowLike(value, source.wrapper, java::kLibrary, positionsSlot(type));
    }
    if (isRangeView(type) && mayOwn(*source.record, type, call.context)) {
      value = kRangeOver(value, source.wrapper,
                         java::classLiteral(call.context.classOf(*source.record)), java::kLibrary,
                         shapeSlot(*source.record));
    }
    if (!isWatched(*source.record, type, dependence, call.context)) continue;
    std::vector<Expr> arguments{value, source.wrapper,
                                java::classLiteral(call.context.classOf(*source.record)),
                                java::kLibrary, shapeSlot(*source.record)};
    if (dependence == Dependence::Borrower) {
      arguments.emplace_back(positionsSlot(type));
      value = kFollow.apply(arguments);
    } else {
      const bool isCursor = type.is(Kind::Record) && type.record->isStandard;
      value = (isCursor ? kLocateCursor : kWatch).apply(arguments);
    }
  }
  return value;
}

java::Block endingsOf(const Call& call, const Overload& overload) {
  java::Block block;
  for (const auto& [index, includesObject] : call.callable.views.endings) {
    if (index && (*index >= call.arguments.size() || !overload.arguments[*index].isObject))
      continue;
    const Expr object = index ? java::variable(call.names[*index]) : java::kThis;
    block.emplace_back((includesObject ? kEndWithAllUnder : kEndAllUnder)(object));
  }
  return block;
}

}  // namespace

bool isWatched(const api::Record& source, const api::Type& type, Dependence dependence,
               const Context& context) {
  const bool hasPositions = dependence == Dependence::Borrower && type.is(Kind::Record) &&
                            context.hasClass(type.record) &&
                            !type.record->ownedMemory.shape().positions.empty();
  return (dependence == Dependence::View || hasPositions) && mayOwn(source, type, context);
}

bool isLendable(const api::Record* record, const Context& context) {
  return record != nullptr && record->ownedMemory.isLentToJava && context.hasClass(record) &&
         !context.traits(*record).isHandle;
}

java::Block viewChecks(const Call& call, const Overload& overload) {
  const ViewPlan& plan = call.callable.views;
  java::Block block;
  if (!plan.readerForConstant.empty()) {
    const Expr read =
        java::callOwn(plan.readerForConstant, binding::mapped(call.names, java::variable));
    block.push_back(java::branch(kIsConstant(java::kThis), {java::returning(read)}));
  } else if (call.hasReceiver() && call.owner.record != nullptr &&
             canBeConstant(*call.owner.record, call.context)) {
    // The members that families give a standard class return it when they change it.
    const bool isSetter =
        call.callable.returnsThis && call.owner.record->isStandard && !call.owner.record->isView;
    if (plan.writesReceiver || isSetter)
      block.emplace_back(kRequireWritable(java::kThis, java::text("this")));
  }
  for (std::size_t i = 0; plan.writesArguments && i < call.arguments.size(); ++i) {
    if (isWritten(call, overload, i))
      block.emplace_back(kRequireWritable(java::kValue, java::kName).on(call.names[i]));
  }
  if (plan.needsElement) block.emplace_back(kRequireElement(java::kThis));
  if (plan.refusesEnd) block.emplace_back(kRefuseEnd(java::kThis));
  if (plan.lendsReceiver && call.slot && isLendable(call.owner.record, call.context))
    block.emplace_back(kNoteLendable(java::kThis));
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (isLent(call, overload, i)) block.emplace_back(kNoteLendable(java::variable(call.names[i])));
  }
  // A call may delete and then throw. So the views end first too, unless an argument may be one.
  if (std::ranges::none_of(overload.arguments, &ArgumentMapping::isObject))
    binding::append(block, endingsOf(call, overload));
  return block;
}

Expr guardedResult(const Call& call, const Overload& overload, const Expr& value) {
  if (overload.result.isCopy) return value;
  Expr result = watched(call, overload, value);
  if (call.callable.views.givesPosition && call.hasReceiver()) result = withEnd(call, result);
  if (call.result.dependence != Dependence::View && !call.result.isObjectView) return result;

  const ViewPlan::Constness constness = call.callable.views.result;
  if (constness != ViewPlan::Constness::Writable) {
    result = (constness == ViewPlan::Constness::Constant ? kConstant : kDeclared)(result);
  } else if (call.hasReceiver() &&
             (isCheckedByFamily(call) || call.callable.views.isResultAsConst)) {
    result = kPartOf(result, java::kThis);
  }
  // A method of a base that returns `static_cast<Self&>(*this)`.
  const api::Record* target = recordBehind(call.callable.result);
  const bool mayBeReceiver = call.hasReceiver() && call.result.isObjectView && target != nullptr &&
                             derivesFrom(*target, call.owner.record);
  return mayBeReceiver ? kOrReceiver(result, java::kThis) : result;
}

java::Block viewEndings(const Call& call, const Overload& overload) {
  const ViewPlan& plan = call.callable.views;
  java::Block block = endingsOf(call, overload);
  for (std::size_t i = 0; plan.adoptsNodes && i < call.arguments.size(); ++i) {
    if (call.arguments[i].lends == Argument::Lends::Object && overload.arguments[i].isObject)
      block.emplace_back(kMoveUnder(java::variable(call.names[i]), java::kThis));
  }
  // This comes last, so that the call does not end its own result.
  const Dependence dependence = call.result.dependence;
  const bool isTracked = plan.kinship != Kinship::Untracked && !overload.result.isCopy &&
                         !overload.result.finish && !overload.result.type.isVoid() &&
                         (dependence == Dependence::View || dependence == Dependence::Borrower);
  if (!isTracked) return block;
  if (const std::vector<Source> sources = sourcesOf(call, overload); !sources.empty()) {
    const Step& place = kPlacements.at(static_cast<std::size_t>(plan.kinship) - 1);
    block.emplace_back(place(java::variable(kResultLocal), sources.front().wrapper));
  }
  return block;
}

}  // namespace sunda::types
