#include "plan/planner.hpp"

#include <fmt/format.h>
#include <llvm/Support/xxhash.h>

#include "binding/text.hpp"
#include "plan/calls.hpp"
#include "plan/java_names.hpp"
#include "plan/passes.hpp"

namespace sunda::plan {
namespace {

std::string indented(const std::string& lines) {
  std::string text = "  ";
  for (const char c : lines) text += c == '\n' ? "\n  " : std::string(1, c);
  return text;
}

struct CellKey {
  std::string operator()(std::int64_t value) const { return fmt::format("n{}", value); }
  std::string operator()(const std::string& text) const { return binding::cppString(text); }
  std::string operator()(binding::ThunkId id) const { return fmt::format("t{}", fmt::underlying(id)); }
  std::string operator()(binding::OptionalThunk cell) const { return fmt::format("o{}", fmt::underlying(cell.thunk)); }
  std::string operator()(binding::SlotId id) const { return fmt::format("s{}", fmt::underlying(id)); }
};

}  // namespace

const api::Record* Planner::intrusivePointerTo(const api::Record& record) {
  if (!intrusivePointers_) {
    intrusivePointers_.emplace();
    for (const api::Record& pointer : api_.records) {
      if (pointer.templateArguments.empty() || rules.of(pointer).family != config::Family::IntrusivePointer) continue;
      const api::Type& element = pointer.templateArguments.front();
      if (element.is(api::Type::Kind::Record)) intrusivePointers_->emplace(element.record, &pointer);
    }
  }
  const auto found = intrusivePointers_->find(&record);
  return found == intrusivePointers_->end() ? nullptr : found->second;
}

types::Traits Planner::traits(const api::Record& record) {
  if (const auto known = traits_.find(&record); known != traits_.end()) return known->second;
  const config::Rule& rule = rules.of(record);
  types::Traits traits{.family = rule.family,
                       .borrows = rule.borrows,
                       .intrusivePointer = intrusivePointerTo(record),
                       .crossesAs = rules.substituteFor(record)};
  for (const api::Base& base : record.bases) {
    const types::Traits inherited = this->traits(*base.record);
    traits.isHandle |= inherited.isHandle;
    traits.isThreadBound |= inherited.isThreadBound;
    if (traits.intrusivePointer == nullptr) traits.intrusivePointer = inherited.intrusivePointer;
    if (!traits.borrows) traits.borrows = inherited.borrows;
  }
  traits.isHandle = rule.handle.value_or(traits.isHandle);
  traits.isThreadBound = rule.threadBound.value_or(traits.isThreadBound);
  return traits_[&record] = traits;
}

binding::Class& Planner::classOf(const api::Record& record) {
  if (const auto found = classes.find(&record); found != classes.end()) return *found->second;
  for (const api::Record* scope = &record; scope != nullptr; scope = scope->parent) {
    const config::Rule& rule = rules.of(*scope);
    if (rule.skip.value_or(false)) {
      throw types::Unsupported(fmt::format("'{}', which the rule at {} skips.", scope->qualifiedName, rule.place));
    }
  }
  throw types::Unsupported("'" + record.qualifiedName +
                           "' in a form that Java does not have. Wrap it in a function with other types, in a header "
                           "of your own.");
}

std::string Planner::enumOf(const api::Enum& enumeration) {
  const auto found = enumNames.find(&enumeration);
  return found == enumNames.end() ? "" : "`" + scopeOf(enumeration, *this).path() + "/" + found->second + "`";
}

bool Planner::takesInteger(const api::Enum& enumeration) {
  const auto [known, isNew] = takesInteger_.try_emplace(&enumeration);
  if (isNew) known->second = rules.of(enumeration).enumForm != config::EnumForm::Strict;
  return known->second;
}

std::optional<std::string> Planner::renamed(const api::Type& type) {
  if (!type.is(api::Type::Kind::Record)) return rules.ofFunctionType(type).rename;
  const config::Rule& rule = rules.of(*type.record);
  if (!rule.rename) return std::nullopt;
  return newName(rule, *type.record, type.record->templateArguments, *this);
}

const binding::Class* Planner::vectorOf(const api::Type& element) {
  if (!vectors_) {
    vectors_.emplace();
    for (const api::Record* record : records) {
      if (record->templateName == "std::vector")
        vectors_->emplace(record->templateArguments[0].cpp, classes.at(record));
    }
  }
  const auto found = vectors_->find(element.cpp);
  return found == vectors_->end() ? nullptr : found->second;
}

std::string Planner::wordFor(const api::Type& type) { return composedWord(type, *this); }

binding::Class* Planner::madeFor(const std::string& key) {
  const auto found = made_.find(key);
  return found == made_.end() ? nullptr : found->second;
}

binding::Class& Planner::makeFor(const std::string& key, const std::string& name) {
  binding::Class& made = binding_.classes.emplace_back(
      binding::Class{.package = config.package, .name = claimName(className(name), topLevelNames)});
  made_[key] = &made;
  return made;
}

binding::ThunkId Planner::thunk(const std::string& group, std::size_t words, const std::vector<std::string>& bodies,
                                const std::vector<api::Snippet>& snippets) {
  const std::string symbol = "sunda_" + digestOf(fmt::format("{} {}", words, binding::join(bodies, "\n")));
  const auto [known, isNew] = thunks_.emplace(symbol, static_cast<binding::ThunkId>(binding_.thunks.size()));
  if (!isNew) return known->second;

  std::vector<std::string> parameters;
  parameters.reserve(words);
  for (std::size_t i = 0; i < words; ++i) parameters.push_back(fmt::format("sunda::word a{}", i));
  api::Thunk thunk{.symbol = symbol, .group = group};
  for (const std::string& body : bodies) {
    thunk.definitions.push_back(
        fmt::format("extern \"C\" SUNDA_HIDDEN sunda::word {}({}) noexcept try {{\n{}\n}} catch (...) {{\n"
                    "  return sunda::fail();\n}}\n",
                    symbol, binding::join(parameters), indented(body)));
  }
  std::set<std::string> seen;
  for (const api::Snippet& snippet : snippets) {
    if (seen.insert(snippet.name).second) thunk.snippets.push_back(snippet);
  }
  binding_.thunks.push_back(std::move(thunk));
  return known->second;
}

binding::SlotId Planner::slot(const std::vector<binding::Cell>& cells) {
  std::string key;
  for (const binding::Cell& cell : cells) key += std::visit(CellKey{}, cell);
  if (const auto found = slots_.find(key); found != slots_.end()) return found->second;
  return slots_[key] = binding_.add(binding::Slot{cells});
}

std::optional<binding::SlotId> Planner::bind(binding::Class& owner, const types::Callable& callable) {
  return bindCallable(owner, callable, *this);
}

binding::SubjectId Planner::subject(const api::Declaration& declaration, const std::string& kind) {
  return binding_.add({.name = declaration.qualifiedName,
                       .kind = kind,
                       .location = fmt::format("{}:{}", declaration.location.file, declaration.location.line)});
}

void Planner::leaveOut(std::optional<binding::SubjectId> subject, const std::string& reason) {
  if (subject && binding_[*subject].entry.reason.empty()) binding_[*subject].entry.reason = reason;
}

bool Planner::isSkipped(const config::Rule& rule, binding::SubjectId subject) {
  if (rule.skip.value_or(false)) leaveOut(subject, skippedBy(rule));
  return rule.skip.value_or(false);
}

std::vector<Ancestor> Planner::ancestorsOf(const api::Record& record) {
  std::vector<Ancestor> ancestors;
  for (const api::Base& base : record.bases) {
    if (classes.contains(base.record) && isUsefulBase(*base.record, *this)) {
      ancestors.push_back({base.record, base.offset, base.isVirtual});
      continue;
    }
    for (const Ancestor& further : ancestorsOf(*base.record)) {
      ancestors.push_back({further.record, base.offset + further.offset, base.isVirtual || further.isVirtual});
    }
  }
  return ancestors;
}

binding::Class& scopeOf(const api::Declaration& declaration, Planner& planner) {
  const auto found = planner.classes.find(declaration.parent);
  return found == planner.classes.end() ? *planner.binding().global : *found->second;
}

binding::Doc docOf(const api::Declaration& declaration, std::string cpp) {
  return {.comment = declaration.comment, .cpp = std::move(cpp), .isDeprecated = declaration.isDeprecated};
}

std::string namespaceAnnotation(const api::Declaration& declaration) {
  if (declaration.namespaces.empty() || declaration.parent != nullptr) return "";
  return "@`Namespace`(" + binding::javaString(binding::join(declaration.namespaces, "::")) + ") ";
}

std::string digestOf(const std::string& text) { return fmt::format("{:016x}", llvm::xxh3_64bits(text)); }

}  // namespace sunda::plan
