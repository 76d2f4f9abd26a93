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
#include <array>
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
constexpr java::Step kLendEither{kLoan, "either"};  ///< With a slot for each direction.
constexpr java::Step kEndLoan{kLoan, "end"};

enum class Direction : std::uint8_t { In, Out, Either };

struct Stream {
  std::string_view templateName;
  std::string_view cpp;
  Direction direction;
  bool isString = false;
};

constexpr std::array<Stream, 6> kStreams{{
    {"std::basic_istream", "std::istream", Direction::In},
    {"std::basic_ostream", "std::ostream", Direction::Out},
    {"std::basic_iostream", "std::iostream", Direction::Either},
    {"std::basic_istringstream", "std::istringstream", Direction::In, true},
    {"std::basic_ostringstream", "std::ostringstream", Direction::Out, true},
    {"std::basic_stringstream", "std::stringstream", Direction::Either, true},
}};

/// Null unless Java's streams can stand for the type.
const Stream* streamOf(const api::Type& type) {
  const api::Record* record = type.isIndirect() ? types::recordBehind(type) : nullptr;
  if (record == nullptr || record->significantArguments == 0 ||
      !record->templateArguments.front().is(api::Primitive::Char)) {
    return nullptr;
  }
  const auto* found = std::ranges::find(kStreams, record->templateName, &Stream::templateName);
  return found == kStreams.end() ? nullptr : found;
}

binding::Slot slotFor(const Stream& stream, Direction direction) {
  const bool isInput = direction == Direction::In;
  const std::string type =
      fmt::format("sunda::{}<{}, sunda::{}>", stream.isString ? "JavaStringStream" : "JavaStream",
                  stream.cpp, isInput ? "JavaInputBuffer" : "JavaOutputBuffer");
  const auto thunk = [&](std::size_t words, const cpp::Code& result) {
    return cpp::Thunk("streams", words, result,
                      {stream.isString ? "string_stream.hpp" : "stream.hpp"});
  };
  const auto calling = [&](const char* function) {
    return thunk(1, code("{}::{}({})", type, function, cpp::word(0)));
  };
  protocol::StreamThunks<binding::Cell> row{
      .make = calling("make"),
      .destroy = calling("destroy"),
      .startCall = calling(stream.isString && isInput ? "fill" : "clearState"),
      .endCall = std::int64_t{0},
      .dropUnread = std::int64_t{0}};
  if (stream.isString && !isInput) row.endCall = calling("deliver");
  if (!stream.isString && isInput) {
    row.dropUnread =
        thunk(2, code("{}::at({}).buffer().dropUnread({})", type, cpp::word(0), cpp::word(1)));
  }
  return {"stream", binding::cellsOf(row)};
}

/// A string stream gives Java its text when the call ends, so what is written later would be lost.
bool mayWriteLater(const Callable& callable, std::size_t index, const Stream& stream) {
  const api::Parameter& parameter = callable.parameters[index];
  if (!stream.isString || stream.direction == Direction::In || parameter.isProvenTransient ||
      parameter.type.target().isConst) {
    return false;
  }
  api::Function function;
  function.name = callable.name;
  return callable.kind == Method::Kind::Constructor || wording::sets(function) ||
         parameter.storage != api::Parameter::Storage::Unseen;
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
  if (callable.kind != Method::Kind::Static || isDecided || streamOf(callable.result) != nullptr)
    return;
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
  const Stream& stream = *streamOf(type);
  const bool isInput = stream.direction == Direction::In;
  const std::string local = std::exchange(parameter.name, name);
  const java::Expr value = type.isReference() ? types::presentValue() : java::kValue;
  parameter.annotations.clear();
  java::Expr loan;
  if (stream.direction == Direction::Either) {
    parameter.type = java::RuntimeClass{"AutoCloseable"};
    loan = kLendEither(java::kLibrary, slotFor(stream, Direction::In),
                       slotFor(stream, Direction::Out), value, java::kName);
  } else {
    parameter.type = java::RuntimeClass{isInput ? "InputStream" : "OutputStream"};
    loan = (isInput ? kLendInput : kLendOutput)(java::kLibrary, slotFor(stream, stream.direction),
                                                value, java::kName);
  }
  method.body = {java::declare(java::kPointer, local, loan.on(name)),
                 java::tryFinally(std::move(method.body), {kEndLoan(java::variable(local))})};
}

}  // namespace

std::vector<Method> streamOverloads(const binding::Class& owner, const Callable& callable,
                                    const types::Context& context,
                                    const std::vector<Method>& usual) {
  std::vector<std::size_t> streams;
  for (std::size_t i = 0; !usual.empty() && i < usual.front().parameters.size(); ++i) {
    const Stream* stream = streamOf(callable.parameters[i].type);
    // C++ cannot be left to delete a stream that Java will use again.
    const bool isGiven =
        std::ranges::count(callable.contract.taken, i) > 0 ||
        std::ranges::count(callable.contract.transfers, i, &types::Transfer::parameter) > 0;
    if (stream != nullptr && !isGiven && !mayWriteLater(callable, i, *stream) &&
        usual.front().parameters[i].type == java::kPointer)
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
