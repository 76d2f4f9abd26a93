#include "profile/profile.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "config/pattern.hpp"
#include "profile/members.hpp"
#include "profile/signatures.hpp"
#include "profile/types.hpp"

namespace sunda::profile {
namespace {

constexpr std::size_t kMostNamesShown = 4;

bool mapsType(const config::Rule& rule) {
  return !rule.pointerTypes.empty() || !rule.valueTypes.empty() || !rule.annotations.empty() || rule.skip;
}

void addLookups(const Key& key, const config::Rule& rule, Lookups& lookups) {
  const bool isFunction = key.parameters && key.text.find("(*") == std::string::npos;
  lookups.types.push_back(isFunction ? key.head() : key.text);
  if (!key.scope.empty()) lookups.types.push_back(key.scope);
  for (const auto& list : {key.templateArguments, key.parameters}) {
    if (list) llvm::append_range(lookups.types, *list);
  }
  if (key.scope.empty()) lookups.macros.push_back(key.member);
  if (mapsType(rule) && !key.parameters) lookups.mappedNames.insert(config::normalised(key.text));
  if (key.templateArguments && !rule.isInherited && !rule.skip.value_or(false) &&
      (rule.define.value_or(false) || rule.rename || rule.javaText)) {
    lookups.instances.push_back({key.name(), llvm::join(*key.templateArguments, ", ")});
  }
}

/// JavaCPP has integers for enums, and lets Java override only the classes that ask for it.
config::Rule defaults() { return {.match = {"*"}, .overridable = false, .enumForm = config::EnumForm::Int}; }

/// Presets keep names for other versions and platforms, so there are often dozens. The report has them all.
void reportIdleSettings(Resolution& resolution) {
  std::vector<config::IdleSetting> idle = resolution.input.idleSettings;
  for (const Entry& entry : resolution.entries) {
    if (entry.isResolved || entry.rule.isInherited) continue;
    idle.push_back({entry.key.text, entry.rule.place, "it names no declaration in the headers that are bound"});
  }
  std::vector<std::string> shown;
  for (const auto& [name, place, reason] : idle) {
    resolution.api.skips.push_back(
        {.qualifiedName = name, .location = {place}, .reason = reason, .kind = "setting", .isRoot = true});
    if (shown.size() < kMostNamesShown) shown.push_back("'" + name + "'");
  }
  if (idle.empty()) return;
  resolution.input.warnings.push_back(fmt::format(
      "the settings for {}{} have no effect, as they only steer JavaCPP's parser or name nothing here. The report "
      "has each, with the kind `setting`.",
      llvm::join(shown, ", "),
      idle.size() > shown.size() ? fmt::format(" and {} more", idle.size() - shown.size()) : ""));
}

/// JavaCPP has a private `allocate` behind each constructor. This declares those of numbers that the text calls.
std::string allocatorsCalledBy(llvm::StringRef text, const api::Record& record) {
  static const std::map<api::Primitive, std::string> kNames{{api::Primitive::Int32, "int"},
                                                            {api::Primitive::Int64, "long"},
                                                            {api::Primitive::Float, "float"},
                                                            {api::Primitive::Double, "double"}};
  std::string added;
  for (const api::Function& function : record.functions) {
    if (function.kind != api::Function::Kind::Constructor) continue;
    std::vector<std::string> names;
    std::vector<std::string> declared;
    for (const api::Parameter& each : function.parameters) {
      names.push_back(each.name);
      if (each.type.is(api::Type::Kind::Primitive) && kNames.contains(each.type.primitive))
        declared.push_back(kNames.at(each.type.primitive) + " " + each.name);
    }
    const std::string declaration = "void allocate(" + llvm::join(declared, ", ") + ")";
    if (declared.size() == names.size() && text.contains("allocate(" + llvm::join(names, ", ") + ")") &&
        !text.contains(declaration))
      added += "private native " + declaration + ";\n";
  }
  return added;
}

void addTexts(Resolution& resolution) {
  resolution.input.globalText = resolution.texts[nullptr];
  for (const api::Record& record : resolution.api.records) {
    const auto text = resolution.texts.find(&record);
    if (text == resolution.texts.end()) continue;
    resolution.rules.push_back({.match = {patternFor(record.qualifiedName)},
                                .javaText = text->second + allocatorsCalledBy(text->second, record)});
  }
}

}  // namespace

const api::Type* Resolution::typeNamed(const std::string& text) const {
  const auto found = api.namedTypes.find(text);
  return found == api.namedTypes.end() || found->second.is(api::Type::Kind::Unsupported) ? nullptr : &found->second;
}

config::Rule& Resolution::addRule(const Entry& entry, const std::string& qualifiedName) {
  config::Rule& rule = rules.emplace_back(entry.rule);
  rule.match = {patternFor(qualifiedName)};
  rule.define = rule.constructible = rule.cast = std::nullopt;
  rule.pointerTypes = rule.valueTypes = rule.macroTypes = rule.annotations = rule.lines = {};
  rule.javaText.reset();
  return rule;
}

void Resolution::refuse(const Entry& entry, const std::string& setting, const std::string& reason) {
  std::string warning =
      fmt::format("{}: {} for '{}' has no effect: {}", entry.rule.place, setting, entry.key.text, reason);
  if (!entry.rule.isInherited && !llvm::is_contained(input.warnings, warning))
    input.warnings.push_back(std::move(warning));
}

bool isUsedBy(const config::Config& config) { return config.javacpp && config.javacpp->hasProfile; }

Lookups lookupsFor(const config::Config& config) {
  Lookups lookups;
  for (const config::Rule& rule : config.rules) {
    for (const Key& key : keysOf(rule)) addLookups(key, rule, lookups);
    llvm::append_range(lookups.types, rule.macroTypes);
  }
  std::set<std::string> seen;
  std::erase_if(lookups.types, [&](const std::string& text) { return !seen.insert(text).second; });
  std::erase_if(lookups.instances, [&](const Lookups::Instance& each) {
    return !seen.insert(each.name + " of " + each.arguments).second;
  });
  return lookups;
}

config::Config resolve(api::Api& api, const config::Config& config) {
  Resolution resolution{.api = api, .config = config, .input = *config.javacpp, .rules = {defaults()}};
  resolution.input.warnings.clear();
  for (const config::Rule& rule : config.rules) {
    for (Key& key : keysOf(rule)) resolution.entries.push_back({std::move(key), rule});
    config::Rule wild = rule;
    std::erase_if(wild.match, std::not_fn(config::hasWildcard));
    if (!wild.match.empty()) resolution.rules.push_back(std::move(wild));
  }
  resolveLines(resolution);
  resolveMacros(resolution);
  resolveNamingMacros(resolution);
  const Mappings mappings = resolveTypes(resolution);
  resolveMembers(resolution, mappings);
  rewriteSignatures(resolution, mappings);
  addTexts(resolution);
  reportIdleSettings(resolution);

  config::Config resolved = config;
  resolved.rules = std::move(resolution.rules);
  resolved.javacpp = std::make_shared<const config::JavacppInput>(std::move(resolution.input));
  return resolved;
}

}  // namespace sunda::profile
