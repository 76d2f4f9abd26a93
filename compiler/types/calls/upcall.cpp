// For `virtual int Clerk::weigh(const Sack& sack)`, the two halves are:
//
//     C++    return sunda::to<int>(sundaPeer.call(0, true, nullptr, sunda::addressOf(p0)));
//
//     Java   Sack p0 = Results.view(..., frame$.word(0), 0, frame$.lifetime());
//            int r$ = self$.weigh(p0);
//            return r$;

#include "types/calls/upcall.hpp"

#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/c_struct.hpp"
#include "types/calls/callable.hpp"
#include "types/calls/views.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using cpp::Code;
using cpp::code;
using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

constexpr Step kArgumentWord{java::Builtin::Frame, "word"};
/// A source that dies when the upcall returns, unless it is given an address that Java owns.
constexpr Step kLifetime{java::Builtin::Frame, "lifetime"};
/// The same, unless Java retains the argument.
constexpr Step kLoan{java::Builtin::Frame, "loan"};
/// These keep a result alive for C++, which only has its address.
constexpr Step kKeepResult{java::Builtin::Frame, "keep"};
constexpr Step kKeepObject{java::Builtin::Frame, "keepObject"};
/// Returns an equal text that is kept already, if there is one.
constexpr Step kKeepText{java::Builtin::Frame, "keepText"};
/// The address of the caller's sunda::Returned.
constexpr Step kResultHolder{java::Builtin::Frame, "result"};
constexpr Step kReturnStruct{java::Builtin::Frame, "returnStruct"};

constexpr Step kFitting{step::kWords, "fitting"};
constexpr Step kUnsigned{step::kWords, "unsigned"};

/// A value's letter in a C signature, as in a JVM descriptor. Empty if C++ must convert it.
std::string letterOf(std::optional<java::Primitive> scalar) {
  constexpr std::string_view kLetters = "VZBSCIJFD";  // In the order of java::Primitive.
  return scalar ? std::string(1, kLetters.at(static_cast<std::size_t>(*scalar))) : "";
}

bool isCString(const api::Type& type) {
  return type.is(Kind::Pointer) && type.target().is(api::Primitive::Char) && type.target().isConst;
}

Code giving(const std::string& value, const std::string& type) {
  return code("[]() -> sunda::Id<{}> {{ return {}; }}", type, value);
}

class UpcallPlanner {
 public:
  UpcallPlanner(const api::Function& function, const config::Rule& rule, const java::Type& owner,
                Caller caller, const Context& context, std::vector<java::Type>& requests,
                const UpcallConversions* given)
      : function_(function),
        rule_(rule),
        group_(groupOf(owner)),
        caller_(caller),
        context_(context),
        requests_(requests),
        given_(given) {}

  UpcallPlan plan() && {
    for (const api::Parameter& parameter : function_.parameters) addParameter(parameter);
    const Expr call(java::node::OverrideCall{}, arguments_);
    std::string resultLetters = "V";
    if (function_.result.is(Kind::Void)) {
      addCall(call);
      body().push_back(java::returning(java::number(0)));
      plan_.cpp = {.effects = {upcall("nullptr")}};
    } else {
      resultLetters = addResult(call);
    }
    if (!resultLetters.empty() && std::ranges::count(letters_, "") == 0) {
      plan_.cSignature = resultLetters + ":" + binding::join(letters_, "");
    }
    return std::move(plan_);
  }

 private:
  java::Block& body() { return plan_.java.body; }

  void addParameter(const api::Parameter& parameter) {
    const api::Type& type = parameter.type;
    const std::size_t index = arguments_.size();
    const Result conversion =
        given_ != nullptr
            ? given_->parameters[index]
            : resultFor(type, {.name = parameter.name, .isUpcall = true}, context_).orThrow();
    noteRequests(conversion, requests_);
    const ResultMapping& mapping = conversion.mappings.front();
    Expr word = kArgumentWord(java::number(static_cast<std::int64_t>(index)));
    const std::string structLetters = structIn(type);
    const bool isConvertedLater = needsThunkInC(type, conversion);
    if (!structLetters.empty() || isConvertedLater) {
      // The stub has the struct only for this call, so Java gets a copy.
      const Code object =
          cpp::ref(isConvertedLater ? cpp::spelling(type.target()) : type.cpp, cpp::word(0));
      const cpp::Thunk copy(group_, 1, conversion.cpp.with(cpp::kValue, object),
                            conversion.headers);
      const std::string local = fmt::format("copy{}", index);
      body().push_back(
          java::declare(java::Primitive::Long, local, step::call(binding::Slot(copy), word)));
      word = java::variable(local);
    }
    if (narrowTypeInC(type) && type.isUnsigned)
      word = kUnsigned(word, java::number(static_cast<std::int64_t>(type.size)));
    Expr value = mapping.value.with({{java::kValue, word}, {java::kSource, sourceOf(type, word)}});
    if (isViewByValue(type, conversion)) value = step::borrow(value, kLifetime());
    if (mapping.finish) value = mapping.finish->with(java::kValue, value);
    const std::string name = fmt::format("p{}", index);
    body().push_back(java::declare(mapping.type, name, value));
    plan_.java.method.parameters.push_back(mapping.type);
    arguments_.push_back(java::variable(name));
    if (conversion.writeBack) {
      writeBacks_.emplace_back(
          conversion.writeBack->with({{java::kValue, arguments_.back()}, {java::kWord, word}}));
    }
    words_.push_back(conversion.cpp.with(cpp::kValue, cpp::forwarded(index)));
    binding::append(plan_.headers, conversion.headers);
    const auto scalar = isConvertedLater || crossesAsAddress(type, conversion)
                            ? java::Primitive::Long
                            : scalarOf(type, conversion.scalar);
    letters_.push_back(structLetters.empty() ? letterOf(scalar) : structLetters);
  }

