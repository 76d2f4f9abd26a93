#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/calls.hpp"
#include "plan/planner.hpp"
#include "types/family.hpp"
#include "types/object.hpp"

namespace sunda::plan {
namespace {

using binding::fill;
using types::Argument;
using Link = types::Result::Link;

bool mentionsTwice(const std::string& pattern, const std::string& key) {
  return pattern.find(key) != pattern.rfind(key);
}

/// Writes one Java method: check and convert the arguments, call, link what must stay alive, convert the result.
class BodyWriter {
 public:
  BodyWriter(const Call& call, const Variant& variant, types::Context& context)
      : call_(call), callable_(call.callable), variant_(variant), context_(context) {
    for (std::size_t i = 0; i < count(); ++i) {
      const bool hasTemporary = call.arguments[i].makesTemporary || form(i).isCopied;
      resultNeedsTemporaries_ |= hasTemporary && call.isSource(i) && !variant.result.isCopy;
      if (hasTemporary && call.isStored(i)) storedTemporary_ = i;
      outputNeedsTemporaries_ |=
          pointsIntoMemory(i) && std::ranges::any_of(variant.arguments, &types::ArgumentForm::isCopied);
      usesScratch_ |= form(i).usesScratch;
    }
  }

  std::vector<std::string> write() {
    const std::string word = makeCall();
    const std::string value = finish(word);
    for (std::size_t i = 0; i < count(); ++i) {
      if (form(i).isObject) lines_.push_back(fence(call_.names[i]));
    }
    if (call_.hasReceiver()) lines_.push_back(fence("this"));
    if (makesResult()) lines_.emplace_back("LIB$.finish();");
    if (!value.empty()) addReturn(value);

    if (usesScratch_ || isLasting()) {
      for (std::string& line : lines_) line.insert(0, "  ");
      lines_.insert(lines_.begin(), fmt::format("try (`Scratch` scratch$ = `Scratch`.{}) {{",
                                                isLasting() ? "lasting(LIB$)" : "open()"));
      lines_.emplace_back("}");
    }
    if (call_.isConstructor()) lines_.insert(lines_.begin(), "super((`Pointer`) null);");
    return std::move(lines_);
  }

 private:
  [[nodiscard]] std::size_t count() const { return call_.arguments.size(); }
  [[nodiscard]] const types::ArgumentForm& form(std::size_t i) const { return variant_.arguments[i]; }
  [[nodiscard]] bool isLasting() const {
    return call_.keepsTemporaries || resultNeedsTemporaries_ || outputNeedsTemporaries_ || storedTemporary_;
  }
  [[nodiscard]] std::string receiver() const {
    return callable_.kind == binding::Method::Kind::Static ? "null" : "this";
  }
  /// Whether the result needs an owner before a callback's deferred exception may be thrown.
  [[nodiscard]] bool makesResult() const {
    const bool mayOwn = call_.result.carrier.empty() || callable_.lifetimes.returns == config::Returns::Owned;
    return call_.slot && variant_.result.type != "void" && mayOwn && call_.result.link != Link::View;
  }
  static std::string fence(const std::string& name) { return "`Reference`.reachabilityFence(" + name + ");"; }

  /// With nothing between them, `int result$ = x; return result$;` is `return x;`.
  void addReturn(const std::string& value) {
    const std::string declaration = variant_.result.type + " " + value + " = ";
    if (!lines_.empty() && lines_.back().starts_with(declaration)) {
      lines_.back().replace(0, declaration.size(), "return ");
    } else {
      lines_.push_back("return " + value + ";");
    }
  }

  static std::string named(const std::string& pattern, const std::string& name) {
    return fill(pattern, {{"0", name}, {"name", "\"" + name + "\""}});
  }

  std::string inLocal(const std::string& name, const std::string& word) {
    lines_.push_back(fmt::format("long {}$ = {};", name, word));
    return name + "$";
  }

