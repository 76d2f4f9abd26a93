// Plans the body of one Java method: check and convert the arguments, call, convert the result, and
// keep alive what must stay so. For `Note Pen::write(const std::string& text)`:
//
//     Object thisMark$ = Marks.enter(this);
//     try {
//       try (Scratch scratch$ = Scratch.open()) {
//         long r$ = LIB$.make(7, Marks.address(thisMark$, this, "this"), scratch$.text(...));
//         Note result$ = LIB$.own(new Note((Pointer) null), r$, 8);
//         LIB$.finish();
//         return result$;
//       }
//     } finally {
//       Marks.exit(thisMark$);
//     }

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/argument_checks.hpp"
#include "types/calls/claims.hpp"
#include "types/calls/keep_alive.hpp"
#include "types/calls/stores.hpp"
#include "types/calls/variable_arguments.hpp"
#include "types/calls/views.hpp"
#include "types/common/object.hpp"
#include "types/common/primitive.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using java::Expr;
using java::Operator;
using java::Step;

/// A critical call that is given Java's own arrays. Its other words are wrapped to look like them.
constexpr Step kCallInPlace{java::kLibrary, "inPlace"};
constexpr Step kWordInPlace{java::RuntimeClass{"InPlace"}, "word"};
/// The list that takes a thunk's C++ temporaries.
constexpr Step kTemporaries{java::kScratch, "temporaries"};
/// The receiver's word, marked if this is `super.f()` so that C++ does not come back to Java.
constexpr Step kReceiver{step::kPeers, "receiver"};
constexpr Step kEnter{java::RuntimeClass{"Marks"}, "enter"};
constexpr Step kExit{java::RuntimeClass{"Marks"}, "exit"};
constexpr Step kMarkedAddress{java::RuntimeClass{"Marks"}, "address"};
constexpr Step kMarkedAddressOrNull{java::RuntimeClass{"Marks"}, "addressOrNull"};

std::string markOf(const std::string& name) { return name + "Mark$"; }

bool commits(const Overload& overload) {
  return std::ranges::any_of(overload.arguments,
                             [](const ArgumentMapping& each) { return each.commit.has_value(); });
}

class BodyPlanner {
 public:
  BodyPlanner(const Call& call, const Overload& overload)
      : call_(call),
        callable_(call.callable),
        overload_(overload),
        keepAlive_(call, overload),
        stores_(call, overload) {}

  java::Block plan() && {
    binding::append(block_, argumentChecks(call_, overload_));
    binding::append(block_, viewChecks(call_, overload_));
    const Expr word = prepareCall();
    if (overload_.result.type.isVoid()) {
      block_.emplace_back(word);
      binding::append(block_, callable_.after);
    } else {
      convertResult(word);
    }
    const std::size_t converted = block_.size();
    binding::append(block_, freeing_);
    binding::append(block_, viewEndings(call_, overload_));
    binding::append(block_, keepAlive_.afterCall());
    binding::append(block_, stores_.afterCall());
    if (!isMarked()) {
      for (const auto& [name, object] : objects()) block_.emplace_back(step::fence(object));
    }
    if (makesResult()) block_.emplace_back(step::finish());
    binding::append(block_, checksAfterCall(call_, overload_));
    addReturn(/*followsResult=*/block_.size() == converted);
    block_ = keepingForThrown(call_, overload_, std::move(block_));

    if (keepAlive_.needsLastingScratch() || stores_.keepsCopies()) {
      block_ = {java::withScratch(step::openLastingScratch(), std::move(block_))};
    } else if (java::usesScratch(block_)) {
      block_ = {java::withScratch(step::openScratch(), std::move(block_))};
    }
    return isMarked() ? marked(std::move(block_)) : std::move(block_);
  }

 private:
  /// What native memory hangs on, with its names. The receiver is first.
  [[nodiscard]] std::vector<std::pair<std::string, Expr>> objects() const {
    std::vector<std::pair<std::string, Expr>> all;
    if (call_.hasReceiver()) all.emplace_back("this", java::kThis);
    for (std::size_t i = 0; i < count(); ++i) {
      if (mapping(i).isObject) all.emplace_back(call_.names[i], java::variable(call_.names[i]));
    }
    return all;
  }

  /// A plain load or store is over before a mark could protect it, and costs less than one.
  [[nodiscard]] bool isMarked() const {
    return call_.slot || !stores_.beforeCall().empty() || !stores_.afterCall().empty();
  }