  /// The caller may free whatever it lends once the callback returns. What a const or rvalue
  /// reference leads to may even be a temporary, which nobody can vouch for.
  [[nodiscard]] Expr sourceOf(const api::Type& type, const Expr& word) const {
    const bool mayBeJavas = type.isIndirect() && isLendable(recordBehind(type), context_);
    if (type.isReference() && isPassedAsValue(type))
      return mayBeJavas ? kLifetime(word) : kLifetime();
    return mayBeJavas ? kLoan(word) : kLoan();
  }

  /// Whether Java gets its own copy of a span or the like, which still points at the caller's data.
  [[nodiscard]] bool isViewByValue(const api::Type& type, const Result& conversion) const {
    if (!type.is(Kind::Record) || conversion.dependence != Dependence::Borrower) return false;
    const Traits& traits = context_.traits(*type.record);
    return type.record->isView || traits.family == config::Family::Span ||
           traits.borrows.value_or(false);
  }

  /// Whether a reference's word is just the address that C would pass.
  [[nodiscard]] bool crossesAsAddress(const api::Type& type, const Result& conversion) const {
    if (!type.isReference() || conversion.dependence != Dependence::View ||
        type.target().isIndirect())
      return false;
    return recordBehind(type) == nullptr || hasJavaClass(*recordBehind(type), context_);
  }

  /// Whether a C function pointer has the address of something, such as a string, that C++ must
  /// convert. Only a hand-written class, which has no other way, gets a thunk for that.
  [[nodiscard]] bool needsThunkInC(const api::Type& type, const Result& conversion) const {
    return given_ != nullptr && caller_ == Caller::FunctionPointer && type.isReference() &&
           !conversion.scalar && !conversion.writeBack && !crossesAsAddress(type, conversion);
  }

  [[nodiscard]] std::optional<java::Primitive> narrowTypeInC(const api::Type& type) const {
    return caller_ == Caller::FunctionPointer ? narrowTypeOf(type) : std::nullopt;
  }

  /// A C signature has such an integer's own size, though memory does not hold it as Java's.
  [[nodiscard]] std::optional<java::Primitive> scalarOf(
      const api::Type& type, std::optional<java::Primitive> inMemory) const {
    return narrowTypeInC(type) ? narrowTypeInC(type) : inMemory;
  }

  /// The letters of a struct that a C function pointer takes or returns by value. Otherwise empty.
  [[nodiscard]] std::string structIn(const api::Type& type) const {
    const bool isPlain = caller_ == Caller::FunctionPointer && type.is(Kind::Record) &&
                         familyOf(*type.record, context_) == nullptr;
    return isPlain ? structSignature(type) : "";
  }

  [[nodiscard]] Code upcall(const Code& holder, const Code& onError = {}) const {
    std::vector<Code> arguments{cpp::kMethodIndex, !function_.isNoexcept, holder};
    binding::append(arguments, words_);
    if (onError.empty()) return cpp::call(code("{}.call", cpp::kPeer), arguments);
    arguments.insert(arguments.begin(), onError);
    return cpp::call(code("{}.callOr", cpp::kPeer), arguments);
  }

  void addCall(java::Statement call) {
    body().push_back(std::move(call));
    binding::append(body(), writeBacks_);
  }