  /// Whether the result may be this very wrapper's object, and so should be that wrapper.
  [[nodiscard]] bool mayReturn(const std::string& type) const {
    return call_.result.isObjectView && type == variant_.result.type && callable_.inJava.empty();
  }
  [[nodiscard]] bool mayReturnThis() const { return call_.hasReceiver() && mayReturn(call_.owner.marker()); }
  [[nodiscard]] bool mayReturnArgument(std::size_t i) const {
    return call_.arguments[i].lends == Argument::Lends::Object && mayReturn(form(i).type);
  }

  [[nodiscard]] bool pinsReceiver() const {
    return call_.hasReceiver() && call_.owner.record != nullptr && !variant_.result.isCopy &&
           (call_.result.link == Link::View || call_.result.link == Link::Borrower) &&
           context_.traits(*call_.owner.record).isHandle;
  }

  std::string receiverWord() {
    if (!callable_.receiverWord.empty()) return callable_.receiverWord;
    return named(types::objectWord(*call_.owner.record, false, context_), "this");
  }

  /// Returns the Java expression for the result's word.
  std::string makeCall() {
    // Nothing may be given away, or registered, until every argument has passed its checks.
    const bool commits = std::ranges::any_of(variant_.arguments, [](const auto& form) { return !form.commit.empty(); });
    std::vector<std::string> words;
    binding::Substitutions values;
    if (call_.hasReceiver()) {
      const std::string self =
          commits || mayReturnThis() || pinsReceiver() ? inLocal("self", receiverWord()) : receiverWord();
      words.push_back(variant_.isOverridable ? "`Peers`.receiver(this, " + self + ")" : self);
      values.emplace_back("self", self);
    }
    for (std::size_t i = 0; i < count(); ++i) {
      const std::string& pattern = call_.hasNullDefault(i) ? call_.arguments[i].nullableWord : form(i).word;
      const std::string word = named(pattern, call_.names[i]);
      words.push_back(commits || mayReturnArgument(i) ? inLocal(call_.names[i] + "Word", word) : word);
      values.emplace_back(std::to_string(i), words.back());
    }
    for (std::size_t i = 0; i < count(); ++i) {
      if (!form(i).commit.empty()) lines_.push_back(named(form(i).commit, call_.names[i]));
    }
    addArgumentStores(/*isBeforeCall=*/true);
    if (!call_.slot) return fill(callable_.inJava, values);
    if (call_.keepsTemporaries) words.emplace_back("scratch$.temporaries()");
    if (!callable_.extraWord.empty()) words.push_back(callable_.extraWord);
    usesScratch_ |= callable_.usesScratch || words.size() > kMostWords;
    if (words.size() > kMostWords) words = {"scratch$.words(" + binding::join(words) + ")"};
    if (!makesResult()) return binding::callOf(*call_.slot, words);
    words.insert(words.begin(), binding::indexOf(*call_.slot));
    return "LIB$.make(" + binding::join(words) + ")";
  }

  /// Adds the statements between the call and the fences. Returns what the method returns, if anything.
  std::string finish(std::string word) {
    const types::ResultForm& result = variant_.result;
    if (result.type == "void") {
      lines_.push_back(word + ";");
      lines_.insert(lines_.end(), callable_.after.begin(), callable_.after.end());
      addStores();
      return callable_.returnsThis ? "this" : "";
    }
    const std::string same = sameWrapper();
    if (!result.isCopy || !callable_.after.empty() || mentionsTwice(result.value, "$0")) word = inLocal("r", word);
    lines_.insert(lines_.end(), callable_.after.begin(), callable_.after.end());
    std::string value = linked(word);
    if (!result.finish.empty()) value = fill(result.finish, value);
    lines_.push_back(call_.isConstructor() ? value + ";" : fmt::format("{} result$ = {}{};", result.type, same, value));
    addStores();
    return call_.isConstructor() ? "" : "result$";
  }

