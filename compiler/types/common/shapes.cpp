#include "types/common/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sunda::types {
namespace {

using api::OwningMember;
using api::Shape;

/// The names of Shape.Kind in Java.
constexpr std::array<std::string_view, 11> kKindNames{"VECTOR", "STRING", "BLOCK", "UNIQUE",
                                                      "SHARED", "CHOICE", "DEQUE", "TREE",
                                                      "LIST",   "HASHED", "BASE"};

/// The nearest so many are described in full, and the others only by their size.
constexpr std::size_t kMostShapes = 24;

constexpr std::size_t kPositionBits = 16;
constexpr std::size_t kMostPositions = 4;

/// The indices of the record's shape and of those that it owns, nearest first.
std::vector<std::size_t> shapesFrom(const api::Record& record) {
  std::vector<std::size_t> found{record.ownedMemory.index};
  for (std::size_t i = 0; i < std::min(found.size(), kMostShapes); ++i) {
    for (const OwningMember& member : record.ownedMemory.shapes->at(found[i]).members) {
      if (std::ranges::count(found, member.element) == 0) found.push_back(member.element);
    }
  }
  return found;
}

bool anyMember(const api::Record& record, const auto& matches) {
  const std::vector<std::size_t> all = shapesFrom(record);
  for (std::size_t i = 0; i < std::min(all.size(), kMostShapes); ++i) {
    if (std::ranges::any_of(record.ownedMemory.shapes->at(all[i]).members, matches)) return true;
  }
  return false;
}

bool derivesFrom(const api::Record& record, std::size_t shape) {
  return std::ranges::any_of(record.bases, [&](const api::Base& base) {
    return base.record->ownedMemory.index == shape || derivesFrom(*base.record, shape);
  });
}

}  // namespace

bool mayOwn(const api::Record& holder, const api::Type& result, const Context& context) {
  if (holder.ownedMemory.shape().members.empty() || context.traits(holder).isHandle) return false;
  const api::Record* target = result.isIndirect() ? recordBehind(result) : nullptr;
  // Numbers can be in any object, and a smart pointer or an iterator stands for what it leads to.
  if (!context.hasClass(target)) return true;
  const std::vector<Shape>& shapes = *holder.ownedMemory.shapes;
  return anyMember(holder, [&](const OwningMember& member) {
    // A map's entries are pairs that have no shape of their own.
    return std::ranges::count(shapes[member.element].classes, target->ownedMemory.index) > 0 ||
           derivesFrom(*target, member.element) ||
           (member.mappedOffset != 0 && target->templateName == "std::pair");
  });
}

binding::Slot shapeSlot(const api::Record& record) {
  const std::vector<std::size_t> all = shapesFrom(record);
  std::string text;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Shape& shape = record.ownedMemory.shapes->at(all[i]);
    text += fmt::format("{} {:d} {:d} {:d}", shape.size, shape.isPolymorphic, shape.hasLock,
                        shape.isStandard);
    for (std::size_t j = 0; i < kMostShapes && j < shape.members.size(); ++j) {
      const OwningMember& member = shape.members[j];
      text += fmt::format(",{} {} {} {} {} {} {} {}", kKindNames.at(fmt::underlying(member.kind)),
                          member.offset, std::ranges::find(all, member.element) - all.begin(),
                          member.countOffset, member.tag, member.valueOffset, member.mappedOffset,
                          member.keyBytes);
    }
    text += ";";
  }
  std::vector<binding::Cell> cells{text};
  if (anyMember(record, [](const auto& each) { return each.kind == OwningMember::Kind::Shared; })) {
    for (const char* function : {"sunda::observeShare", "sunda::endObservation"}) {
      cells.emplace_back(binding::OptionalThunk{
          {"sunda", 1, cpp::call(function, {cpp::word(0)}), {"container/observe.hpp"}}});
    }
  }
  return {"shape of " + record.type.cpp, std::move(cells)};
}

binding::Slot positionsSlot(const api::Type& iterator, bool isPair) {
  std::vector<api::Position> positions{{}};
  if (iterator.is(api::Type::Kind::Record))
    positions = iterator.record->ownedMemory.shape().positions;
  const std::uint64_t size =
      iterator.record != nullptr ? iterator.record->ownedMemory.shape().size : iterator.size;
  for (std::size_t i = 0, count = positions.size(); isPair && i < count; ++i)
    positions.push_back({positions[i].offset + size, positions[i].isStandardIterator});
  // Each has its offset, then a bit for a standard iterator, then a bit that is always set.
  std::uint64_t packed = 0;
  for (std::size_t i = 0; i < std::min(positions.size(), kMostPositions); ++i) {
    const std::uint64_t bits =
        (positions[i].offset << 2) | (positions[i].isStandardIterator ? 2 : 0) | 1;
    if (bits >> kPositionBits == 0) packed = (packed << kPositionBits) | bits;
  }
  return binding::measure((isPair ? "positions in two " : "positions in ") + iterator.cpp, packed);
}

bool canBeConstant(const api::Record& record, const Context& context) {
  return record.isComplete && !record.ownedMemory.shape().hasMutableMember &&
         !context.traits(record).isHandle;
}

}  // namespace sunda::types
