// A standard stream crosses as a Pointer. `void Log::save(std::ostream& out)` gets one more method,
// which borrows a C++ stream for the Java one and then does what the first does:
//
//     void save(OutputStream out) {
//       Pointer outLoan = StreamLoan.output(LIB$, 12, Args.present(out, "out"), "out");
//       try {
//         ...the body of save(Pointer outLoan)
//       } finally {
//         StreamLoan.end(outLoan);
//       }
//     }
//
// So whatever would keep the Pointer alive keeps both streams.

#include "plan/members/streams.hpp"

#include <fmt/format.h>
#include <sunda/protocol/stream_rows.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

#include "binding/java/steps.hpp"
#include "plan/contracts/wording.hpp"
#include "types/common/memory.hpp"
#include "types/common/text.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using cpp::code;
using types::Callable;
using types::Keeping;

constexpr java::RuntimeClass kLoan{"StreamLoan"};
/// (library, slot, stream, name): a Pointer to the C++ stream.
constexpr java::Step kLendInput{kLoan, "input"};
constexpr java::Step kLendOutput{kLoan, "output"};
constexpr java::Step kEndLoan{kLoan, "end"};

enum class Direction : std::uint8_t { In, Out };

std::optional<Direction> directionOf(const api::Type& type) {
  const api::Record* record = type.isIndirect() ? types::recordBehind(type) : nullptr;
  if (record == nullptr || record->significantArguments == 0 ||
      !record->templateArguments.front().is(api::Primitive::Char)) {
    return std::nullopt;
  }
  if (record->templateName == "std::basic_istream") return Direction::In;
  if (record->templateName == "std::basic_ostream") return Direction::Out;
  return std::nullopt;
}

binding::Slot slotFor(Direction direction) {
  const char* type = direction == Direction::In ? "sunda::JavaInput" : "sunda::JavaOutput";
  const auto thunk = [](std::size_t words, const cpp::Code& result) {
    return cpp::Thunk("streams", words, result, {"stream.hpp"});
  };
  const auto calling = [&](const char* function) {
    return thunk(1, code("{}::{}({})", type, function, cpp::word(0)));
  };
  protocol::StreamThunks<binding::Cell> row{.make = calling("make"),
                                            .destroy = calling("destroy"),
                                            .clear = calling("clearState"),
                                            .dropUnread = std::int64_t{0}};
  if (direction == Direction::In) {
    row.dropUnread =
        thunk(2, code("{}::at({}).buffer().dropUnread({})", type, cpp::word(0), cpp::word(1)));
  }
  return {"stream", binding::cellsOf(row)};
}

/// Whether the result of a function with no receiver could have a stream's address.
bool mayResultKeep(const Callable& callable, const types::Context& context) {
  const api::Record* made = types::recordBehind(callable.result);
  if (made == nullptr || types::textUnitOf(callable.result, context)) return false;
  // One with no class is a smart pointer or a function.
  return callable.result.isIndirect() || types::canHoldAddresses(made) || !context.hasClass(made);
}

/// A contract leaves an argument alone if no object is in sight that could keep it, since its
/// caller can. But nobody holds on to the stream of `setLog(new FileOutputStream(path))`.
void keepIfUnkept(Callable& callable, std::size_t index, const types::Context& context) {
  types::Contract& contract = callable.contract;
  api::Parameter& parameter = callable.parameters[index];
  std::vector<api::Clause>& clauses = callable.method.doc.contract;
  const std::string name = parameter.name.empty() ? fmt::format("arg{}", index) : parameter.name;
  const auto isRule = [&](const api::Clause& clause) {
    return clause.subject == name && clause.evidence == api::Evidence::Rule;
  };
  const bool isDecided = parameter.isProvenTransient || contract.keepings.contains(index) ||
                         std::ranges::count(contract.stored, index) > 0 ||
                         std::ranges::any_of(clauses, isRule);
  // One that returns a stream only passes its own on, as `operator<<` does.
  if (callable.kind != Method::Kind::Static || isDecided || directionOf(callable.result)) return;
  api::Function function;
  function.name = callable.name;
  const bool isKeptByResult = !contract.handle && mayResultKeep(callable, context);
  const bool keepsAll = isKeptByResult || wording::stores(function);
  parameter.isHeldGlobally = !contract.handle && !isKeptByResult;
  contract.guessed.push_back(index);
  contract.keepings[index] = keepsAll ? Keeping::Guessed : Keeping::Newest;
  const std::string keeper = parameter.isHeldGlobally ? "the library" : "what may have stored it";
  clauses.push_back({name,
                     fmt::format("is kept alive by {}{}, if it is a Java stream", keeper,
                                 keepsAll ? "" : " while it is the newest"),
                     api::Evidence::Guess, fmt::format(R"(transient = ["{}"])", name)});
}

/// Makes the parameter a Java stream called `name`. The body goes on with the Pointer, as a local.
void takeJavaStream(Method& method, binding::Parameter& parameter, const std::string& name,
                    const api::Type& type) {
  const bool isInput = directionOf(type) == Direction::In;
  const std::string local = std::exchange(parameter.name, name);
  parameter.type = java::RuntimeClass{isInput ? "InputStream" : "OutputStream"};
  parameter.annotations.clear();
  const java::Expr loan = (isInput ? kLendInput : kLendOutput)(
      java::kLibrary, slotFor(isInput ? Direction::In : Direction::Out),
      type.isReference() ? types::presentValue() : java::kValue, java::kName);
  method.body = {java::declare(java::kPointer, local, loan.on(name)),
                 java::tryFinally(std::move(method.body), {kEndLoan(java::variable(local))})};
}

}  // namespace

std::vector<Method> streamOverloads(const binding::Class& owner, const Callable& callable,
                                    const types::Context& context,
                                    const std::vector<Method>& usual) {
  std::vector<std::size_t> streams;
  for (std::size_t i = 0; !usual.empty() && i < usual.front().parameters.size(); ++i) {
    const auto direction = directionOf(callable.parameters[i].type);
    // C++ cannot be left to delete a stream that Java will use again.
    const bool isGiven =
        std::ranges::count(callable.contract.taken, i) > 0 ||
        std::ranges::count(callable.contract.transfers, i, &types::Transfer::parameter) > 0;
    if (direction && !isGiven && usual.front().parameters[i].type == java::kPointer)
      streams.push_back(i);
  }
  if (streams.empty()) return {};

  Callable lending = callable;
  lending.method.virtualId.reset();
  for (const std::size_t index : streams) {
    keepIfUnkept(lending, index, context);
    lending.parameters[index].name = usual.front().parameters[index].name + "Loan";
  }
  std::vector<Method> methods = types::bindCallable(owner, lending, context).methods;
  std::erase_if(methods,
                [&](const Method& each) { return each.parameters.size() <= streams.front(); });
  for (Method& method : methods) {
    for (const std::size_t i : streams | std::views::reverse) {
      if (i >= method.parameters.size()) continue;
      takeJavaStream(method, method.parameters[i], usual.front().parameters[i].name,
                     callable.parameters[i].type);
    }
    method.rank = binding::Rank::Addition;
    method.isExtra = true;
  }
  return methods;
}

}  // namespace sunda::plan