  [[nodiscard]] std::string sameWrapper() const {
    std::string choices = mayReturnThis() ? "r$ == self$ ? this : " : "";
    for (std::size_t i = 0; i < count(); ++i) {
      if (mayReturnArgument(i)) choices += fmt::format("r$ == {0}Word$ && r$ != 0 ? {0} : ", call_.names[i]);
    }
    return choices;
  }

  std::string receiverAsSource(const std::string& word) {
    if (!pinsReceiver()) return "this";
    const api::Record& record = *call_.owner.record;
    const auto copy = context_.thunk(
        call_.owner.path(), 1,
        {fmt::format("return sunda::from(sunda::copyOf(sunda::to<const {}*>(a0)));", record.type.cpp)}, {});
    return fmt::format("LIB$.pin(this, self$, {}, {}, {})", word, binding::indexOf(context_.slot({copy})),
                       binding::indexOf(types::ownership(record, context_)));
  }

  /// The result, tied to what it may point into. Only a source that it surely needs makes it throw once closed.
  std::string linked(const std::string& word) {
    const Link link = variant_.result.isCopy ? Link::None : call_.result.link;
    std::vector<std::string> sure;
    std::vector<std::string> possible;
    for (std::size_t i = 0; link != Link::None && i < count(); ++i) {
      if (!call_.isSource(i) || !form(i).isObject || call_.arguments[i].makesTemporary) continue;
      (callable_.parameters[i].isLifetimeBound ? sure : possible).push_back(call_.names[i]);
    }
    if (link != Link::None && call_.hasReceiver()) {
      std::vector<std::string>& sources = sure.empty() || callable_.lifetimes.isResultBound ? sure : possible;
      sources.insert(sources.begin(), receiverAsSource(word));
    } else if (sure.empty() && (possible.size() == 1 || (link == Link::View && !possible.empty()))) {
      sure.push_back(possible.front());
      possible.erase(possible.begin());
    }

    std::string source = "null";
    if (link == Link::View && !sure.empty()) {
      source = sure.front();
      sure.erase(sure.begin());
    }
    std::string value = fill(variant_.result.value, {{"0", word}, {"source", source}});
    const auto wrap = [&](const char* method, const std::string& other) {
      value = fmt::format("`Lifetimes`.{}({}, {})", method, value, other);
    };
    for (const std::string& other : sure) wrap(link == Link::Keeper ? "keep" : "borrow", other);
    for (const std::string& other : possible) wrap(link == Link::View ? "viewOrKeep" : "keep", other);
    for (std::size_t i = 0; (link == Link::Borrower || link == Link::Keeper) && i < count(); ++i) {
      // What a by-value borrower points into, the result may too.
      const api::Type& type = callable_.parameters[i].type;
      const bool borrows = type.is(api::Type::Kind::Record) && types::linkOf(*type.record, context_) != Link::None;
      if (borrows && form(i).isObject && !call_.isSource(i)) wrap("inherit", call_.names[i]);
    }
    if (resultNeedsTemporaries_) wrap("keep", "scratch$.release()");
    return value;
  }

  /// What keeps the argument alive once C++ has stored its address.
  [[nodiscard]] std::string keeperOf(std::size_t i) const {
    const api::Parameter& parameter = callable_.parameters[i];
    if (parameter.isHeldGlobally) return "null";
    if (parameter.holder && *parameter.holder < count() && form(*parameter.holder).isObject)
      return call_.names[*parameter.holder];
    // With no receiver, it is the new object that has the address, if there is one.
    const bool makesKeeper = receiver() == "null" && call_.isStored(i) && !variant_.result.isCopy &&
                             variant_.result.finish.empty() && callable_.result.is(api::Type::Kind::Record);
    return makesKeeper ? "result$" : receiver();
  }

  /// A call may store an address and then throw, so the keeper is told first if it can be.
  [[nodiscard]] bool storesFirst(std::size_t i) const {
    return !call_.isConstructor() && !callable_.lifetimes.replacesStored && keeperOf(i) != "result$";
  }