  [[nodiscard]] java::Block marked(java::Block body) const {
    java::Block entries;
    java::Block exits;
    for (const auto& [name, object] : objects()) {
      entries.push_back(java::declare(java::RuntimeClass{"Object"}, markOf(name), kEnter(object)));
      exits.emplace_back(kExit(java::variable(markOf(name))));
    }
    if (entries.empty()) return body;
    entries.push_back(java::tryFinally(std::move(body), std::move(exits)));
    return entries;
  }

  /// An object's word, without the checks that its mark has made already.
  [[nodiscard]] Expr usingMark(const std::string& name, const Expr& word) const {
    const auto* check = std::get_if<java::node::RuntimeCall>(&word.kind());
    if (!isMarked() || check == nullptr || word.operands().size() != 2) return word;
    const Expr& wrapper = word.operands()[0];
    const bool isMarkedOne = wrapper.operands().empty();
    if (!isMarkedOne || (check->step != &step::address && check->step != &step::addressOrNull))
      return word;
    const Step& marked = check->step == &step::address ? kMarkedAddress : kMarkedAddressOrNull;
    return marked(java::variable(markOf(name)), wrapper, word.operands()[1]);
  }

  [[nodiscard]] std::size_t count() const { return call_.arguments.size(); }
  [[nodiscard]] const ArgumentMapping& mapping(std::size_t i) const {
    return overload_.arguments[i];
  }
  [[nodiscard]] std::string wordLocal(std::size_t i) const { return call_.names[i] + "Word$"; }

  /// Whether the result needs an owner before a callback's deferred exception may be thrown.
  [[nodiscard]] bool makesResult() const {
    const bool mayOwn = (!call_.result.scalar && !narrowTypeOf(callable_.result)) ||
                        callable_.contract.returns == config::Returns::Owned;
    return call_.slot && !overload_.result.type.isVoid() && mayOwn &&
           call_.result.dependence != Dependence::View;
  }

  /// Whether the result may be the object of a wrapper of this type, and so should be that wrapper.
  [[nodiscard]] bool mayReturn(const java::Type& type) const {
    return call_.result.isObjectView && type == overload_.result.type && !callable_.inJava;
  }
  [[nodiscard]] bool mayReturnThis() const {
    return call_.hasReceiver() && mayReturn(call_.owner.type);
  }
  [[nodiscard]] bool mayReturnArgument(std::size_t i) const {
    return call_.arguments[i].lends == Argument::Lends::Object && mayReturn(mapping(i).type);
  }

  Expr inLocal(const std::string& name, const Expr& word) {
    block_.push_back(java::declare(java::Primitive::Long, name, word));
    return java::variable(name);
  }

  /// Adds the statements that come before the call. Returns the expression for the result's word.
  Expr prepareCall() {
    // Nothing may be given away until every argument has passed its checks, so those come first.
    const bool checksFirst = commits(overload_) || !stores_.beforeCall().empty();
    std::vector<Expr> words;
    Expr::Fillings fillings;
    if (call_.hasReceiver()) {
      Expr self = callable_.receiverWord
                      ? *callable_.receiverWord
                      : usingMark("this", addressOfThis(*call_.owner.record, call_.context));
      if (checksFirst || mayReturnThis() || keepAlive_.pinsReceiver())
        self = inLocal(kSelfLocal, self);
      words.push_back(overload_.isOverridable ? kReceiver(java::kThis, self) : self);
      fillings.emplace_back(java::kSelf, self);
    }
    for (std::size_t i = 0; i < count(); ++i) {
      Expr word = (call_.hasNullDefault(i) ? *call_.arguments[i].nullableWord : mapping(i).word)
                      .on(call_.names[i]);
      if (mapping(i).isObject) word = usingMark(call_.names[i], word);
      words.push_back(checksFirst || mayReturnArgument(i) ? inLocal(wordLocal(i), word) : word);
      fillings.emplace_back(java::argument(i), words.back());
    }
    std::optional<Expr> rest;
    if (call_.isVariadic()) rest = variableArgumentsWord(call_, overload_);
    if (rest && checksFirst) rest = inLocal("rest$", *rest);
    for (std::size_t i = 0; i < count(); ++i) {
      if (mapping(i).commit) block_.emplace_back(mapping(i).commit->on(call_.names[i]));
    }
    binding::append(block_, stores_.beforeCall());
    if (!call_.slot) return callable_.inJava->with(fillings);
    if (call_.keepsTemporaries) words.push_back(kTemporaries());
    if (rest) words.push_back(*rest);
    if (callable_.extraWord) words.push_back(*callable_.extraWord);
    if (words.size() > cpp::kMostWords) words = {step::block.apply(words)};
    return downcall(std::move(words));
  }

