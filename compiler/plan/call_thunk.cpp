#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/calls.hpp"

namespace sunda::plan {
namespace {

using binding::fill;
using types::Argument;
using types::Callable;

/// Which way each argument is converted in one of a thunk's definitions.
struct Attempt {
  std::size_t expression = 0;
  std::vector<std::size_t> moving;
  bool reprintsDefaults = true;
};

class ThunkWriter {
 public:
  explicit ThunkWriter(const Call& call) : call_(call), callable_(call.callable) {
    words_ = (call.hasReceiver() ? 1 : 0) + call.arguments.size() + (call.keepsTemporaries ? 1 : 0) +
             (callable_.extraWord.empty() ? 0 : 1);
  }

  binding::SlotId write(types::Context& context) const {
    std::vector<std::string> bodies;
    for (const Attempt& attempt : attempts()) {
      bodies.push_back(callable_.isCritical
                           ? "return sunda::critical([&]() -> sunda::word {\n" + body(attempt) + "\n});"
                           : body(attempt));
    }
    std::vector<api::Snippet> snippets = call_.result.snippets;
    if (callable_.isCritical) snippets.push_back(types::include("critical.hpp"));
    for (const Argument& argument : call_.arguments)
      snippets.insert(snippets.end(), argument.snippets.begin(), argument.snippets.end());
    snippets.insert(snippets.end(), callable_.snippets.begin(), callable_.snippets.end());
    // The global class is spread over the shards by function name.
    const bool isGlobal = &call_.owner == context.binding().global;
    const binding::ThunkId thunk = context.thunk(isGlobal ? callable_.name : call_.owner.path(),
                                                 words_ > kMostWords ? 1 : words_, bodies, snippets);
    if (callable_.isCritical) context.binding().declaredCritical.insert(thunk);
    return context.slot({thunk});
  }

 private:
  [[nodiscard]] std::string word(std::size_t index) const {
    return words_ > kMostWords ? fmt::format("sunda::wordAt(a0, {})", index) : fmt::format("a{}", index);
  }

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
    for (std::size_t i = 1; isWhole && i < callable_.expressions.size(); ++i) attempts.push_back({.expression = i});
    for (const std::size_t index : movable) attempts.push_back({.moving = {index}});
    if (movable.size() > 1) attempts.push_back({.moving = movable});
    return attempts;
  }

  [[nodiscard]] std::string argument(std::size_t index, const Attempt& attempt) const {
    const Argument& argument = call_.arguments[index];
    const api::Parameter& parameter = callable_.parameters[index];
    const std::size_t first = call_.hasReceiver() ? 1 : 0;
    const std::string own = word(first + index);
    std::string cpp = fill(std::ranges::count(attempt.moving, index) > 0 ? argument.cppMoving : argument.cpp, own);
    if (call_.keepsTemporaries && argument.makesTemporary) {
      const std::string temporaries = word(first + call_.arguments.size());
      cpp = argument.keepsTemporary ? fill(cpp, {{"temporaries", temporaries}})
                                    : fmt::format("sunda::keep({}, {})", temporaries, cpp);
    }
    if (call_.hasNullDefault(index)) {
      if (attempt.reprintsDefaults && !parameter.defaultCpp.empty()) {
        return fmt::format("({0} != 0 ? static_cast<{1}>({2}) : static_cast<{1}>({3}))", own, parameter.type.cpp, cpp,
                           parameter.defaultCpp);
      }
      return fmt::format("(sunda::needDefault({}, {}), {})", own, binding::cppString(call_.names[index]), cpp);
    }
    // A temporary must look like the const lvalue that it stands for, or an rvalue overload would be chosen.
    return argument.makesTemporary ? fmt::format("static_cast<{}>({})", parameter.type.cpp, cpp) : cpp;
  }

  [[nodiscard]] std::string receiver() const {
    if (!callable_.receiverCpp.empty()) return fill(callable_.receiverCpp, word(0));
    const std::string type = (callable_.isConst ? "const " : "") + call_.owner.record->type.cpp;
    if (const auto family = callable_.method.virtualFamily) {
      return fmt::format("sunda::Receiver<{}>({}, {}).get()", type, word(0), *family);
    }
    return fmt::format("sunda::ref<{}>({})", type, word(0));
  }

  [[nodiscard]] std::string body(const Attempt& attempt) const {
    binding::Substitutions values;
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
      arguments.push_back(argument(i, attempt));
      values.emplace_back(std::to_string(i), arguments.back());
    }
    values.emplace_back("args", binding::join(arguments));
    values.emplace_back("moreargs", arguments.empty() ? "" : ", " + binding::join(arguments));
    if (call_.hasReceiver()) values.emplace_back("self", receiver());
    if (!callable_.extraWord.empty()) values.emplace_back("extra", word(words_ - 1));
    const std::string expression = fill(callable_.expressions[attempt.expression], values);
    if (call_.result.cpp.empty()) return "static_cast<void>(" + expression + ");\nreturn 0;";
    return "return " + fill(call_.result.cpp, expression) + ";";
  }

  const Call& call_;
  const Callable& callable_;
  std::size_t words_;
};

}  // namespace

binding::SlotId thunkOf(const Call& call, types::Context& context) { return ThunkWriter(call).write(context); }

}  // namespace sunda::plan
