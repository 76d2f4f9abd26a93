#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/call_links.hpp"
#include "plan/calls.hpp"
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
      : call_(call),
        callable_(call.callable),
        variant_(variant),
        context_(context),
        links_(call, variant, context),
        usesScratch_(std::ranges::any_of(variant.arguments, &types::ArgumentForm::usesScratch)) {}

  std::vector<std::string> write() {
    const std::string word = makeCall();
    const std::string value = finish(word);
    for (std::size_t i = 0; i < count(); ++i) {
      if (form(i).isObject) lines_.push_back(fence(call_.names[i]));
    }
    if (call_.hasReceiver()) lines_.push_back(fence("this"));
    if (makesResult()) lines_.emplace_back("LIB$.finish();");
    if (!value.empty()) addReturn(value);

    if (usesScratch_ || links_.isLasting()) {
      for (std::string& line : lines_) line.insert(0, "  ");
      lines_.insert(lines_.begin(), fmt::format("try (`Scratch` scratch$ = `Scratch`.{}) {{",
                                                links_.isLasting() ? "lasting(LIB$)" : "open()"));
      lines_.emplace_back("}");
    }
    if (call_.isConstructor()) lines_.insert(lines_.begin(), "super((`Pointer`) null);");
    return std::move(lines_);
  }

 private:
  [[nodiscard]] std::size_t count() const { return call_.arguments.size(); }
  [[nodiscard]] const types::ArgumentForm& form(std::size_t i) const { return variant_.arguments[i]; }
  /// Whether the result needs an owner before a callback's deferred exception may be thrown.
  [[nodiscard]] bool makesResult() const {
    const bool mayOwn = call_.result.carrier.empty() || callable_.lifetimes.returns == config::Returns::Owned;
    return call_.slot && variant_.result.type != "void" && mayOwn && call_.result.link != Link::View;
  }
  void add(const std::vector<std::string>& lines) { lines_.insert(lines_.end(), lines.begin(), lines.end()); }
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
          commits || mayReturnThis() || links_.pinsReceiver() ? inLocal("self", receiverWord()) : receiverWord();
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
    add(links_.beforeCall());
    if (!call_.slot) return fill(callable_.inJava, values);
    if (call_.keepsTemporaries) words.emplace_back("scratch$.temporaries()");
    if (!callable_.extraWord.empty()) words.push_back(callable_.extraWord);
    usesScratch_ |= callable_.usesScratch || words.size() > kMostWords;
    if (words.size() > kMostWords) words = {"scratch$.words(" + binding::join(words) + ")"};
    return invocation(*call_.slot, std::move(words));
  }

  [[nodiscard]] std::string invocation(binding::SlotId slot, std::vector<std::string> words) const {
    const bool isInPlace = std::ranges::any_of(variant_.arguments, &types::ArgumentForm::isSegment);
    if (!isInPlace && (!makesResult() || callable_.isCritical)) return binding::callOf(slot, words);
    const std::size_t first = call_.hasReceiver() ? 1 : 0;
    for (std::size_t i = 0; isInPlace && i < words.size(); ++i) {
      if (i < first || i >= first + count() || !form(i - first).isSegment)
        words[i] = "`InPlace`.word(" + words[i] + ")";
    }
    words.insert(words.begin(), binding::indexOf(slot));
    return fmt::format("LIB$.{}({})", isInPlace ? "inPlace" : "make", binding::join(words));
  }

  /// Adds the statements between the call and the fences. Returns what the method returns, if anything.
  std::string finish(std::string word) {
    const types::ResultForm& result = variant_.result;
    if (result.type == "void") {
      lines_.push_back(word + ";");
      add(callable_.after);
      add(links_.afterCall());
      return callable_.returnsThis ? "this" : "";
    }
    const std::string same = sameWrapper();
    if (!result.isCopy || !callable_.after.empty() || mentionsTwice(result.value, "$0")) word = inLocal("r", word);
    add(callable_.after);
    std::string value = links_.result(word);
    if (!result.finish.empty()) value = fill(result.finish, value);
    lines_.push_back(call_.isConstructor() ? value + ";" : fmt::format("{} result$ = {}{};", result.type, same, value));
    add(links_.afterCall());
    return call_.isConstructor() ? "" : "result$";
  }

  [[nodiscard]] std::string sameWrapper() const {
    std::string choices = mayReturnThis() ? "r$ == self$ ? this : " : "";
    for (std::size_t i = 0; i < count(); ++i) {
      if (mayReturnArgument(i)) choices += fmt::format("r$ == {0}Word$ && r$ != 0 ? {0} : ", call_.names[i]);
    }
    return choices;
  }

  const Call& call_;
  const types::Callable& callable_;
  const Variant& variant_;
  types::Context& context_;
  CallLinks links_;
  std::vector<std::string> lines_;
  bool usesScratch_;
};

}  // namespace

std::vector<std::string> bodyOf(const Call& call, const Variant& variant, types::Context& context) {
  return BodyWriter(call, variant, context).write();
}

std::optional<binding::CriticalBody> criticalBodyOf(const Call& call, const Variant& variant, types::Context& context) {
  const auto canBeInPlace = [](const types::ArgumentForm& form) { return !form.inPlace.empty(); };
  const auto commits = [](const types::ArgumentForm& form) { return !form.commit.empty(); };
  // Leave room for the receiver's word, and an extra one.
  if (!call.slot || call.arguments.size() + 2 > kMostWords || std::ranges::none_of(variant.arguments, canBeInPlace) ||
      std::ranges::any_of(variant.arguments, commits) || CallLinks(call, variant, context).isLasting()) {
    return std::nullopt;
  }
  // A rule vouches that C++ keeps no address, but Java reads the result after the call, even to copy it.
  const bool isVouchedFor =
      call.callable.isCritical && !call.callable.result.isIndirect() && call.result.link == Link::None;
  Variant inPlace = variant;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    types::ArgumentForm& form = inPlace.arguments[i];
    // An address in Java's heap must not outlast the call.
    if (canBeInPlace(form) && (call.callable.parameters[i].isProvenTransient || isVouchedFor))
      form = {.type = form.type, .word = form.inPlace, .isSegment = true};
  }
  return binding::CriticalBody{*call.slot, bodyOf(call, inPlace, context)};
}

}  // namespace sunda::plan
