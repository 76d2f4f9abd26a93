#include "emit/dump.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "emit/thunks.hpp"

namespace sunda::emit {
namespace {

/// In the order of binding::Rank.
constexpr std::array<std::string_view, 8> kRanks{
    "fixed", "exact", "moving", "shortened", "alternative", "addition", "yielding", "last resort"};

std::string slotsOf(const std::vector<binding::Slot>& slots, const binding::SlotLayout& layout) {
  std::set<std::size_t> indices;
  for (const binding::Slot& slot : slots) indices.insert(layout.indices.at(slot));
  std::string text;
  for (const std::size_t index : indices) text += fmt::format(" #{}", index);
  return text;
}

std::string lineOf(const binding::Method& method, const binding::SlotLayout& layout) {
  const std::string result = method.isConstructor() ? "new" : java::describe(method.result) + " ";
  return fmt::format("  {}{}{}: {}{}{}{}\n",
                     method.kind == binding::Method::Kind::Static ? "static " : "", result,
                     describe(method.signature()), kRanks.at(static_cast<std::size_t>(method.rank)),
                     method.isExtra ? " extra" : "", method.virtualId ? " virtual" : "",
                     slotsOf(method.slots(), layout));
}

}  // namespace

std::string dump(const binding::Selection& selection) {
  std::string text;
  for (const api::Record* record : selection.records)
    text += "class " + record->qualifiedName + "\n";
  for (const api::Enum* enumeration : selection.enums)
    text += "enum " + enumeration->qualifiedName + "\n";
  for (const api::Record* record : selection.skipped)
    text += "skipped " + record->qualifiedName + "\n";
  return text;
}

std::string dump(const binding::Names& names, const binding::Selection& selection) {
  std::string text;
  const auto add = [&](const std::string& what, const java::Type& type) {
    text += what + " is " + java::describe(type) + "\n";
  };
  add("The global class", names.global);
  add("The preset", names.preset);
  for (const api::Record* record : selection.records)
    add(record->qualifiedName, names.classes.at(record));
  for (const api::Enum* enumeration : selection.enums) {
    if (names.enums.contains(enumeration))
      add(enumeration->qualifiedName, names.enums.at(enumeration));
  }
  return text;
}

std::string dump(const binding::Hierarchy& hierarchy, const binding::Selection& selection) {
  std::string text;
  for (const api::Record* record : selection.records) {
    for (const binding::Ancestor& base : hierarchy.ancestors.at(record)) {
      text +=
          fmt::format("{} {} {}, {}\n", record->qualifiedName,
                      base.record == hierarchy.superclassOf(*record) ? "extends" : "converts to",
                      base.record->qualifiedName,
                      base.isVirtual ? "a virtual base" : fmt::format("at offset {}", base.offset));
    }
    if (hierarchy.shifted.contains(record))
      text += record->qualifiedName + " is shifted in a subclass\n";
  }
  return text;
}

std::string dump(const binding::Binding& binding, const binding::SlotLayout& layout) {
  std::string text;
  for (const binding::Class& type : binding.classes) {
    if (type.isInherited) continue;
    text += java::describe(type.type) + "\n";
    for (const binding::Enum& enumeration : type.enums) text += "  enum " + enumeration.name + "\n";
    for (const binding::Constant& constant : type.constants) {
      text += fmt::format("  {} {}{}\n", java::describe(constant.type), constant.name,
                          slotsOf(constant.needs, layout));
    }
    for (const binding::Method& method : type.methods) text += lineOf(method, layout);
    for (const binding::Upcall& upcall : type.upcalls) {
      text += fmt::format("  upcall {}{}\n", describe(upcall.method),
                          upcall.isServed ? "" : ": not served");
    }
  }
  return text;
}

std::string dump(const binding::SlotLayout& layout) {
  std::string text;
  for (const binding::Slot& slot : layout.slots) {
    text += fmt::format("#{} {}", layout.indices.at(slot),
                        slot.meaning().empty() ? "call" : slot.meaning());
    for (const binding::Cell& cell : slot.cells()) {
      if (const cpp::Thunk* thunk = binding::thunkIn(cell)) text += " " + symbolOf(*thunk);
    }
    text += "\n";
  }
  return text;
}

std::string dump(const std::vector<api::Thunk>& thunks, const std::vector<api::Verdict>& verdicts) {
  std::string text;
  std::set<std::string_view> snippets;
  for (std::size_t i = 0; i < thunks.size(); ++i) {
    for (const api::Snippet& snippet : thunks[i].snippets) {
      if (snippets.insert(snippet.name).second) text += snippet.text + "\n";
    }
    const api::Verdict& verdict = verdicts[i];
    if (verdict.status != api::Verdict::Status::Built)
      text += "// Left out: it " + verdict.reason + "\n";
    if (verdict.isLeaf) text += "// Critical\n";
    text += thunks[i].definitions.at(verdict.definition);
  }
  return text;
}

}  // namespace sunda::emit