  [[nodiscard]] Expr downcall(std::vector<Expr> words) const {
    const bool isInPlace = std::ranges::any_of(overload_.arguments, &ArgumentMapping::isInPlace);
    const std::size_t first = call_.hasReceiver() ? 1 : 0;
    for (std::size_t i = 0; isInPlace && i < words.size(); ++i) {
      const bool isArray = i >= first && i < first + count() && mapping(i - first).isInPlace;
      if (!isArray) words[i] = kWordInPlace(words[i]);
    }
    words.insert(words.begin(), *call_.slot);
    if (isInPlace) return kCallInPlace.apply(std::move(words));
    return (makesResult() && !callable_.isCritical ? step::make : step::call)
        .apply(std::move(words));
  }

  void convertResult(Expr word) {
    const ResultMapping& result = overload_.result;
    if (!result.isCopy || !callable_.after.empty() || result.value.count(java::kValue) > 1 ||
        ownsResult(callable_.contract)) {
      word = inLocal("r$", word);
    }
    binding::append(block_, callable_.after);
    Expr value = guardedResult(call_, overload_, keepAlive_.result(word));
    value = boundedResult(call_, overload_, value);
    value = closableResult(call_, overload_, value, word);
    if (result.finish) value = result.finish->with(java::kValue, value);
    if (call_.isConstructor()) {
      block_.emplace_back(value);
    } else {
      block_.push_back(java::declare(result.type, kResultLocal, orSameWrapper(word, value)));
    }
    freeing_ = freeingCopiedResult(call_, overload_, word);
  }

  /// `a.put(b)` gives back `a` itself, and not a view of it.
  [[nodiscard]] Expr orSameWrapper(const Expr& word, Expr value) const {
    const auto is = [&](const std::string& local) {
      return java::binary(word, Operator::Equal, java::variable(local));
    };
    for (std::size_t i = count(); i-- > 0;) {
      if (!mayReturnArgument(i)) continue;
      const Expr isNotNull = java::binary(word, Operator::NotEqual, java::number(0));
      value = java::conditional(java::binary(is(wordLocal(i)), Operator::And, isNotNull),
                                java::variable(call_.names[i]), value);
    }
    return mayReturnThis() ? java::conditional(is(kSelfLocal), java::kThis, value) : value;
  }

  void addReturn(bool followsResult) {
    if (overload_.result.type.isVoid()) {
      if (callable_.returnsThis) block_.push_back(java::returning(java::kThis));
    } else if (!call_.isConstructor() && followsResult) {
      block_.back() = java::returning(block_.back().value);  // It needs no local.
    } else if (!call_.isConstructor()) {
      block_.push_back(java::returning(java::variable(kResultLocal)));
    }
  }

  const Call& call_;
  const Callable& callable_;
  const Overload& overload_;
  KeepAlive keepAlive_;
  Stores stores_;
  java::Block block_;
  java::Block freeing_;
};

/// The overload that gives C++ Java's own arrays in place of copies, if it has any that it can.
std::optional<Overload> inPlace(const Call& call, Overload overload) {
  // Leave room for the receiver's word, and an extra one.
  if (!call.slot || call.isVariadic() || call.arguments.size() + 2 > cpp::kMostWords ||
      commits(overload) || KeepAlive(call, overload).needsLastingScratch() ||
      Stores(call, overload).keepsCopies()) {
    return std::nullopt;
  }
  // Its words would go into locals first, and an array that is in place has none.
  if (!Stores(call, overload).beforeCall().empty()) return std::nullopt;
  // A rule vouches that C++ keeps no address, but Java reads the result after the call.
  const bool isVouchedFor = call.callable.isCritical && !call.callable.result.isIndirect() &&
                            call.result.dependence == Dependence::None;
  bool hasAny = false;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    ArgumentMapping& mapping = overload.arguments[i];
    // An address in Java's heap must not outlast the call.
    if (!mapping.inPlace || !(call.callable.parameters[i].isProvenTransient || isVouchedFor))
      continue;
    mapping = {.type = mapping.type, .word = *mapping.inPlace, .isInPlace = true};
    hasAny = true;
  }
  return hasAny ? std::optional(std::move(overload)) : std::nullopt;
}

}  // namespace

java::Block bodyOf(const Call& call, const Overload& overload) {
  const std::optional<Overload> direct = inPlace(call, overload);
  if (!direct) return BodyPlanner(call, overload).plan();
  if (call.callable.isCritical) return BodyPlanner(call, *direct).plan();
  // Whether the call is critical is up to each platform's optimiser, so the Java asks the table.
  return {java::branch(step::isCritical(*call.slot), BodyPlanner(call, *direct).plan(),
                       BodyPlanner(call, overload).plan())};
}

}  // namespace sunda::types
