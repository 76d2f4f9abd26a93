// A rule's Java types either name a C++ type's own class, or stand for it in signatures. So all the names are given
// out first, and the other rules can then refer to those classes.

#include "profile/types.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "config/pattern.hpp"
#include "profile/java_types.hpp"

namespace sunda::profile {
namespace {

using api::Record;
using config::Family;
using Kind = api::Type::Kind;

/// One type that an entry names. A class template's name gives one for each instance.
struct Subject {
  const Entry& entry;
  const api::Type& type;
  bool isAlias = false;  ///< The key is a second name, which only some uses have.
  bool hasGivenName = false;

  /// What it is, or else points or refers to.
  [[nodiscard]] const api::Type& target() const { return type.isIndirect() ? type.target() : type; }
  [[nodiscard]] const Record* record() const { return target().is(Kind::Record) ? target().record : nullptr; }
  [[nodiscard]] bool isSkipped() const { return entry.rule.skip.value_or(false); }
  /// The Java types for the address of `target()`.
  [[nodiscard]] const std::vector<std::string>& forms() const {
    const config::Rule& rule = entry.rule;
    const bool isByValue = (type.is(Kind::Pointer) && !rule.valueTypes.empty()) || rule.pointerTypes.empty();
    return isByValue ? rule.valueTypes : rule.pointerTypes;
  }
};

const std::string& ownNameOf(const Record& record) {
  return record.typedefName.empty() ? record.name : record.typedefName;
}

/// If no bound class has such a name, it is a hand-written one's.
bool hasPackage(llvm::StringRef name) {
  return name.contains('.') && llvm::isLower(name.front()) && !isBuiltIn(name.str());
}

bool hasMethod(const Record& record, const std::string& name) {
  return std::ranges::count(record.functions, name, &api::Function::name) > 0 ||
         llvm::any_of(record.bases, [&](const api::Base& base) { return hasMethod(*base.record, name); });
}

/// The standard type that a class behaves like, if a preset gives it an adapter.
std::optional<Family> familyForAdapter(const Subject& subject) {
  const Record& record = *subject.record();
  const auto has = [&](auto... names) { return (hasMethod(record, names) && ...); };
  if (llvm::is_contained(subject.entry.rule.valueTypes, "String") && has("data", "size")) return Family::StringView;
  if (record.templateArguments.empty()) return std::nullopt;
  if (has("has_value")) return Family::Optional;
  if (has("data", "size")) return has("push_back") ? Family::Vector : Family::Slice;
  if (!has("operator->")) return std::nullopt;
  if (llvm::is_contained(subject.entry.rule.annotations, "@IntrusivePtr")) return Family::IntrusivePointer;
  return record.isCopyConstructible ? Family::SharedPointer : Family::UniquePointer;
}

/// These would change a class, and Sunda has no counterpart of them.
bool isRefused(llvm::StringRef annotation) {
  return llvm::is_contained({"@Opaque", "@Deprecated", "@Platform", "@Name", "@Namespace"},
                            annotation.split('(').first.trim());
}

bool hasAdapter(const config::Rule& rule) {
  return llvm::any_of(rule.annotations, [](llvm::StringRef each) {
    return !isRefused(each) && !llvm::is_contained({"@NoOffset", "@Const"}, each.split('(').first.trim());
  });
}

class Types {
 public:
  explicit Types(Resolution& resolution) : resolution_(resolution) {}

  Mappings resolve() && {
    for (Entry& entry : resolution_.entries) addSubjects(entry);
    addOwnNames();
    for (Subject& subject : subjects_) giveName(subject, /*isLastChance=*/false);
    for (Subject& subject : subjects_) giveName(subject, /*isLastChance=*/true);
    keepOnlyNamedInstances();
    for (const Subject& subject : subjects_) apply(subject);
    return std::move(mappings_);
  }