  /// Returns the result's letters in a C signature, if it has any.
  std::string addResult(const Expr& call) {
    const api::Type& type = function_.result;
    const Use use{.name = function_.name,
                  .isTaken = rule_.returns == config::Returns::Owned,
                  .isUpcall = true};
    const Argument conversion =
        given_ != nullptr ? given_->result : argumentFor(type, use, context_).orThrow();
    noteRequests(conversion, requests_);
    const ArgumentMapping& mapping =
        conversion.leading ? *conversion.leading : conversion.mappings.front();
    Expr word = mapping.word.with(onResult_);
    plan_.java.result = mapping.type;
    addCall(java::declare(mapping.type, "r$", call));
    binding::append(plan_.headers, conversion.headers);
    if (std::string letters = structIn(type); !letters.empty()) {
      binding::append(
          body(), {kReturnStruct(word), step::fence(result_), java::returning(java::number(0))});
      return letters;
    }
    if (isCString(type) && mapping.type == java::kBytePointer) {
      word = mapping.word.with(java::kValue, kKeepText(result_)).with(onResult_);
    } else if (conversion.lends != Argument::Lends::Nothing && !conversion.takesObject) {
      const bool isObject = conversion.lends == Argument::Lends::Object && type.is(Kind::Pointer);
      body().emplace_back((isObject ? kKeepObject : kKeepResult)(result_));
    }
    const auto scalar = scalarOf(type, conversion.scalar);
    if (!scalar || word.usesScratch() || mapping.commit) {
      returnThroughHolder(conversion, mapping, word);
      return "";
    }
    if (narrowTypeInC(type)) {
      word = kFitting(word, java::number(static_cast<std::int64_t>(type.size)),
                      java::boolean(type.isUnsigned));
    }
    body().push_back(java::returning(word));
    const Code onError = rule_.onError ? onErrorWord(*rule_.onError, type) : Code();
    plan_.cpp = {.result = conversion.cpp.with(cpp::kValue, upcall("nullptr", onError))};
    return letterOf(scalar);
  }

  /// C++ must take the value while Java still holds it. So Java calls a thunk, which converts the
  /// word and puts the value in a sunda::Returned on the caller's stack.
  void returnThroughHolder(const Argument& conversion, const ArgumentMapping& mapping,
                           const Expr& word) {
    const api::Type& type = function_.result;
    const std::string& held = (conversion.makesTemporary ? type.target() : type).cpp;
    const std::string holder = "sunda::Returned<" + held + ">";
    cpp::Thunk::Definition sink{.group = group_, .words = 2, .headers = plan_.headers};
    for (const Code& value : {conversion.cpp, conversion.cppMoving}) {
      if (value.empty()) continue;
      const Code set =
          code("{}.set({})", cpp::ref(holder, cpp::word(0)), value.with(cpp::kValue, cpp::word(1)));
      sink.bodies.push_back({.effects = {set}, .result = "0"});
    }

    java::Block handing{java::declare(java::Primitive::Long, "word$", word)};
    if (mapping.commit) handing.emplace_back(mapping.commit->with(onResult_));
    handing.emplace_back(step::call(binding::Slot(cpp::Thunk(std::move(sink))), kResultHolder(),
                                    java::variable("word$")));
    if (word.usesScratch()) handing = {java::withScratch(step::openScratch(), handing)};
    binding::append(body(), handing);
    if (mapping.isObject) body().emplace_back(step::fence(result_));
    body().push_back(java::returning(java::number(0)));

    plan_.cpp = {.effects = {code("{} result", holder), upcall("&result")},
                 .result = "result.take()"};
    if (rule_.onError) plan_.cpp.result = code("result.takeOr({})", giving(*rule_.onError, held));
    if (!conversion.makesTemporary) return;
    plan_.cpp.result = code("{}.replace({})", cpp::kKeptResult, plan_.cpp.result);
    plan_.keptType = holder;
  }

  const api::Function& function_;
  const config::Rule& rule_;
  std::string group_;
  Caller caller_;
  const Context& context_;
  std::vector<java::Type>& requests_;
  const UpcallConversions* given_;
  const Expr result_ = java::variable("r$");
  const Expr::Fillings onResult_{{java::kValue, result_}, {java::kName, java::text("the result")}};
  UpcallPlan plan_{.headers = {"peer.hpp"}};
  std::vector<Expr> arguments_;       ///< Of the Java method.
  std::vector<Code> words_;           ///< What C++ passes for them.
  std::vector<std::string> letters_;  ///< What a C signature has for them.
  java::Block writeBacks_;
};

}  // namespace

Converted<UpcallPlan> planUpcall(const api::Function& function, const config::Rule& rule,
                                 const java::Type& owner, Caller caller, const Context& context,
                                 std::vector<java::Type>& requests,
                                 const UpcallConversions* given) {
  return attempt([&] {
    return UpcallPlanner(function, rule, owner, caller, context, requests, given).plan();
  });
}

Code onErrorWord(const std::string& value, const api::Type& result) {
  return cpp::toWord(code("{}()", giving(value, result.cpp)));
}

}  // namespace sunda::types
