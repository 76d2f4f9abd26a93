#include "types/upcall.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/c_struct.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using binding::fill;
using Kind = api::Type::Kind;

/// A value's letter in a C signature, as in a JVM descriptor. Zero if it has none.
char letterOf(const std::string& carrier) {
  if (carrier.empty()) return 0;
  if (carrier == "Long") return 'J';
  return carrier == "Boolean" ? 'Z' : carrier.front();
}

class Planner {
 public:
  Planner(const std::string& group, Caller caller, Context& context)
      : group_(group), caller_(caller), context_(context) {}

  UpcallPlan plan(const api::Function& function) {
    for (const api::Parameter& parameter : function.parameters) addParameter(parameter);
    const std::string call = "self$.$method(" + binding::join(names_) + ")";
    const std::string words = words_.empty() ? "" : ", " + binding::join(words_);
    const std::string upcall = fmt::format("$peer.call($index, {}, $result{})", !function.isNoexcept, words);
    if (function.result.is(Kind::Void)) {
      plan_.java.result = "void";
      addCall(call + ";");
      plan_.java.body.emplace_back("return 0;");
      plan_.cpp = fill(upcall, {{"result", "nullptr"}}) + ";";
      letters_.insert(0, "V:");
    } else {
      addResult(function, call, upcall);
    }
    if (letters_.find('\0') == std::string::npos) plan_.cSignature = letters_;
    return std::move(plan_);
  }

 private:
  void addParameter(const api::Parameter& parameter) {
    const api::Type& type = parameter.type;
    const std::size_t index = names_.size();
    const Result conversion = resultFor(type, {.name = parameter.name, .isUpcall = true}, context_);
    const ResultForm& form = conversion.forms.front();
    const std::string name = fmt::format("p{}", index);
    std::string word = fmt::format("frame$.word({})", index);
    const std::string members = structIn(type);
    if (!members.empty()) {
      // The stub has the struct only for this call, so Java gets a copy.
      const std::string copy = "return " + fill(conversion.cpp, "sunda::ref<" + type.cpp + ">(a0)") + ";";
      const auto slot = context_.slot({context_.thunk(group_, 1, {copy}, conversion.snippets)});
      plan_.java.body.push_back(fmt::format("long copy{} = {};", index, binding::callOf(slot, {word})));
      word = fmt::format("copy{}", index);
    }
    // What a const or rvalue reference leads to may be a temporary of the caller's.
    const bool expires = type.is(Kind::RvalueReference) || (type.is(Kind::Reference) && type.target().isConst);
    const std::string value = fill(form.value, {{"0", word}, {"source", expires ? "frame$.lifetime()" : "null"}});
    plan_.java.body.push_back(fmt::format("{} {} = {};", form.type, name, value));
    plan_.java.parameterTypes.push_back(form.type);
    if (!conversion.writeBack.empty()) writeBacks_.push_back(fill(conversion.writeBack, {{"0", name}, {"word", word}}));
    names_.push_back(name);
    words_.push_back(fill(conversion.cpp, cppForwarded(index)));
    need(conversion.snippets);
    const bool isAddress = type.isReference() && conversion.link == Result::Link::View && !type.target().isIndirect() &&
                           (recordBehind(type) == nullptr || familyOf(*recordBehind(type), context_) == nullptr);
    letters_ += members.empty() ? std::string(1, isAddress ? 'J' : letterOf(conversion.carrier)) : members;
  }

  /// The signature of a struct that a C function pointer takes or returns by value. Otherwise empty.
  std::string structIn(const api::Type& type) {
    const bool isPlain =
        caller_ == Caller::FunctionPointer && type.is(Kind::Record) && familyOf(*type.record, context_) == nullptr;
    return isPlain ? structSignature(type) : "";
  }

  void addCall(std::string statement) {
    plan_.java.body.push_back(std::move(statement));
    plan_.java.body.insert(plan_.java.body.end(), writeBacks_.begin(), writeBacks_.end());
  }