  void addStore(std::size_t i, const std::string& kept) {
    if (!callable_.lifetimes.replacesStored) {
      lines_.push_back(fmt::format("`Lifetimes`.store(LIB$, {}, {});", keeperOf(i), kept));
      return;
    }
    // The place that is overwritten: this setter, and for an array the element.
    std::string place =
        "0x" + digestOf(call_.owner.path() + callable_.expressions.front() + callable_.parameters[i].type.cpp) + "L";
    for (std::size_t index = 0; index < callable_.lifetimes.placeIndices; ++index) {
      place = fmt::format("`Lifetimes`.place({}, {})", place, call_.names[index]);
    }
    lines_.push_back(fmt::format("`Lifetimes`.replace(LIB$, {}, {}, {});", keeperOf(i), place, kept));
  }

  void addArgumentStores(bool isBeforeCall) {
    for (std::size_t i = 0; i < count(); ++i) {
      if (!form(i).isObject || call_.arguments[i].makesTemporary || storesFirst(i) != isBeforeCall) continue;
      if (call_.isStored(i) && call_.arguments[i].lends != Argument::Lends::Nothing) {
        addStore(i, call_.names[i]);
      } else if (std::ranges::count(callable_.lifetimes.storedIfJava, i) > 0) {
        addStore(i, "`Peers`.ifJava(" + call_.names[i] + ")");
      }
    }
  }

  void addStores() {
    if (storedTemporary_) addStore(*storedTemporary_, "scratch$.release()");
    addArgumentStores(/*isBeforeCall=*/false);
    for (std::size_t i = 0; i < count(); ++i) {
      if (!form(i).isObject) continue;
      const std::string& name = call_.names[i];
      if (call_.arguments[i].takesObject) {
        lines_.push_back(fmt::format("`Lifetimes`.adopt(LIB$, {}, {});", receiver(), name));
      } else if (std::ranges::count(callable_.lifetimes.copied, i) > 0 && receiver() == "this" &&
                 !call_.arguments[i].makesTemporary) {
        lines_.push_back(fmt::format("`Lifetimes`.inheritKept(this, {});", name));
      }
      if (call_.arguments[i].givesObject && form(i).usesScratch) linkOutParameter(name, Argument::Lends::Object);
      if (pointsIntoMemory(i)) linkOutParameter(name, Argument::Lends::Memory);
    }
  }

  /// Whether C++ may point this out-parameter into a string or array of the same call, as `strtol` does.
  [[nodiscard]] bool pointsIntoMemory(std::size_t i) const {
    const api::Type& type = callable_.parameters[i].type;
    const bool isOut = type.isIndirect() && type.target().is(api::Type::Kind::Pointer) &&
                       types::recordBehind(type.target()) == nullptr && form(i).isObject && form(i).usesScratch;
    return isOut && std::ranges::count(call_.arguments, Argument::Lends::Memory, &Argument::lends) > 0;
  }

  /// What comes back through a parameter may point at the others.
  void linkOutParameter(const std::string& name, Argument::Lends lent) {
    const auto keep = [&](const std::string& source) {
      lines_.push_back(fmt::format("`Lifetimes`.keep({}, {});", name, source));
    };
    lines_.emplace_back("scratch$.writeBack();");
    if (call_.hasReceiver()) keep("this");
    for (std::size_t i = 0; i < count(); ++i) {
      if (call_.arguments[i].lends == lent && form(i).isObject) keep(call_.names[i]);
    }
    if (lent == Argument::Lends::Memory && outputNeedsTemporaries_) keep("scratch$.release()");
  }

  const Call& call_;
  const types::Callable& callable_;
  const Variant& variant_;
  types::Context& context_;
  std::vector<std::string> lines_;
  bool usesScratch_ = false;
  bool resultNeedsTemporaries_ = false;
  bool outputNeedsTemporaries_ = false;
  std::optional<std::size_t> storedTemporary_;
};

}  // namespace

std::vector<std::string> bodyOf(const Call& call, const Variant& variant, types::Context& context) {
  return BodyWriter(call, variant, context).write();
}

}  // namespace sunda::plan