 private:
  void addSubjects(Entry& entry) {
    if (entry.key.parameters && entry.key.text.find("(*") == std::string::npos) return;
    if (const api::Type* type = resolution_.typeNamed(entry.key.text)) {
      const bool isOwnName = type->is(Kind::Record) ? type->alias == ownNameOf(*type->record)
                                                    : type->is(Kind::Enum) && type->alias == type->enumeration->name;
      const bool isMacro = resolution_.api.namedMacros.contains(entry.key.text);
      subjects_.push_back({entry, *type, isMacro || (!type->alias.empty() && !isOwnName)});
      entry.isResolved = true;
      return;
    }
    for (const Record& record : resolution_.api.records) {
      if (record.templateName != entry.key.text) continue;
      subjects_.push_back({entry, record.type});
      entry.isResolved = true;
    }
    // Such as a template with no instances.
    entry.isResolved |= entry.rule.skip.value_or(false) &&
                        std::ranges::count(resolution_.api.skips, entry.key.text, &api::Skip::qualifiedName) > 0;
  }

  [[nodiscard]] bool isInUnnamedInstance(const Record* record) const {
    return record != nullptr && ((!record->templateName.empty() && !mappings_.namedRecords.contains(record)) ||
                                 isInUnnamedInstance(record->parent));
  }

  /// Another is bound only if a signature has it. To the families, a container has a name if it has an alias.
  void keepOnlyNamedInstances() {
    for (api::Enum& enumeration : resolution_.api.enums) enumeration.isRoot &= !isInUnnamedInstance(enumeration.parent);
    for (Record& record : resolution_.api.records) {
      record.isRoot &= !isInUnnamedInstance(&record);
      if (record.templateName != "std::vector" && record.templateName != "std::deque") continue;
      record.aliases.clear();
      if (mappings_.namedRecords.contains(&record)) record.aliases.push_back(record);
    }
  }

  void addOwnNames() {
    std::set<const Record*> others;
    for (const Subject& subject : subjects_) {
      const auto& forms = subject.forms();
      if (subject.isAlias || !subject.type.is(Kind::Record)) continue;
      if (forms.empty() ? subject.isSkipped() : forms.front() != ownNameOf(*subject.record()))
        others.insert(subject.record());
    }
    for (const Record& record : resolution_.api.records) {
      if (record.isStandard || !record.templateName.empty() || others.contains(&record)) continue;
      const std::string outer = record.parent == nullptr ? "" : ownNameOf(*record.parent) + ".";
      const Record*& owner = owners_[outer + ownNameOf(record)];
      if (owner == nullptr || (record.isRoot && !owner->isRoot)) owner = &record;
    }
  }

  /// Without the package, if that is the binding's own or the class is an earlier binding's.
  [[nodiscard]] std::string shortened(llvm::StringRef name) const {
    if (name.consume_front(resolution_.config.globalClass + ".") ||
        name.consume_front(resolution_.config.package + ".")) {
      return name.str();
    }
    const std::string simple = name.rsplit('.').second.str();
    return hasPackage(name) && owners_.contains(simple) ? simple : name.str();
  }

  [[nodiscard]] const Record* ownerOf(const std::string& name) const {
    const auto found = owners_.find(shortened(name));
    return found == owners_.end() ? nullptr : found->second;
  }

  /// A rule with `skip` or `cast` means another type's class, and names its own only if no other has that name.
  void giveName(Subject& subject, bool isLastChance) {
    const config::Rule& rule = subject.entry.rule;
    const Record* record = subject.record();
    if (record == nullptr || subject.hasGivenName || subject.forms().empty() || hasAdapter(rule)) return;
    const std::string& name = subject.forms().front();
    const bool meansAnother = subject.isSkipped() || subject.type.isIndirect() ||
                              (rule.cast.value_or(false) && !rule.define.value_or(false) && !rule.extends);
    const Record* owner = ownerOf(name);
    if (isBuiltIn(name) || (meansAnother && (!isLastChance || (hasPackage(name) && owner != record)))) return;
    if (owner != record && (owner != nullptr || mappings_.namedRecords.contains(record))) return;
    subject.hasGivenName = true;
    owners_[shortened(name)] = record;
    mappings_.namedRecords.insert(record);
  }

  Mapping& mappingOf(const Subject& subject) {
    // An instance that has no class is the same type however it is written.
    const bool isForRecord =
        !subject.isAlias ||
        (subject.type.is(Kind::Record) && subject.entry.rule.cast.value_or(false) &&
         !subject.record()->templateName.empty() && !mappings_.namedRecords.contains(subject.record()));
    if (isForRecord && subject.type.is(Kind::Record)) return mappings_.ofRecords[subject.record()];
    return mappings_.ofAliases[config::normalised(subject.entry.key.text)];
  }

