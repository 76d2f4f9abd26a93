// Plans the C++ half of a call: fills the callable's expression with the converted words.
//
// `void Pen::refill(Ink ink)` gets two bodies, and the judge keeps the first that compiles:
//
//     (sunda::ref<::Pen>(a0).refill)(sunda::passed<::Ink>(a1))
//     (sunda::ref<::Pen>(a0).refill)(sunda::moved<::Ink>(a1))

#include <algorithm>

#include "binding/words.hpp"
#include "types/calls/call.hpp"
#include "types/calls/variable_arguments.hpp"

namespace sunda::types {
namespace {

using cpp::Code;
using cpp::code;

/// The choices that one of a thunk's bodies makes.
struct Attempt {
  std::size_t expression = 0;
  std::vector<std::size_t> moving;  ///< The arguments that are moved, and not copied.
  bool reprintsDefaults = true;
};

/// The words are the receiver, the arguments, the list of temporaries, that for C's `...` and the
/// extra one, in order.
class ThunkPlanner {
 public:
  explicit ThunkPlanner(const Call& call)
      : call_(call),
        callable_(call.callable),
        firstArgument_(call.hasReceiver() ? 1 : 0),
        words_(firstArgument_ + call.arguments.size() + (call.keepsTemporaries ? 1 : 0) +
               (call.isVariadic() ? 1 : 0) + (callable_.extraWord ? 1 : 0)) {}

  [[nodiscard]] cpp::Thunk plan() const {
    cpp::Headers headers = call_.result.headers;
    if (callable_.isCritical) headers.emplace_back("critical.hpp");
    if (callable_.keepsErrno) headers.emplace_back("errno.hpp");
    if (call_.isVariadic()) headers.emplace_back("variadic.hpp");
    for (const Argument& argument : call_.arguments) binding::append(headers, argument.headers);
    binding::append(headers, callable_.headers);
    // The global class is spread over the shards by function name.
    const bool isGlobal = call_.owner.type == call_.context.names.global;
    return cpp::Thunk(
        {.group = isGlobal ? callable_.name : groupOf(call_.owner.type),
         .words = words_,
         .bodies = binding::mapped(attempts(), [&](const Attempt& each) { return body(each); }),
         .headers = std::move(headers),
         .trampoline = callable_.trampoline,
         .isDeclaredCritical = callable_.isCritical});
  }

 private:
  /// A class can declare a copy constructor that does not compile, and a default can be private.
  [[nodiscard]] std::vector<Attempt> attempts() const {
    std::vector<Attempt> attempts{{}};
    std::vector<std::size_t> movable;
    bool hasDefaults = false;
    for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
      if (!call_.arguments[i].cppMoving.empty()) movable.push_back(i);
      hasDefaults |= call_.hasNullDefault(i) && !callable_.parameters[i].defaultCpp.empty();
    }
    if (hasDefaults) attempts.push_back({.reprintsDefaults = false});
    const bool isWhole = call_.arguments.size() == callable_.parameters.size();
    for (std::size_t i = 1; isWhole && i < callable_.expressions.size(); ++i)
      attempts.push_back({.expression = i});
    for (const std::size_t index : movable) attempts.push_back({.moving = {index}});
    if (movable.size() > 1) attempts.push_back({.moving = movable});
    return attempts;
  }

  [[nodiscard]] Code argument(std::size_t index, const Attempt& attempt) const {
    const Argument& argument = call_.arguments[index];
    const api::Parameter& parameter = callable_.parameters[index];
    const cpp::Hole word = cpp::word(firstArgument_ + index);
    const bool isMoved = std::ranges::count(attempt.moving, index) > 0;
    Code value = (isMoved ? argument.cppMoving : argument.cpp).with(cpp::kValue, word);
    if (call_.keepsTemporaries && argument.makesTemporary) {
      const cpp::Hole list = cpp::word(firstArgument_ + call_.arguments.size());
      value = argument.keepsTemporary ? value.with(cpp::kTemporaries, list)
                                      : cpp::call("sunda::keep", {list, value});
    }
    if (call_.hasNullDefault(index)) {
      if (attempt.reprintsDefaults && !parameter.defaultCpp.empty()) {
        return code("({0} != 0 ? static_cast<{1}>({2}) : static_cast<{1}>({3}))", word,
                    parameter.type.cpp, value, parameter.defaultCpp);
      }
      return code("(sunda::needDefault({}, {}), {})", word, cpp::string(call_.names[index]), value);
    }
    // A temporary must look like the const lvalue that it stands for, or C++ would choose an
    // overload that takes an rvalue.
    return argument.makesTemporary ? code("static_cast<{}>({})", parameter.type.cpp, value) : value;
  }

  [[nodiscard]] Code receiver() const {
    if (!callable_.receiverCpp.empty())
      return callable_.receiverCpp.with(cpp::kValue, cpp::word(0));
    const std::string type = (callable_.isConst ? "const " : "") + call_.owner.record->type.cpp;
    if (const auto id = callable_.method.virtualId) {
      return code("sunda::Receiver<{}>({}, {}).get()", type, cpp::word(0), *id);
    }
    return cpp::ref(type, cpp::word(0));
  }

  [[nodiscard]] cpp::Body body(const Attempt& attempt) const {
    Code::Fillings fillings;
    std::vector<Code> arguments;
    for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
      arguments.push_back(argument(i, attempt));
      fillings.emplace_back(cpp::argument(i), arguments.back());
    }
    if (call_.isVariadic()) arguments.push_back(spreadVariableArguments());
    const Code all = cpp::list(arguments);
    fillings.emplace_back(cpp::kArguments, all);
    fillings.emplace_back(cpp::kMoreArguments, all.empty() ? all : code(", {}", all));
    if (call_.hasReceiver()) fillings.emplace_back(cpp::kSelf, receiver());
    if (callable_.extraWord) fillings.emplace_back(cpp::kExtra, cpp::word(words_ - 1));
    const Code expression = callable_.expressions[attempt.expression].with(fillings);
    cpp::Body body{.result = call_.result.cpp.with(cpp::kValue, expression)};
    if (call_.result.cpp.empty())
      body = {.effects = {code("static_cast<void>({})", expression)}, .result = "0"};
    if (std::ranges::any_of(call_.arguments, &Argument::needsProgress)) {
      // The mark must come before the temporaries end, and so in the call's own expression.
      body.effects.push_back(code("{}.returning({})", kProgress, body.result));
      body = {.effects = {code("sunda::Progress {}", kProgress)},
              .result = cpp::list(body.effects)};
    }
    if (call_.isVariadic()) {
      const cpp::Hole list = cpp::word(words_ - (callable_.extraWord ? 2 : 1));
      body.effects.insert(body.effects.begin(), variableArgumentsDeclaration(call_, list));
    }
    if (callable_.keepsErrno)
      body.effects.insert(body.effects.begin(), "sunda::KeptErrno sundaErrno");
    return body;
  }

  const Call& call_;
  const Callable& callable_;
  std::size_t firstArgument_;
  std::size_t words_;
};

}  // namespace

cpp::Thunk thunkOf(const Call& call) { return ThunkPlanner(call).plan(); }

}  // namespace sunda::types
