#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"
#include "types/upcall.hpp"

namespace sunda::types {
namespace {

using binding::Class;
using binding::Method;
using Kind = api::Type::Kind;

/// A C function pointer or a `std::function`, wherever it is used.
struct Callback {
  const api::Type* signature = nullptr;
  const api::Record* function = nullptr;  ///< Null for a C function pointer.
  std::string alias;

  [[nodiscard]] std::vector<api::Parameter> parameters() const {
    std::vector<api::Parameter> all;
    for (const api::Type& type : signature->parts | std::views::drop(1)) all.push_back(parameter("", type));
    return all;
  }
  [[nodiscard]] std::string cpp() const { return function != nullptr ? function->type.cpp : pointerTo(*signature).cpp; }
};

bool isStdFunction(const api::Record& record) {
  return record.templateName == "std::function" && record.templateArguments.front().is(Kind::Function);
}

std::optional<Callback> callbackIn(const api::Type& type) {
  if (type.isIndirect() && type.target().is(Kind::Function)) {
    return Callback{.signature = &type.target(), .alias = type.alias.empty() ? type.target().alias : type.alias};
  }
  const api::Record* record = recordBehind(type);
  if (record == nullptr || !isStdFunction(*record)) return std::nullopt;
  Callback callback{.signature = &record->templateArguments.front(),
                    .function = record,
                    .alias = (type.isIndirect() ? type.target() : type).alias};
  // Every use of one std::function is one C++ type, so it is one Java class.
  if (!record->aliases.empty()) callback.alias = record->aliases.front().name;
  return callback;
}

/// The simple name of a Java type: `int`, `Pointer`, `Seat`.
std::string simpleName(const std::string& java) {
  const std::string name = binding::readable(java);
  return name.substr(name.find_last_of('.') + 1);
}

std::string composedName(const Callback& callback, const Use& use, Context& context) {
  const auto javaName = [&](const api::Type& type) {
    return simpleName(resultFor(type, {.isUpcall = true}, context).forms.front().type);
  };
  const std::string result = binding::capitalised(javaName(callback.signature->target()));
  const bool isNamed = !use.name.empty() && callback.function == nullptr;
  std::string name = isNamed ? binding::capitalised(use.name) : result + "Function";
  if (isNamed && callback.parameters().empty()) name = result + "_" + name;
  for (const api::Parameter& parameter : callback.parameters()) name += "_" + javaName(parameter.type);
  return name;
}

/// Builds the FunctionPointer subclass for a callback, and the interface beside it that lambdas fit.
class ClassMaker {
 public:
  ClassMaker(const Callback& callback, Class& owner, Context& context)
      : callback_(callback), owner_(owner), context_(context) {}

  void make() {
    owner_.doc.cpp = callback_.function != nullptr ? callback_.function->qualifiedName : callback_.signature->written;
    addCall();
    try {
      addJavaSide();
    } catch (const Unsupported& unsupported) {
      context_.binding().add(cannotImplement(fmt::format("it uses {}", unsupported.what())));
    }
  }

 private:
  [[nodiscard]] api::ReportEntry cannotImplement(const std::string& cause) const {
    return {.name = owner_.name,
            .kind = "callback",
            .signature = owner_.doc.cpp,
            .reason = "Java can pass and call this function, but not implement it: " + cause};
  }

  Method& addConstructor(std::vector<binding::Parameter> parameters, std::vector<std::string> body) {
    return owner_.methods.emplace_back(Method{.kind = Method::Kind::Constructor,
                                              .parameters = std::move(parameters),
                                              .body = std::move(body),
                                              .rank = binding::Rank::Fixed});
  }

  void addCall() {
    Callable call{
        .name = "call",
        .parameters = callback_.parameters(),
        .result = callback_.signature->target(),
        .expressions = {"$self($args)"},
        .receiverCpp = fmt::format("sunda::{}<{}>($0)", callback_.function != nullptr ? "ref" : "to", callback_.cpp()),
        .receiverWord = "`Callbacks`.self(this)"};

    call.lifetimes.returns = config::Returns::Independent;
    context_.bind(owner_, call);
  }