  config::Rule& addMark(const Subject& subject) {
    const std::string mark = fmt::format("{} as Java has it, by rule {}", subject.type.cpp, resolution_.rules.size());
    mappingOf(subject).mark = mark;
    return resolution_.rules.emplace_back(config::Rule{.place = subject.entry.rule.place, .match = {patternFor(mark)}});
  }

  void apply(const Subject& subject) {
    const config::Rule& rule = subject.entry.rule;
    if (rule.javaText && !rule.javaText->empty() && !subject.type.is(Kind::Enum)) {
      resolution_.refuse(subject.entry, "javaText",
                         "it would replace a whole class. Put the members in a `base` class.");
    }
    for (const std::string& annotation : llvm::make_filter_range(rule.annotations, isRefused))
      resolution_.refuse(subject.entry, "the annotation " + annotation, "Sunda has no counterpart of it on a type.");
    if (subject.type.is(Kind::Enum) && !subject.isAlias) return applyToEnum(subject);
    if (subject.target().is(Kind::Function)) return applyToCallback(subject);
    if (subject.type.is(Kind::Record) &&
        (!subject.isAlias || subject.hasGivenName || rule.extends || rule.overridable)) {
      applyToClass(subject);
    } else if (subject.hasGivenName) {
      resolution_.addRule(subject.entry, subject.record()->qualifiedName).skip.reset();
      resolution_.rules.back().rename = shortened(subject.forms().front());
    }
    if (subject.record() != nullptr && hasAdapter(rule)) return applyAdapter(subject);
    if (!subject.forms().empty()) return applyForms(subject);
    if (!subject.isSkipped() || !subject.isAlias) return;
    addMark(subject).skip = true;
    resolution_.addRule(subject.entry, subject.entry.key.text);
  }

  void applyToEnum(const Subject& subject) {
    const config::Rule& given = subject.entry.rule;
    const api::Enum& enumeration = *subject.type.enumeration;
    config::Rule& rule = resolution_.addRule(subject.entry, enumeration.qualifiedName);
    const std::vector<std::string>& forms = given.valueTypes.empty() ? given.pointerTypes : given.valueTypes;
    if (!forms.empty() && !isBuiltIn(forms.front())) {
      rule.rename = forms.front().substr(forms.front().rfind('.') + 1);
      if (rule.enumForm == config::EnumForm::Enum && given.valueTypes.size() == 1)
        rule.enumForm = config::EnumForm::Strict;
    } else if (!forms.empty()) {
      rule.enumForm = config::EnumForm::Int;
    }
    if (!given.javaText) return;
    rule.skip = true;
    resolution_.texts[enumeration.parent] += *given.javaText + "\n";
  }

  void applyToCallback(const Subject& subject) {
    config::Rule& rule = resolution_.addRule(subject.entry, subject.entry.key.text);
    if (subject.forms().empty()) {
      if (subject.isSkipped()) addMark(subject).skip = true;
    } else if (isBuiltIn(subject.forms().front())) {
      showAs(subject, {"Pointer"});
    } else {
      rule.skip.reset();
      rule.rename = subject.forms().front().substr(subject.forms().front().rfind('.') + 1);
    }
  }

  void applyToClass(const Subject& subject) {
    const config::Rule& given = subject.entry.rule;
    config::Rule& rule = resolution_.addRule(subject.entry, subject.record()->qualifiedName);
    if (!subject.forms().empty() || hasAdapter(given)) rule.skip.reset();
    if (subject.hasGivenName) rule.rename = shortened(subject.forms().front());
    if (rule.extends && isBuiltIn(*rule.extends)) rule.extends = "org.bytedeco.javacpp." + *rule.extends;
    for (Record& record : resolution_.api.records) {
      if (&record != subject.record()) continue;
      record.isRoot |= !given.isInherited && !record.templateName.empty() &&
                       (subject.hasGivenName || (given.define.value_or(false) && subject.forms().empty()));
      if (given.constructible.value_or(true) || given.overridable.value_or(false)) continue;
      std::erase_if(record.functions, [](const auto& each) { return each.kind == api::Function::Kind::Constructor; });
    }
  }

