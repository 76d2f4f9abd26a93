// No header says what a compiled library throws, so nearly any class may be an exception. For
//
//     struct Fault { const char* what() const; };
//     struct Jam : Fault { int tray; };
//
// the list has Jam and then Fault, each with its `std::type_info`, and Fault with a call of
// `what()`. A class of its own registers the list, which is loaded only once something is thrown.

#include "plan/members/throwables.hpp"

#include <llvm/ADT/StringRef.h>
#include <sunda/protocol/exception_rows.hpp>

#include <algorithm>
#include <unordered_map>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/common/text.hpp"

namespace sunda::plan {
namespace {

using binding::Cell;
using cpp::code;

constexpr java::Step kRegister{java::kLibrary, "registerThrowables"};

/// The class's own method that gives its message, or null.
const api::Function* messageMethodOf(const api::Record& record, const types::Context& context) {
  for (const llvm::StringRef name : {"what", "message", "getMessage", "get_message"}) {
    const auto found = std::ranges::find_if(record.functions, [&](const api::Function& each) {
      return each.kind == api::Function::Kind::Method && each.access == api::Access::Public &&
             name.equals_insensitive(each.name) && each.parameters.empty() &&
             types::textUnitOf(each.result, context) == api::Primitive::Char;
    });
    if (found != record.functions.end()) return &*found;
  }
  return nullptr;
}

/// A library can have thousands of template instances, so a plain one needs a message to count.
bool mayBeThrown(const api::Record& record, const types::Context& context) {
  if (record.isStandard || !record.isComplete) return false;
  return record.isPolymorphic || record.templateName.empty() ||
         messageMethodOf(record, context) != nullptr;
}

/// The length of each class's longest chain of bases.
class Depths {
 public:
  std::size_t of(const api::Record* record) {
    if (const auto known = known_.find(record); known != known_.end()) return known->second;
    std::size_t depth = 0;
    for (const api::Base& base : record->bases) depth = std::max(depth, of(base.record) + 1);
    return known_[record] = depth;
  }

 private:
  std::unordered_map<const api::Record*, std::size_t> known_;
};

std::vector<Cell> cellsOf(const api::Record& record, const types::Context& context) {
  const std::string group = types::groupOf(context.classOf(record));
  Cell message = std::int64_t{0};
  if (const api::Function* method = messageMethodOf(record, context)) {
    const cpp::Code call =
        code("sunda::messageFrom([&]() -> decltype(auto) {{ return ({}.{})(); }})",
             cpp::ref(record.type.cpp, cpp::word(0)), method->cpp);
    message = binding::OptionalThunk{{group, 1, call, {"message.hpp"}}};
  }
  return binding::cellsOf(protocol::ThrowableClass<Cell>{
      .descriptor = binding::DescriptorOf{&record},
      .typeInfo = binding::OptionalThunk{{group, 0, code("sunda::typeOf<{}>()", record.type.cpp)}},
      .message = message});
}

}  // namespace

void addThrowables(Assembly& assembly) {
  const types::Context& context = assembly.context;
  std::vector<const api::Record*> records = context.selection.records;
  std::erase_if(records, [&](const api::Record* each) { return !mayBeThrown(*each, context); });
  if (records.empty()) return;
  Depths depths;
  std::ranges::stable_sort(records, std::greater(),
                           [&](const api::Record* each) { return depths.of(each); });
  std::vector<Cell> cells{std::ssize(records)};
  for (const api::Record* record : records) binding::append(cells, cellsOf(*record, context));
  assembly.binding.classes.add(
      {.type = java::ClassName{assembly.binding.internalPackage(), {"Throwables$"}},
       .doc = {.note = "The classes that C++ may throw. It is no part of the API."},
       .initializer = {kRegister(binding::Slot("throwable classes", std::move(cells)))}});
}

}  // namespace sunda::plan