  void addJavaSide() {
    const api::Type& signature = *callback_.signature;
    if (signature.isVariadic) throw Unsupported("C's variable arguments.");
    api::Function call{.result = signature.target(), .parameters = callback_.parameters()};
    call.name = "call";
    UpcallPlan upcall = planUpcall(call, owner_.path(), context_,
                                   callback_.function != nullptr ? Caller::Thunk : Caller::FunctionPointer);
    if (!upcall.keptType.empty()) throw Unsupported("a result that refers to a temporary. Return it by value.");
    if (callback_.function == nullptr && upcall.cSignature.empty()) {
      throw Unsupported(
          "a C function pointer with an object by value that is no plain struct. Pass a pointer, or use "
          "std::function.");
    }
    addInterface(upcall.java);
    const std::string lambda = owner_.interfaces.front();
    const std::string how =
        callback_.function != nullptr ? binding::indexOf(functionSlot(upcall)) : binding::javaString(upcall.cSignature);
    owner_.initializer.push_back(
        fmt::format("`Callbacks`.register({}.class, Upcalls$.INSTANCE, {});", owner_.marker(), how));
    owner_.upcallTarget = lambda;
    upcall.java.method = "call";
    owner_.upcalls = {std::move(upcall.java)};

    const std::string start = "`Callbacks`.implement(this, " + owner_.marker() + ".class, ";
    Method& subclassing = addConstructor({}, {start + "this);"});
    subclassing.isProtected = true;
    subclassing.doc.note = "For subclasses, which override {@code call}.";
    addConstructor({{.type = lambda, .name = "function"}}, {start + "function);"}).doc.note =
        "Wraps a lambda, so that it can be closed.";
    // Without it, an argument of this class would fit both constructors above.
    addConstructor({{.type = owner_.marker(), .name = "p"}}, {"super(p);"}).doc.note = "Pointer cast constructor.";
  }

  /// A std::function has one class, whose name tells apart C++ types that look alike in Java.
  [[nodiscard]] std::string interfaceName(const binding::Upcall& upcall) const {
    if (callback_.function != nullptr) return owner_.name + "Lambda";
    std::string name = binding::capitalised(simpleName(upcall.result)) + "Lambda";
    for (const std::string& type : upcall.parameterTypes) name += "_" + simpleName(type);
    return name;
  }

  /// Classes of one C++ type share their interface, so that each fits wherever C++ would take it.
  void addInterface(const binding::Upcall& upcall) {
    Method call{.name = "call", .result = upcall.result};
    for (const std::string& type : upcall.parameterTypes) {
      call.parameters.push_back({.type = type, .name = fmt::format("arg{}", call.parameters.size())});
    }
    const std::string name = interfaceName(upcall);
    const std::string key = name + " " + callback_.cpp();
    Class* lambda = context_.madeFor(key);
    if (lambda == nullptr) {
      lambda = &context_.makeFor(key, name);
      lambda->package += ".lambda";
      lambda->isInterface = true;
      lambda->doc = owner_.doc;
      lambda->methods = {call};
    }
    owner_.interfaces.push_back(lambda->marker());
    // For when C++'s own function of this type cannot be called, or has other Java types.
    call.rank = binding::Rank::Addition;
    call.body = {"throw `Callbacks`.notCallable(this);"};
    owner_.methods.push_back(call);
  }

  /// Thunks that make a std::function for a Java object, and free one.
  binding::SlotId functionSlot(const UpcallPlan& upcall) {
    const std::string body = binding::fill(upcall.cpp, {{"peer", "(*peer)"}, {"index", "0"}});
    const std::string make =
        fmt::format("return sunda::from(new {}([peer = sunda::sharePeer(a0)]({}) -> sunda::Id<{}> {{\n{}\n}}));",
                    callback_.cpp(), cppParameters(callback_.parameters()), callback_.signature->target().cpp, body);
    std::vector<api::Snippet> snippets = upcall.snippets;
    snippets.push_back(include("function.hpp"));
    const binding::ThunkId maker = context_.thunk(owner_.path(), 1, {make}, snippets);
    context_.binding().capabilities.push_back({cannotImplement("it "), {context_.slot({maker})}});
    return context_.slot({binding::OptionalThunk{maker}, destroyThunk(owner_, callback_.cpp(), {}, context_)});
  }