  void applyAdapter(const Subject& subject) {
    const Record& record = *subject.record();
    if (record.templateName == "std::vector" || record.templateName == "std::optional") {
      addMark(subject).family = Family::Elements;
      return;
    }
    if (record.isStandard) return;
    for (const api::Base& base : record.bases) {
      if (base.record->templateName != "std::shared_ptr" || base.record->type.size != record.type.size) continue;
      mappings_.ofRecords[&record].base = base.record;
      return;
    }
    if (const std::optional<Family> family = familyForAdapter(subject)) {
      resolution_.rules.push_back(
          {.place = subject.entry.rule.place, .match = {patternFor(record.qualifiedName)}, .family = family});
      return;
    }
    resolution_.refuse(subject.entry, llvm::join(subject.entry.rule.annotations, " "),
                       "the type is like no standard one, so it is bound as a class.");
  }

  void applyForms(const Subject& subject) {
    const config::Rule& rule = subject.entry.rule;
    if (!rule.valueTypes.empty() && !subject.type.is(Kind::Pointer)) {
      if (const auto number = primitiveNamed(rule.valueTypes.front())) mappingOf(subject).value = number;
    }
    std::vector<std::string> forms;
    std::vector<const Record*> classes;
    for (const std::string& name : subject.forms()) {
      const Record* owner = ownerOf(name);
      if (owner != nullptr) classes.push_back(owner);
      if (owner != nullptr || isBuiltIn(name) || hasPackage(name)) {
        forms.push_back(owner != nullptr ? owner->type.cpp : name);
      } else if (!subject.target().is(Kind::Void)) {
        resolution_.refuse(subject.entry, "the Java type " + name, "no class has that name.");
      }
    }
    if (forms.empty() || (classes.size() == forms.size() && llvm::all_equal(classes) && classes[0] == subject.record()))
      return;
    if (classes.size() == forms.size() && subject.record() != nullptr && subject.record()->isComplete &&
        !rule.cast.value_or(false) &&
        (subject.isSkipped() || classes.size() > 1 || !isLaidOutLike(subject, *classes[0]))) {
      mappingOf(subject).sources = classes;
      return;
    }
    for (const Record* each : classes) {
      resolution_.api.namedTypes.emplace(each->type.cpp, each->type);
      if (isLaidOutLike(subject, *each)) continue;
      return resolution_.refuse(subject.entry, "cast", "it has another size than " + each->qualifiedName + ".");
    }
    showAs(subject, forms);
  }

  static bool isLaidOutLike(const Subject& subject, const Record& shown) {
    return subject.target().size == 0 || !shown.isComplete || subject.target().size == shown.type.size;
  }

  void showAs(const Subject& subject, std::vector<std::string> forms) {
    const config::Rule& given = subject.entry.rule;
    const Record* record = subject.record();
    // Strings and the like have their own ways to be these types.
    const bool isRaw = record == nullptr || given.cast.value_or(false) || !record->isStandard;
    const bool hasClass = record != nullptr && mappings_.namedRecords.contains(record);
    if (record != nullptr && isRaw && !hasClass && &mappingOf(subject) == &mappings_.ofRecords[record]) {
      resolution_.addRule(subject.entry, record->qualifiedName).skip = true;
    }
    // A `typedef void X` would have a class of its own.
    if (subject.isAlias && subject.target().is(Kind::Void))
      resolution_.addRule(subject.entry, subject.entry.key.text).skip = true;
    config::Rule& rule = addMark(subject);
    rule.pointerTypes = std::move(forms);
    rule.cast = isRaw;
    if (!isRaw) rule.valueTypes = given.valueTypes;
  }

  Resolution& resolution_;
  std::vector<Subject> subjects_;
  std::map<std::string, const Record*> owners_;  ///< By their Java names, without the package.
  Mappings mappings_;
};

}  // namespace

Mappings resolveTypes(Resolution& resolution) { return Types(resolution).resolve(); }

}  // namespace sunda::profile