  void addResult(const api::Function& function, const std::string& call, const std::string& upcall) {
    const api::Type& type = function.result;
    const Argument conversion = argumentFor(type, {.name = function.name, .isUpcall = true}, context_);
    const ArgumentForm& form = conversion.leadingForm ? *conversion.leadingForm : conversion.forms.front();
    const binding::Substitutions names{{"0", "r$"}, {"name", "\"the result\""}};
    std::vector<std::string>& body = plan_.java.body;
    plan_.java.result = form.type;
    addCall(fmt::format("{} r$ = {};", form.type, call));
    need(conversion.snippets);
    if (const std::string members = structIn(type); !members.empty()) {
      letters_.insert(0, members + ":");
      body.insert(body.end(), {"frame$.returnStruct(" + fill(form.word, names) + ");",
                               "`Reference`.reachabilityFence(r$);", "return 0;"});
      return;
    }
    letters_.insert(0, {form.usesScratch ? '\0' : letterOf(conversion.carrier), ':'});
    if (conversion.lends != Argument::Lends::Nothing) body.emplace_back("frame$.keep(r$);");

    if (!conversion.carrier.empty() && !form.usesScratch) {
      body.push_back("return " + fill(form.word, names) + ";");
      plan_.cpp = "return " + fill(conversion.cpp, fill(upcall, {{"result", "nullptr"}})) + ";";
      return;
    }
    // C++ takes the value while Java still holds it, through a thunk that fills the caller's sunda::Returned.
    const std::string stored = conversion.makesTemporary ? type.target().cpp : type.cpp;
    const std::string holder = "sunda::Returned<" + stored + ">";
    std::vector<std::string> sinks;
    for (const std::string& cpp : {conversion.cpp, conversion.cppMoving}) {
      if (!cpp.empty()) sinks.push_back(fmt::format("sunda::ref<{}>(a0).set({});\nreturn 0;", holder, fill(cpp, "a1")));
    }
    const auto sink = context_.slot({context_.thunk(group_, 2, sinks, plan_.snippets)});
    const std::string indent = form.usesScratch ? "  " : "";
    if (form.usesScratch) body.emplace_back("try (`Scratch` scratch$ = `Scratch`.open()) {");
    body.push_back(indent + "long word$ = " + fill(form.word, names) + ";");
    if (!form.commit.empty()) body.push_back(indent + fill(form.commit, names));
    body.push_back(indent + binding::callOf(sink, {"frame$.result()", "word$"}) + ";");
    if (form.usesScratch) body.emplace_back("}");
    if (form.isObject) body.emplace_back("`Reference`.reachabilityFence(r$);");
    body.emplace_back("return 0;");
    plan_.cpp = fmt::format("{} result;\n{};\nreturn {};", holder, fill(upcall, {{"result", "&result"}}),
                            conversion.makesTemporary ? "$kept.replace(result.take())" : "result.take()");
    if (conversion.makesTemporary) plan_.keptType = holder;
  }

  void need(const std::vector<api::Snippet>& snippets) {
    plan_.snippets.insert(plan_.snippets.end(), snippets.begin(), snippets.end());
  }

  const std::string& group_;
  Caller caller_;
  Context& context_;
  UpcallPlan plan_{.snippets = {include("peer.hpp")}};
  std::vector<std::string> names_;
  std::vector<std::string> words_;
  std::vector<std::string> writeBacks_;
  std::string letters_;
};

}  // namespace

UpcallPlan planUpcall(const api::Function& function, const std::string& group, Context& context, Caller caller) {
  return Planner(group, caller, context).plan(function);
}

std::string cppParameters(const std::vector<api::Parameter>& parameters) {
  std::vector<std::string> declarations;
  declarations.reserve(parameters.size());
  for (const api::Parameter& parameter : parameters) {
    declarations.push_back(fmt::format("[[maybe_unused]] sunda::Id<{}> p{}", parameter.type.cpp, declarations.size()));
  }
  return binding::join(declarations);
}

std::string cppForwarded(std::size_t index) { return fmt::format("sunda::forward<decltype(p{0})>(p{0})", index); }

}  // namespace sunda::types
