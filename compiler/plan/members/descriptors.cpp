#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/members/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Cell;
using cpp::code;

constexpr java::Step kRegister{java::kLibrary, "register"};

binding::Slot descriptorOf(const binding::Class& type, const std::vector<Cell>& subclasses,
                           const types::Context& context) {
  const api::Record& record = *type.record;
  const auto optionalThunk = [&](std::size_t words, const cpp::Code& result) -> Cell {
    return binding::OptionalThunk{{types::groupOf(type.type), words, result}};
  };
  const Cell none = std::int64_t{0};
  std::string offsets;
  for (const api::Field& field : record.fields) {
    if (field.hasOffset) offsets += fmt::format("{}={} ", field.name, field.offset);
  }
  const std::vector<binding::Ancestor>& ancestors = context.hierarchy.ancestors.at(&record);
  std::vector<Cell> cells = binding::cellsOf(protocol::ClassDescriptor<Cell>{
      .size = static_cast<std::int64_t>(record.type.size),
      .javaName = type.name().binaryName(),
      .fieldOffsets = offsets,
      .typeInfo = record.isPolymorphic
                      ? optionalThunk(0, code("sunda::typeOf<{}>()", record.type.cpp))
                      : none,
      .isPlain = static_cast<std::int64_t>(record.isTriviallyCopyable || !record.isComplete),
      .baseCount = std::ssize(ancestors)});
  for (const binding::Ancestor& ancestor : ancestors) {
    const cpp::Code upcast = code("sunda::from<{}*>(sunda::to<{}*>({}))", ancestor.record->type.cpp,
                                  record.type.cpp, cpp::word(0));
    const protocol::BaseDescriptor<Cell> base{
        .slot = binding::DescriptorOf{ancestor.record},
        .offset = ancestor.isVirtual ? protocol::kVirtualBase
                                     : static_cast<std::int64_t>(ancestor.offset),
        .upcast = ancestor.isVirtual ? optionalThunk(1, upcast) : none};
    binding::append(cells, binding::cellsOf(base));
  }
  cells.emplace_back(std::ssize(subclasses));
  binding::append(cells, subclasses);
  return {"class " + java::describe(type.type), std::move(cells)};
}

}  // namespace

void addDescriptors(Assembly& assembly) {
  const types::Context& context = assembly.context;
  std::unordered_map<const api::Record*, std::vector<Cell>> subclasses;
  for (const api::Record* record : context.selection.records) {
    const api::Record* base = context.hierarchy.superclassOf(*record);
    if (base != nullptr && base->isPolymorphic)
      subclasses[base].emplace_back(binding::DescriptorOf{record});
  }
  for (const api::Record* record : context.selection.records) {
    binding::Class& type = assembly.classOf(*record);
    type.descriptor = descriptorOf(type, subclasses[record], context);
    type.initializer.emplace_back(kRegister(java::classLiteral(type.type), *type.descriptor));
  }
}

}  // namespace sunda::plan
