#include "driver/link/debug_info.hpp"

#include <fmt/format.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/BuildID.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <set>

#include "driver/link/binary.hpp"

namespace sunda::driver {
namespace {

using namespace llvm::dwarf;
using llvm::DWARFDie;

std::string nameOf(const DWARFDie& entry) { return toString(entry.find(DW_AT_name), ""); }

bool isTypeDefinition(const DWARFDie& entry) {
  return entry.isValid() && entry.find(DW_AT_byte_size) &&
         llvm::is_contained({DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type, DW_TAG_enumeration_type},
                            entry.getTag());
}

DWARFDie typeOf(const DWARFDie& entry) {
  return entry.getAttributeValueAsReferencedDie(DW_AT_type).resolveTypeUnitReference();
}

/// The new one is in the namespace `std::__cxx11`.
bool isOldString(DWARFDie type) {
  while (type.isValid() && (type.getTag() == DW_TAG_typedef || type.getTag() == DW_TAG_const_type)) type = typeOf(type);
  return type.isValid() && nameOf(type).starts_with("basic_string<") && nameOf(type.getParent()) == "std";
}

BuiltLayout describe(const DWARFDie& type) {
  const std::string file = type.getDeclFile(llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue);
  BuiltLayout built{
      .layout = {.file = llvm::sys::path::filename(file).str(), .size = toUnsigned(type.find(DW_AT_byte_size), 0)},
      .producer = toString(type.getDwarfUnit()->getUnitDIE().find(DW_AT_producer), "")};
  for (const DWARFDie& member : type.children()) {
    if (member.getTag() != DW_TAG_member || nameOf(member).empty() ||
        member.find({DW_AT_bit_size, DW_AT_declaration, DW_AT_artificial})) {
      continue;
    }
    // A union's members have none, and before DWARF 3 it was an expression.
    if (const auto offset = toUnsigned(member.find(DW_AT_data_member_location)))
      built.layout.offsets[nameOf(member)] = *offset;
    built.hasOldString |= isOldString(typeOf(member));
  }
  return built;
}

/// Two unrelated types may have the same name, in headers of the same name.
bool shareMember(const api::Layout& ours, const api::Layout& built) {
  return ours.offsets.empty() || built.offsets.empty() ||
         std::ranges::any_of(ours.offsets, [&](const auto& member) { return built.offsets.contains(member.first); });
}

class Search {
 public:
  explicit Search(const api::Layouts& expected) : expected_(expected) {}

  std::map<std::string, BuiltLayout> found;

  void read(const llvm::object::ObjectFile& object) {
    const auto ignore = [](llvm::Error damage) { llvm::consumeError(std::move(damage)); };
    const auto debugInfo = llvm::DWARFContext::create(object, llvm::DWARFContext::ProcessDebugRelocations::Process,
                                                      nullptr, "", ignore, ignore);
    for (const auto& unit : debugInfo->normal_units()) {
      if (agreed_.size() == expected_.size()) return;
      if (const DWARFDie root = unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false)) readScope(root, "");
    }
  }

 private:
  void readScope(const DWARFDie& parent, const std::string& scope) {
    for (const DWARFDie& entry : parent.children()) {
      if (entry.getTag() == DW_TAG_namespace) {
        readScope(entry, scope + nameOf(entry) + "::");
      } else if (entry.getTag() == DW_TAG_typedef && expected_.contains(scope + nameOf(entry))) {
        const DWARFDie type = typeOf(entry);
        if (isTypeDefinition(type) && nameOf(type).empty()) compare(scope + nameOf(entry), type);
      } else if (isTypeDefinition(entry) && expected_.contains(scope + nameOf(entry))) {
        compare(scope + nameOf(entry), entry);
        readScope(entry, scope + nameOf(entry) + "::");
      }
    }
  }

  /// The files of a library may disagree, or have private types of the same name.
  void compare(const std::string& name, const DWARFDie& type) {
    if (agreed_.contains(name)) return;
    BuiltLayout built = describe(type);
    const api::Layout& ours = expected_.at(name);
    // An empty struct has no size in C.
    if (built.layout.file != ours.file || built.layout.size == 0 || !shareMember(ours, built.layout)) return;
    if (!difference(ours, built.layout)) {
      agreed_.insert(name);
      found[name] = std::move(built);
    } else {
      found.try_emplace(name, std::move(built));
    }
  }

  const api::Layouts& expected_;
  std::set<std::string> agreed_;
};

}  // namespace

std::optional<std::string> difference(const api::Layout& ours, const api::Layout& built) {
  if (ours.size != built.size) return fmt::format("has {} bytes as Sunda reads it, but {}", ours.size, built.size);
  for (const auto& [member, offset] : ours.offsets) {
    if (const auto other = built.offsets.find(member); other != built.offsets.end() && other->second != offset) {
      return fmt::format("has '{}' at byte {} as Sunda reads it, but at {}", member, offset, other->second);
    }
  }
  return std::nullopt;
}

std::map<std::string, BuiltLayout> findLayouts(const std::filesystem::path& library, const api::Layouts& expected) {
  using llvm::object::ObjectFile;
  Search search(expected);
  const Contents contents(library);
  for (const llvm::StringRef bytes : contents.objects()) {
    const std::string aligned = contents.isArchive() ? bytes.str() : "";
    const auto object = llvm::expectedToOptional(
        ObjectFile::createObjectFile({contents.isArchive() ? llvm::StringRef(aligned) : bytes, ""}));
    if (!object) continue;
    const llvm::object::BuildIDRef id = llvm::object::getBuildID(object->get());
    if ((*object)->hasDebugInfo()) {
      search.read(**object);
    } else if (const auto file = id.empty() ? std::nullopt : llvm::object::BuildIDFetcher({}).fetch(id)) {
      if (const auto apart = llvm::expectedToOptional(ObjectFile::createObjectFile(*file)))
        search.read(*apart->getBinary());
    }
  }
  return std::move(search.found);
}

}  // namespace sunda::driver
