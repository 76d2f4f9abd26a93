#include <fmt/format.h>

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/contracts/wording.hpp"
#include "plan/members/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Cell;
using cpp::code;

constexpr java::Step kRegister{java::kLibrary, "register"};
/// The same, and a cast between it and an unrelated class throws.
constexpr java::Step kRegisterDistinct{java::kLibrary, "registerDistinct"};

static_assert(fmt::underlying(api::Holdings::Sight::Sealed) ==
              fmt::underlying(protocol::Holdings::Sealed));

std::vector<Cell> cellsOf(const api::AddressMember& member) {
  Cell scan = std::int64_t{0};
  if (!member.container.empty()) {
    const cpp::Code call =
        code("sunda::scan<{}>({}, {})", member.container, cpp::word(0), cpp::word(1));
    scan = binding::OptionalThunk{{"scan " + member.container, 2, call, {"addresses.hpp"}}};
  }
  return binding::cellsOf(
      protocol::AddressMember<Cell>{.offset = static_cast<std::int64_t>(member.offset),
                                    .pointers = static_cast<std::int64_t>(member.pointers),
                                    .isDeleted = static_cast<std::int64_t>(member.isDeleted),
                                    .scan = scan});
}

/// An inherited class is described in another table, so the runtime finds it by its name.
Cell referenceTo(const api::Record& record, const types::Context& context) {
  if (!context.isInherited(record)) return binding::DescriptorOf{&record};
  return context.classOf(record).as<java::ClassName>()->binaryName();
}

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
  // A handle stores nothing, so there is no reason to look into one.
  const bool isHandle = context.traits(record).isHandle;
  const std::vector<api::AddressMember> members =
      isHandle ? std::vector<api::AddressMember>() : record.holdings.members;
  std::vector<Cell> cells = binding::cellsOf(protocol::ClassDescriptor<Cell>{
      .size = static_cast<std::int64_t>(record.type.size),
      .javaName = type.name().binaryName(),
      .fieldOffsets = offsets,
      .typeInfo = record.isPolymorphic
                      ? optionalThunk(0, code("sunda::typeOf<{}>()", record.type.cpp))
                      : none,
      .isPlain = static_cast<std::int64_t>(record.isTriviallyCopyable || !record.isComplete),
      .holdings = static_cast<std::int64_t>(isHandle ? api::Holdings::Sight::Hidden
                                                     : record.holdings.sight),
      .mayDelete = static_cast<std::int64_t>(record.destruction.mayDelete),
      .mayUnlink = static_cast<std::int64_t>(record.destruction.mayUnlink),
      .wakesCalls = static_cast<std::int64_t>(context.traits(record).wakesCalls),
      .isResource =
          static_cast<std::int64_t>(!record.isCopyConstructible && !wording::isSettings(record)),
      .baseCount = std::ssize(ancestors),
      .addressMemberCount = std::ssize(members)});
  for (const binding::Ancestor& ancestor : ancestors) {
    const cpp::Code upcast = code("sunda::from<{}*>(sunda::to<{}*>({}))", ancestor.record->type.cpp,
                                  record.type.cpp, cpp::word(0));
    const protocol::BaseDescriptor<Cell> base{
        .slot = referenceTo(*ancestor.record, context),
        .offset = ancestor.isVirtual ? protocol::kVirtualBase
                                     : static_cast<std::int64_t>(ancestor.offset),
        .upcast = ancestor.isVirtual ? optionalThunk(1, upcast) : none};
    binding::append(cells, binding::cellsOf(base));
  }
  for (const api::AddressMember& member : members) binding::append(cells, cellsOf(member));
  cells.emplace_back(std::ssize(subclasses));
  binding::append(cells, subclasses);
  return {"class " + java::describe(type.type), std::move(cells)};
}

/// C casts between its structs, as from `sockaddr_in` to `sockaddr`, so Java may.
bool isLikeC(const api::Record& record) {
  return !record.isComplete ||
         (record.isTriviallyCopyable && record.bases.empty() && record.templateName.empty() &&
          std::ranges::all_of(record.functions, &api::Function::isImplicit));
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
    const java::Step& registering =
        assembly.config.hasNameTable || isLikeC(*record) ? kRegister : kRegisterDistinct;
    type.initializer.emplace_back(registering(java::classLiteral(type.type), *type.descriptor));
  }
}

}  // namespace sunda::plan