  const Callback& callback_;
  Class& owner_;
  Context& context_;
};

Class& classFor(const Callback& callback, const Use& use, Context& context) {
  std::string name = context.renamed(callback.function != nullptr ? callback.function->type : *callback.signature)
                         .value_or(callback.alias);
  if (name.empty()) name = composedName(callback, use, context);
  const std::string key = callback.function != nullptr ? callback.cpp() : name + " " + callback.cpp();
  if (Class* made = context.madeFor(key)) return *made;
  Class& owner = makePointerClass(key, name, "`FunctionPointer`", context);
  ClassMaker(callback, owner, context).make();
  return owner;
}

/// C function pointers and `std::function`: a FunctionPointer subclass, or a lambda.
class CallbackFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override { return isStdFunction(record); }

  std::string word(const api::Record& record, Context& context) const override {
    if (!record.aliases.empty()) return record.aliases.front().name;
    std::string word;
    for (const api::Type& part : record.templateArguments.front().parts) word += context.wordFor(part);
    return word + "Function";
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const auto callback = callbackIn(type);
    if (!callback) return std::nullopt;
    const Class& owner = classFor(*callback, use, context);
    Argument argument;
    ArgumentForm form{.type = owner.marker(), .isObject = true};
    if (callback->function == nullptr) {
      argument = addressArgument(type);
      argument.lends = Argument::Lends::Callback;
      form.word = "`Callbacks`.address($0, " + owner.marker() + ".class, $name)";
      if (type.isReference()) form.word = binding::fill(form.word, "`Args`.present($0, $name)");
    } else {
      argument.cpp =
          fmt::format("sunda::function<{}>($0){}", callback->cpp(), type.is(Kind::Pointer) ? ".pointer()" : "");
      if (!type.is(Kind::Pointer)) argument.cpp += isPassedAsValue(type) ? ".take()" : ".reference()";
      argument.makesTemporary = type.is(Kind::Reference) && type.target().isConst;
      if (use.isKept && type.is(Kind::Pointer)) {
        argument.cpp = fmt::format("($0 == 0 ? nullptr : &sunda::keep($temporaries, sunda::function<{}>($0).take()))",
                                   callback->cpp());
        argument.makesTemporary = argument.keepsTemporary = true;
      }
      argument.snippets = {include("function.hpp")};
      form.word = "`Callbacks`.function(scratch$, $0, " + owner.marker() + ".class, $name)";
      form.usesScratch = true;
      if (!type.is(Kind::Pointer)) argument.nullableWord = form.word;
    }
    argument.annotations.clear();
    argument.forms = {form};
    if (!owner.interfaces.empty()) {
      form.type = owner.interfaces.front();
      argument.widerForm = form;
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const auto callback = callbackIn(type);
    if (!callback) return std::nullopt;
    const Class& owner = classFor(*callback, use, context);
    if (callback->function == nullptr)
      return viewResult(owner.marker(), type, {.returns = config::Returns::Independent});
    const auto ownership = context.slot({destroyThunk(owner, callback->cpp(), {}, context),
                                         static_cast<std::int64_t>(callback->function->type.size), std::int64_t{0}});
    return Result{
        .cpp = type.is(Kind::Pointer) ? "sunda::copyFunctionAt($0)" : "sunda::copyFunction($0)",
        .forms = {{.type = owner.marker(),
                   .value = fmt::format("LIB$.own({}, $0, {})", blank(owner.marker()), binding::indexOf(ownership))}},
        // It may have captured `this`.
        .link = Result::Link::Keeper,
        .snippets = {include("function.hpp")}};
  }
};

}  // namespace

const Family& callbackFamily() {
  static const CallbackFamily family;
  return family;
}

}  // namespace sunda::types
